//! From text to a tree or a place in one.

use std::str::FromStr;

use foldhash::{HashMap, HashSet};

use super::syntax::{Branch, Kind, Parser, Syntax, check_depth};
use super::words::{OLDER_SIGNS, SIGNS, Words, expected, is_infinity, misspelt};
use super::{Annotation, Labels, Node, Place, Tree, TreeGame, check_size};
use crate::{Chance, Game, InputError, Player};

impl FromStr for Tree {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match tree(text)? {
            (tree, "") => Ok(tree),
            (_, rest) => Err(expected("nothing after the tree", rest)),
        }
    }
}

/// `TREE [at PATH] [max|min]`.
pub(super) fn place(text: &str) -> Result<Place, InputError> {
    let (tree, rest) = tree(text)?;
    let rest = &rest.to_lowercase();
    let mut place = Place::new(&tree, Tree::ROOT, Player::First);
    let words: Vec<_> = rest.split_whitespace().take(4).collect();
    let mut words = &words[..];
    if let ["at", path, others @ ..] = words {
        for step in path.split('.') {
            let width = place.node().children().len();
            let index = step.parse().ok().filter(|&index| index < width);
            let index = index.ok_or_else(|| expected("a path in the tree, such as 0.1", path))?;
            place = TreeGame.play(&place, index);
        }
        words = others;
    }
    let mover = match words {
        [] => return Ok(place),
        ["max"] => Player::First,
        ["min"] => Player::Second,
        _ => return Err(expected("only 'at PATH', 'max' or 'min' after the tree", rest)),
    };
    match Place::new(&tree, place.node, mover) {
        place if place.mover == mover => Ok(place),
        _ => Err(InputError::new(format!(
            "'{}' contradicts the kind that the node states",
            words[0]
        ))),
    }
}

/// The tree with which `text` begins, and the text after it.
fn tree(text: &str) -> Result<(Tree, &str), InputError> {
    let read = |signs| {
        let (mut parser, mut builder) =
            (Parser::new(Words { rest: text.trim(), signs }), Builder::default());
        let root = match parser.words.take('{') {
            true => builder.dictionary(parser.dictionary()?)?,
            false => builder.node(parser.node(0)?, 0)?,
        };
        Ok((builder.finish(root)?, parser.words.rest))
    };
    read(SIGNS).or_else(|error: InputError| read(OLDER_SIGNS).map_err(|_| error))
}

#[derive(Default)]
struct Builder<'a> {
    nodes: Vec<Node>,
    annotations: Vec<Annotation>,
    /// The nodes so far, with a shared one counted wherever it stands.
    size: usize,
    named: HashMap<&'a str, NamedSubtree>,
    /// How each name was first spelt, by its lower case.
    spellings: HashMap<String, &'a str>,
    /// The entries of a dictionary that were not yet reached; `None` while one is being built.
    entries: HashMap<&'a str, Option<Syntax<'a>>>,
}

#[derive(Clone, Copy)]
struct NamedSubtree {
    id: usize,
    depth: usize,
    size: usize,
}

impl<'a> Builder<'a> {
    fn finish(self, root: usize) -> Result<Tree, InputError> {
        let tree = Tree::annotated(&self.nodes, &self.annotations, root);
        let is_infinite = |node: &Node| matches!(node, Node::Leaf(number) if number.is_infinite());
        if tree.has_chance && tree.nodes.iter().any(is_infinite) {
            return Err(InputError::new("inf cannot be averaged; with chance, use a large number"));
        }
        Ok(tree)
    }

    /// The root is the one entry that is nobody's child.
    fn dictionary(&mut self, entries: Vec<(&'a str, Syntax<'a>)>) -> Result<usize, InputError> {
        let mut children = HashSet::default();
        entries.iter().for_each(|(_, node)| add_names(node, &mut children));
        let keys: Vec<_> = entries.iter().map(|&(name, _)| name).collect();
        for (name, node) in entries {
            if self.entries.insert(name, Some(node)).is_some() {
                return Err(about(name, "names two subtrees"));
            }
        }
        let mut roots = keys.iter().filter(|&name| !children.contains(name));
        let root = *roots.next().unwrap_or(&keys[0]);
        let id = self.mention(root, 0)?;
        match keys.iter().find(|&name| self.entries[name].is_some()) {
            Some(name) => Err(about(
                name,
                &format!(
                    "is not below {}; a dictionary has one root, as in {{'A': ['B', 3], 'B': [1, 2]}}",
                    InputError::quote(root)
                ),
            )),
            None => Ok(id),
        }
    }

