//! A trace told step by step.

use super::node::{limit_text, score_text};
use super::{Kind, Node, Trace};
use crate::search::{Leaf, Window};
use crate::{MAX_DEPTH, Score};

/// One step of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The index of the node where it happens.
    pub node: usize,
    /// What happens.
    pub event: Event,
    /// The same in words.
    pub sentence: String,
}

/// What happens in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The search comes to a node whose children follow.
    Enter,
    /// It comes to a node and is done with it at once.
    Read,
    /// A child's score is the node's best so far, and leaves it with this window.
    Improve(Score, Option<Window>),
    /// A child's score is no better than an earlier one.
    Keep,
    /// The node's remaining moves are skipped.
    Cut,
    /// The node is done.
    Leave,
}

impl Trace {
    /// The search in order, with a sentence for each step. For Monte Carlo tree search, whose
    /// trace is the finished tree, the steps follow the best line.
    pub fn steps(&self) -> Vec<Step> {
        let mut story = Story { trace: self, steps: Vec::new() };
        for &root in &self.roots {
            match self.nodes[root].kind {
                Kind::Sampled { .. } => story.follow_best_line(root),
                _ => story.visit(root),
            }
        }
        story.steps
    }
}

struct Story<'a> {
    trace: &'a Trace,
    steps: Vec<Step>,
}

impl Story<'_> {
    fn tell(&mut self, node: usize, event: Event, sentence: String) {
        self.steps.push(Step { node, event, sentence });
    }

    fn visit(&mut self, id: usize) {
        let nodes = &self.trace.nodes;
        let node = &nodes[id];
        let arrival = self.arrival(node);
        if let Some(answer) = self.answer(node) {
            return self.tell(id, Event::Read, answer);
        }
        let with = node.window.map_or(String::new(), |Window { alpha, beta }| {
            format!(", with alpha {} and beta {}", limit_text(alpha), limit_text(beta))
        });
        self.tell(id, Event::Enter, format!("{arrival} {} chooses there{with}.", node.side()));
        let (mut best, mut window) = (Score::MIN, node.window);
        for &child in node.children.iter().filter(|&&child| !nodes[child].is_skipped()) {
            self.visit(child);
            let Some(value) = nodes[child].value else { return };
            let (score, chooser) = (score_text(value.score), chooser(node));
            if nodes[child].improved {
                best = value.score;
                let change = window.as_mut().map(|window| narrow(window, node.maximises, best));
                let sentence = format!(
                    "{chooser} takes {score} as its best so far{}.",
                    change.unwrap_or_default()
                );
                self.tell(id, Event::Improve(best, window), sentence);
            } else {
                let best = score_text(best);
                self.tell(
                    id,
                    Event::Keep,
                    format!("{chooser} keeps {best}: {score} is no better."),
                );
            }
        }
        if let Some(reason) = node.cut_reason() {
            let other = if node.maximises { "MIN" } else { "MAX" };
            let rest = match node.skipped {
                1 => "the last move is".to_owned(),
                moves => format!("the other {moves} moves are"),
            };
            let why = format!("{other} has a choice higher up that is at least as good");
            self.tell(id, Event::Cut, format!("Cut-off: {reason}. {why}, so {rest} skipped."));
        }
        if let Some(sentence) = self.conclusion(node) {
            self.tell(id, Event::Leave, sentence);
        }
    }

    fn arrival(&self, node: &Node) -> String {
        let Some(parent) = node.parent else {
            let root = node.letter.as_deref().unwrap_or("the root");
            return match node.depth {
                0 | MAX_DEPTH => format!("The search starts at {root}."),
                depth => format!("A search to depth {depth} starts at {root}."),
            };
        };
        format!("{} tries {}.", chooser(&self.trace.nodes[parent]), destination(node))
    }

    /// The whole story of a node that needed no search.
    fn answer(&self, node: &Node) -> Option<String> {
        let (value, arrival) = (node.value?, self.arrival(node));
        Some(match (&node.kind, node.parent) {
            (Kind::Leaf(Leaf::Finished), Some(parent)) if self.trace.is_numbered => {
                format!("{} reads the leaf {value}.", chooser(&self.trace.nodes[parent]))
            }
            (Kind::Leaf(Leaf::Finished), _) => {
                format!("{arrival} The game is over; its score for MAX is: {value}.")
            }
            (Kind::Leaf(Leaf::DrawnByHistory), _) => {
                format!("{arrival} Repetition or the move limit makes that a draw, which scores 0.")
            }
            (Kind::Leaf(Leaf::Horizon), _) => {
                format!("{arrival} The depth is used up, so the evaluator guesses {value}.")
            }
            (Kind::Recalled(_), _) => format!(
                "{arrival} The table knows this position: it is worth {}, which settles it.",
                value.in_words()
            ),
            _ => return None,
        })
    }

    fn conclusion(&self, node: &Node) -> Option<String> {
        let name = node.letter.clone().unwrap_or_else(|| match &node.mv {
            Some(mv) => format!("The position after {mv}"),
            None => "The root".to_owned(),
        });
        let mut sentence = format!("{name} is worth {}.", node.value?.in_words());
        if node.stored {
            sentence += " That goes into the table.";
        }
        if node.hidden > 0 {
            sentence += &format!(" Nodes left out below it: {}.", node.hidden);
        }
        if let Some(best) = self.best_child(node).filter(|_| node.parent.is_none()) {
            let best = &self.trace.nodes[best];
            let to = best.letter.as_ref().map_or(String::new(), |letter| format!(", to {letter}"));
            sentence +=
                &format!(" The best move is {}{to}.", best.mv.as_deref().unwrap_or_default());
        }
        Some(sentence)
    }

    fn best_child(&self, node: &Node) -> Option<usize> {
        node.children.iter().copied().find(|&child| self.trace.nodes[child].on_best_line)
    }

    fn follow_best_line(&mut self, id: usize) {
        let node = &self.trace.nodes[id];
        let (Kind::Sampled { visits, proven }, Some(value)) = (&node.kind, node.value) else {
            return;
        };
        let choice = node.parent.map_or("The search is over.".to_owned(), |parent| {
            format!("{} would choose {}.", chooser(&self.trace.nodes[parent]), destination(node))
        });
        let worth =
            if *proven { "Its value for MAX is proven:" } else { "Its value for MAX is about" };
        let sentence =
            format!("{choice} Simulations through this node: {visits}. {worth} {value}.");
        self.tell(id, Event::Read, sentence);
        if let Some(best) = self.best_child(node) {
            self.follow_best_line(best);
        }
    }
}

fn chooser(node: &Node) -> String {
    let at = node.letter.as_ref().map_or(String::new(), |letter| format!(" at {letter}"));
    format!("{}{at}", node.side())
}

fn destination(node: &Node) -> String {
    node.letter
        .clone()
        .unwrap_or_else(|| format!("move {}", node.mv.as_deref().unwrap_or_default()))
}

/// Moves the chooser's end of `window` to `best` if that is better, and says what happened.
fn narrow(window: &mut Window, maximises: bool, best: Score) -> String {
    let (name, limit, verb, moves) = match maximises {
        true => ("alpha", window.alpha, "rises", best > window.alpha),
        false => ("beta", window.beta, "falls", best < window.beta),
    };
    if !moves {
        return format!("; {name} stays {}", limit_text(limit));
    }
    *(if maximises { &mut window.alpha } else { &mut window.beta }) = best;
    format!(", so {name} {verb} to {}", limit_text(best))
}
