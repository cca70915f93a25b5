use std::fmt;

use super::{Annotation, Node, Tree};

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
                let Annotation { mover, estimate } = self.annotations[id];
                f.write_str(mover.map_or("", |mover| ["max", "min"][mover.index()]))?;
                for (index, &child) in children.iter().enumerate() {
                    f.write_str(if index == 0 { "[" } else { "," })?;
                    self.write(f, child, names, written)?;
                }
                f.write_str("]")?;
                estimate.map_or(Ok(()), |estimate| write!(f, "~{estimate}"))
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

impl Tree {
    /// The tree as a JSON object, as the grader sends it: `{"tree":[[3,5],[2,9]]}`. Shared subtrees
    /// stand apart, by name: `{"tree":[["a",3],["a",4]],"shared":{"a":[1,2]}}`.
    pub fn to_json(&self) -> String {
        let names = self.shared_names();
        let entry = |(id, name): (usize, &Option<String>)| {
            Some(format!("\"{}\":{}", name.as_ref()?, self.json(id, &names)))
        };
        let tree = self.json(Self::ROOT, &names);
        match &names.iter().enumerate().filter_map(entry).collect::<Vec<_>>()[..] {
            [] => format!("{{\"tree\":{tree}}}"),
            shared => format!("{{\"tree\":{tree},\"shared\":{{{}}}}}", shared.join(",")),
        }
    }

    /// The subtree at `id`, with a name in place of each child that has one.
    pub(crate) fn json(&self, id: usize, names: &[Option<String>]) -> String {
        let child = |&child: &usize| match names.get(child) {
            Some(Some(name)) => format!("\"{name}\""),
            _ => self.json(child, names),
        };
        match &self.nodes[id] {
            Node::Leaf(number) => number.to_string(),
            Node::Branch(children) => {
                format!("[{}]", children.iter().map(child).collect::<Vec<_>>().join(","))
            }
        }
    }
}
