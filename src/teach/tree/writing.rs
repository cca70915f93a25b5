use std::fmt;

use super::{Node, Tree};

impl Tree {
    /// The name of each node that has several parents: `a`, `b` and so on.
    pub(crate) fn shared_names(&self) -> Vec<Option<String>> {
        let mut parents = vec![0; self.nodes.len()];
        self.nodes.iter().flat_map(Node::children).for_each(|&child| parents[child] += 1);
        let mut names = ('a'..='z').map(String::from).chain((27..).map(|nth| format!("n{nth}")));
        parents.iter().map(|&count| if count > 1 { names.next() } else { None }).collect()
    }

    /// `written` counts the nodes that are out already, which are always the first ones.
    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        id: usize,
        names: &[Option<String>],
        written: &mut usize,
    ) -> fmt::Result {
        match &names[id] {
            Some(name) if id < *written => return f.write_str(name),
            Some(name) => write!(f, "{name}=")?,
            None => {}
        }
        *written += 1;
        match &self.nodes[id] {
            Node::Leaf(number) => write!(f, "{number}"),
            Node::Branch(children) => {
                for (index, &child) in children.iter().enumerate() {
                    f.write_str(if index == 0 { "[" } else { "," })?;
                    self.write(f, child, names, written)?;
                }
                f.write_str("]")
            }
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Self::ROOT, &self.shared_names(), &mut 0)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