    fn node(&mut self, syntax: Syntax<'a>, depth: usize) -> Result<usize, InputError> {
        check_depth(depth)?;
        match syntax {
            Syntax::Number(number) => self.add(Node::Leaf(number), Annotation::default()),
            Syntax::Name(name) => self.mention(name, depth),
            Syntax::Named(name, node) => self.define(name, *node, depth),
            Syntax::Branch(branch) => self.branch(*branch, depth),
        }
    }

    fn branch(&mut self, branch: Branch<'a>, depth: usize) -> Result<usize, InputError> {
        let Branch { kind, children, estimate, .. } = branch;
        let mut annotation = Annotation { estimate, ..Annotation::default() };
        match kind {
            Some(Kind::Player(mover)) => annotation.mover = Some(mover),
            Some(Kind::Chance) => {
                let even = 1.0 / children.len() as f64;
                let listed: Vec<_> =
                    children.iter().map(|it| it.probability.unwrap_or(even)).collect();
                Chance::Probabilities(listed.clone())
                    .check(listed.len())
                    .map_err(InputError::new)?;
                annotation.probabilities = listed.into();
            }
            None => {}
        }
        if children.iter().any(|child| child.label.is_some()) {
            let moves = children.iter().map(|child| child.label.map(str::to_owned)).collect();
            annotation.labels = Some(Box::new(Labels { node: None, moves }));
        }
        let mut ids = Vec::new();
        for child in children {
            ids.push(self.node(child.node, depth + 1)?);
        }
        self.add(Node::Branch(ids), annotation)
    }

    fn define(
        &mut self,
        name: &'a str,
        node: Syntax<'a>,
        depth: usize,
    ) -> Result<usize, InputError> {
        let before = self.size;
        let id = match node {
            Syntax::Name(word) if is_infinity(word) => {
                self.node(Syntax::Number(f64::INFINITY), depth)
            }
            Syntax::Name(_) | Syntax::Named(..) => {
                Err(about(name, "must stand for a number or for children, not for another name"))
            }
            _ => self.node(node, depth),
        }?;
        self.annotations[id].labels.get_or_insert_default().node = Some(name.to_owned());
        self.spellings.entry(name.to_lowercase()).or_insert(name);
        match self.named.insert(name, NamedSubtree { id, depth, size: self.size - before }) {
            Some(_) => Err(about(name, "names two subtrees")),
            None => Ok(id),
        }
    }

    /// The node that `name` stands for. Letter case matters only between names that differ in it.
    fn mention(&mut self, name: &'a str, depth: usize) -> Result<usize, InputError> {
        if let Some(node) = self.entries.get_mut(name).and_then(Option::take) {
            return self.define(name, node, depth);
        }
        let respelt = || self.named.get(self.spellings.get(&name.to_lowercase())?);
        let respelt = || respelt().filter(|_| self.entries.is_empty());
        match self.named.get(name).or_else(respelt).copied() {
            Some(it) if it.depth == depth || self.nodes[it.id].children().is_empty() => {
                self.grow(it.size).map(|()| it.id)
            }
            Some(_) => Err(about(name, "is shared between different depths; it must keep to one")),
            None if is_infinity(name) => self.node(Syntax::Number(f64::INFINITY), depth),
            None if self.entries.contains_key(name) => Err(about(name, "lies below itself")),
            None if self.entries.is_empty() => {
                Err(about(name, "is neither a number nor a subtree named before, as in a=[1,2]"))
            }
            None => Err(about(name, "has no entry with its children or its number")),
        }
    }

    fn add(&mut self, node: Node, annotation: Annotation) -> Result<usize, InputError> {
        self.grow(1)?;
        self.nodes.push(node);
        self.annotations.push(annotation);
        Ok(self.nodes.len() - 1)
    }

    fn grow(&mut self, nodes: usize) -> Result<(), InputError> {
        self.size += nodes;
        check_size(self.size)
    }
}

fn about(name: &str, cause: &str) -> InputError {
    misspelt(format_args!("{} {cause}", InputError::quote(name)))
}

/// Adds the names that `node` mentions.
fn add_names<'a>(node: &Syntax<'a>, names: &mut HashSet<&'a str>) {
    match node {
        Syntax::Number(_) => {}
        Syntax::Name(name) => names.extend([*name]),
        Syntax::Named(_, node) => add_names(node, names),
        Syntax::Branch(branch) => branch.children.iter().for_each(|it| add_names(&it.node, names)),
    }
}
