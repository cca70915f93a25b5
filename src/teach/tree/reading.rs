use std::str::FromStr;

use ahash::AHashMap;

use super::{Annotation, MAX_NESTING, MAX_NODES, Node, Place, Tree, TreeGame};
use crate::eval::MAX_VALUE;
use crate::{Game, InputError, Player};

/// What slides and word processors put in place of a minus sign.
const DASHES: [char; 7] = ['−', '‐', '‑', '‒', '–', '—', '－'];

impl FromStr for Tree {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match Reader::tree(text)? {
            (tree, "") => Ok(tree),
            (_, rest) => Err(expected("nothing after the tree", rest)),
        }
    }
}

/// `TREE [at PATH] [max|min]`.
pub(super) fn place(text: &str) -> Result<Place, InputError> {
    let text = text.to_lowercase();
    let (tree, rest) = Reader::tree(&text)?;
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

fn expected(what: &str, rest: &str) -> InputError {
    let found: String = rest.chars().take(20).collect();
    let found = if found.is_empty() { "the end".to_owned() } else { InputError::quote(&found) };
    InputError::new(format!("expected {what}, but found {found}"))
}

struct Reader<'a> {
    rest: &'a str,
    nodes: Vec<Node>,
    annotations: Vec<Annotation>,
    /// The nodes so far, with a shared one counted wherever it stands.
    size: usize,
    shared: AHashMap<String, NamedSubtree>,
}

#[derive(Clone, Copy)]
struct NamedSubtree {
    id: usize,
    depth: usize,
    size: usize,
}

impl<'a> Reader<'a> {
    /// The tree with which `text` begins, and the text after it.
    fn tree(text: &'a str) -> Result<(Tree, &'a str), InputError> {
        let rest = text.trim();
        let (nodes, annotations) = (Vec::new(), Vec::new());
        let mut reader = Self { rest, nodes, annotations, size: 0, shared: AHashMap::new() };
        let root = reader.node(0)?;
        Ok((Tree::annotated(&reader.nodes, &reader.annotations, root), reader.rest))
    }

    fn node(&mut self, depth: usize) -> Result<usize, InputError> {
        if depth > MAX_NESTING {
            return Err(InputError::new(format!("a tree may nest at most {MAX_NESTING} deep")));
        }
        let mut annotation = Annotation::default();
        if let Some((mover, rest)) = self.kind() {
            (annotation.mover, self.rest) = (Some(mover), rest);
        } else if self.rest.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            return self.named(depth);
        }
        self.grow(1)?;
        let node = if self.take('[') { self.branch(depth)? } else { Node::Leaf(self.number()?) };
        if matches!(node, Node::Branch(_)) && self.take('~') {
            annotation.estimate = Some(self.number()?);
        }
        self.nodes.push(node);
        self.annotations.push(annotation);
        Ok(self.nodes.len() - 1)
    }

    /// The mover that `max[` or `min[` states, and the text from the bracket on.
    fn kind(&self) -> Option<(Player, &'a str)> {
        let (word, rest) = self.rest.split_at_checked(3)?;
        let kind = ["max", "min"].iter().position(|kind| kind.eq_ignore_ascii_case(word))?;
        Some((Player::BOTH[kind], rest.trim_start())).filter(|(_, rest)| rest.starts_with('['))
    }

    fn branch(&mut self, depth: usize) -> Result<Node, InputError> {
        let mut children = Vec::new();
        loop {
            children.push(self.node(depth + 1)?);
            let has_comma = self.take(',');
            if self.take(']') {
                return Ok(Node::Branch(children));
            } else if !has_comma {
                return Err(expected("',' or ']'", self.rest));
            }
        }
    }

    fn number(&mut self) -> Result<f64, InputError> {
        let from = self.rest;
        let word = self.word();
        match word.replace(DASHES, "-").parse::<f64>() {
            Ok(number) if number.abs() <= f64::from(MAX_VALUE) => Ok(number),
            Ok(_) => Err(expected(&format!("a number from -{MAX_VALUE} to {MAX_VALUE}"), word)),
            Err(_) => Err(expected("a number or '[', as in [[3,5],[2,9]]", from)),
        }
    }

    /// `name=[...]`, or a name that was given before.
    fn named(&mut self, depth: usize) -> Result<usize, InputError> {
        let name = self.word().to_lowercase();
        let refuse =
            |cause: &str| Err(InputError::new(format!("{} {cause}", InputError::quote(&name))));
        if !self.take('=') {
            return match self.shared.get(&name).copied() {
                Some(shared) if shared.depth == depth => self.grow(shared.size).map(|()| shared.id),
                Some(_) => refuse("is shared between different depths; it must keep to one"),
                None => refuse("is neither a number nor a subtree named before, as in a=[1,2]"),
            };
        }
        if !self.rest.starts_with('[') && self.kind().is_none() {
            return Err(expected("'[' after a name, as in a=[1,2]", self.rest));
        }
        let before = self.size;
        let id = self.node(depth)?;
        match self.shared.insert(name.clone(), NamedSubtree { id, depth, size: self.size - before })
        {
            Some(_) => refuse("names two subtrees"),
            None => Ok(id),
        }
    }

    fn grow(&mut self, nodes: usize) -> Result<(), InputError> {
        self.size += nodes;
        if self.size > MAX_NODES {
            return Err(InputError::new(format!("a tree may have at most {MAX_NODES} nodes")));
        }
        Ok(())
    }

    fn word(&mut self) -> &'a str {
        let ends = |letter: char| letter.is_whitespace() || "[],=".contains(letter);
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        word
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }
}
