use std::fmt;

use foldhash::HashSet;

use super::words::{QUOTES, SIGNS, is_infinity};
use super::{Annotation, Node, Tree};
use crate::eval::MAX_VALUE;
use crate::teach::probability;

impl Tree {
    /// The name of each node that has several parents: `a`, `b` and so on.
    pub(crate) fn shared_names(&self) -> Vec<Option<String>> {
        self.shared_names_except(&HashSet::default())
    }

    fn shared_names_except(&self, taken: &HashSet<&str>) -> Vec<Option<String>> {
        let mut parents = vec![0; self.nodes.len()];
        self.nodes.iter().flat_map(Node::children).for_each(|&child| parents[child] += 1);
        let names = ('a'..='z').map(String::from).chain((27..).map(|nth| format!("n{nth}")));
        let mut names = names.filter(|name| !taken.contains(&name[..]));
        parents.iter().map(|&count| if count > 1 { names.next() } else { None }).collect()
    }

    /// The labels that the user gave to nodes.
    pub(crate) fn labels(&self) -> HashSet<&str> {
        self.annotations.iter().filter_map(Annotation::label).collect()
    }
}

struct Writer<'a> {
    tree: &'a Tree,
    shared_names: &'a [Option<String>],
    written: HashSet<&'a str>,
}

impl Writer<'_> {
    fn node(&mut self, f: &mut fmt::Formatter<'_>, id: usize) -> fmt::Result {
        let annotation = &self.tree.annotations[id];
        match annotation.label().or(self.shared_names[id].as_deref()) {
            Some(name) if !self.written.insert(name) => return f.write_str(&quoted(name)),
            Some(name) => write!(f, "{}=", quoted(name))?,
            None => {}
        }
        let children = match self.tree.nodes[id] {
            // Without its sign, it could be taken for a name.
            Node::Leaf(f64::INFINITY) if self.written.iter().any(|name| is_infinity(name)) => {
                return f.write_str("+inf");
            }
            Node::Leaf(number) => return write!(f, "{number}"),
            Node::Branch(ref children) => children,
        };
        let listed = &annotation.probabilities;
        let is_even = listed.iter().all(|&it| it == 1.0 / listed.len() as f64);
        let probabilities = if is_even { Vec::new() } else { probability::texts(listed, 0.0) };
        if annotation.is_chance() || annotation.mover.is_some() {
            f.write_str(self.tree.kind(id))?;
        }
        for (index, &child) in children.iter().enumerate() {
            f.write_str(if index == 0 { "[" } else { "," })?;
            match (annotation.move_label(index).map(quoted), probabilities.get(index)) {
                (Some(label), Some(probability)) => write!(f, "{label} {probability}:")?,
                (Some(label), None) => write!(f, "{label}:")?,
                (None, Some(probability)) => write!(f, "{probability}:")?,
                (None, None) => {}
            }
            self.node(f, child)?;
        }
        f.write_str("]")?;
        annotation.estimate.map_or(Ok(()), |estimate| write!(f, "~{estimate}"))
    }
}

/// `name` as it reads back.
fn quoted(name: &str) -> String {
    let ends_a_word = |letter: char| letter.is_whitespace() || SIGNS.contains(letter);
    let is_word = name.starts_with(char::is_alphabetic) && !name.contains(ends_a_word);
    match QUOTES.into_iter().find(|&(_, close)| !is_word && !name.contains(close)) {
        Some((open, close)) => format!("{open}{name}{close}"),
        None => name.to_owned(),
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shared_names = &self.shared_names_except(&self.labels());
        Writer { tree: self, shared_names, written: HashSet::default() }.node(f, Self::ROOT)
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
    ///
    /// Levels alternate there, so an extra turn takes a node with one child between. With chance,
    /// every inner node is an object instead: `{"kind":"max","children":[1,2]}`. One of the kind
    /// `chance` also has `probabilities`. A win is 1,000,000,000.
    pub fn to_json(&self) -> String {
        self.to_json_with(self.has_chance)
    }

    /// The same, with objects for inner nodes if it `has_kinds`.
    #[doc(hidden)]
    pub fn to_json_with(&self, has_kinds: bool) -> String {
        let names = self.shared_names();
        let entry = |(id, name): (usize, &Option<String>)| {
            Some(format!("\"{}\":{}", name.as_ref()?, self.json(id, &names, has_kinds)))
        };
        let tree = self.json(Self::ROOT, &names, has_kinds);
        match &names.iter().enumerate().filter_map(entry).collect::<Vec<_>>()[..] {
            [] => format!("{{\"tree\":{tree}}}"),
            shared => format!("{{\"tree\":{tree},\"shared\":{{{}}}}}", shared.join(",")),
        }
    }

    /// The subtree at `id`, with a name in place of each child that has one.
    pub(crate) fn json(&self, id: usize, names: &[Option<String>], has_kinds: bool) -> String {
        let child = |&child: &usize| {
            let text = match names.get(child) {
                Some(Some(name)) => format!("\"{name}\""),
                _ => self.json(child, names, has_kinds),
            };
            if !has_kinds && self.moves_again(id, child) { format!("[{text}]") } else { text }
        };
        let most = f64::from(MAX_VALUE);
        let children = match &self.nodes[id] {
            Node::Leaf(number) => return number.clamp(-most, most).to_string(),
            Node::Branch(children) => children.iter().map(child).collect::<Vec<_>>().join(","),
        };
        let kind = self.kind(id);
        match &self.annotations[id].probabilities[..] {
            _ if !has_kinds => format!("[{children}]"),
            [] => format!("{{\"kind\":\"{kind}\",\"children\":[{children}]}}"),
            listed => format!(
                "{{\"kind\":\"{kind}\",\"probabilities\":{listed:?},\"children\":[{children}]}}"
            ),
        }
    }

    /// Where `path` leads in the JSON whose levels alternate.
    #[doc(hidden)]
    pub fn alternating_path(&self, path: &[usize]) -> Vec<usize> {
        let (mut id, mut longer) = (Some(Self::ROOT), Vec::new());
        for &index in path {
            let child = id.and_then(|id| self.children(id).get(index).copied());
            let is_extra = id.zip(child).is_some_and(|(id, child)| self.moves_again(id, child));
            longer.extend([index].into_iter().chain(is_extra.then_some(0)));
            id = child;
        }
        longer
    }

    fn moves_again(&self, id: usize, child: usize) -> bool {
        self.movers[id] == self.movers[child] && !self.children(child).is_empty()
    }

    fn kind(&self, id: usize) -> &'static str {
        let mover = ["max", "min"][self.movers[id].index()];
        if self.annotations[id].is_chance() { "chance" } else { mover }
    }
}
