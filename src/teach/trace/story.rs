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
    /// A child's score is no better than an earlier one, or the child must be searched again.
    Keep,
    /// The node's remaining moves are skipped.
    Cut,
    /// The node is done.
    Leave,
    /// A simulation goes down the tree, as far as this node.
    Select,
    /// It adds this node to the tree, if it can add one.
    Expand,
    /// It plays the game to its end from this node.
    PlayOut,
    /// It pays its reward to the nodes on its way.
    BackUp,
}

impl Trace {
    /// The search in order, with a sentence for each step. For Monte Carlo tree search, the steps
    /// are the phases of the first simulations, if it shows them, and then follow the best line of
    /// the finished tree.
    pub fn steps(&self) -> Vec<Step> {
        let mut story = Story { trace: self, steps: Vec::new() };
        for simulation in self.first_simulations() {
            for Step { node, event, sentence } in simulation.phases() {
                story.tell(node, event, format!("Simulation {}. {sentence}", simulation.number));
            }
        }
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
        let (mut best, mut window) = (None, node.window);
        let mut tried =
            node.children.iter().filter(|&&child| !nodes[child].is_skipped()).peekable();
        while let Some(&child) = tried.next() {
            self.visit(child);
            let Some(value) = nodes[child].value else { return };
            let (score, chooser) = (score_text(value.score), chooser(node));
            let is_repeat =
                |&&next: &&usize| nodes[next].is_re_search && nodes[next].mv == nodes[child].mv;
            if nodes[child].improved {
                best = Some(value.score);
                let change =
                    window.as_mut().map(|window| narrow(window, node.maximises, value.score));
                let sentence = format!(
                    "{chooser} takes {score} as its best so far{}.",
                    change.unwrap_or_default()
                );
                self.tell(id, Event::Improve(value.score, window), sentence);
            } else {
                let sentence = match best.map(score_text) {
                    _ if tried.peek().copied().filter(is_repeat).is_some() => format!(
                        "{score} lies outside the window of that test, so {chooser} needs a re-search of {}.",
                        destination(&nodes[child])
                    ),
                    Some(best) => format!("{chooser} keeps {best}: {score} is no better."),
                    None => format!("{chooser} gains nothing by {score}."),
                };
                self.tell(id, Event::Keep, sentence);
            }
        }
        if let Some(reason) = node.cut_reason() {
            let other = if node.maximises { "MIN" } else { "MAX" };
            let rest = match node.skipped {
                1 => "the last move is".to_owned(),
                moves => format!("the other {moves} moves are"),
            };
            let why = match node.window.filter(|_| node.fails_high()) {
                Some(window) if self.is_in_test(node, window) => "That answers the test".to_owned(),
                Some(_) => format!("{other} has a choice higher up that is at least as good"),
                None => "The search looks no further".to_owned(),
            };
            self.tell(id, Event::Cut, format!("Cut-off: {reason}. {why}, so {rest} skipped."));
        }
        if let Some(sentence) = self.conclusion(node) {
            self.tell(id, Event::Leave, sentence);
        }
    }

    /// Whether the end of `window` that cuts `node` off was set for a test, and not by a move that
    /// was found higher up.
    fn is_in_test(&self, node: &Node, window: Window) -> bool {
        let limit = if node.maximises { window.beta } else { window.alpha };
        let nodes = &self.trace.nodes;
        let mut above =
            std::iter::successors(node.parent, |&id| nodes[id].parent).map(|id| &nodes[id]);
        let sets_it =
            |&id: &usize| nodes[id].improved && nodes[id].value.is_some_and(|it| it.score == limit);
        !above.any(|other| other.maximises != node.maximises && other.children.iter().any(sets_it))
    }

    fn arrival(&self, node: &Node) -> String {
        let Some(parent) = node.parent else {
            let root = node.letter.as_deref().unwrap_or("the root");
            return match node.depth {
                _ if node.is_re_search => {
                    let earlier = self.trace.roots.iter().map(|&id| &self.trace.nodes[id]);
                    let earlier = earlier.take_while(|&other| !std::ptr::eq(other, node));
                    let pass = 1 + earlier.filter(|other| other.depth == node.depth).count();
                    format!("Pass {pass} starts again at {root}.")
                }
                0 | MAX_DEPTH => format!("The search starts at {root}."),
                depth => format!("A search to depth {depth} starts at {root}."),
            };
        };
        let again = if node.is_re_search { " again" } else { "" };
        format!("{} tries {}{again}.", chooser(&self.trace.nodes[parent]), destination(node))
    }

    /// The whole story of a node that needed no search.
    fn answer(&self, node: &Node) -> Option<String> {
        let (value, arrival) = (node.value?, self.arrival(node));
        Some(match (&node.kind, node.parent) {
            (Kind::Leaf(Leaf::Finished), Some(parent)) if self.trace.is_numbered => {
                let again = if node.is_re_search { " again" } else { "" };
                format!("{} reads the leaf {value}{again}.", chooser(&self.trace.nodes[parent]))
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
            let so_far = if node.fails_high() { " so far" } else { "" };
            let mv = best.mv.as_deref().unwrap_or_default();
            sentence += &format!(" The best move{so_far} is {mv}{to}.");
        }
        let is_last = self
            .trace
            .roots
            .last()
            .is_some_and(|&last| std::ptr::eq(node, &self.trace.nodes[last]));
        let deciding = &self.trace.nodes[self.trace.deciding_root()];
        if is_last && (node.fails_high() || node.fails_low()) && deciding.depth == node.depth {
            let (report, mv) =
                (&self.trace.report, self.trace.report.best_move().unwrap_or_default());
            let score = score_text(if node.maximises { report.score } else { -report.score });
            sentence +=
                &format!(" Together the passes show that the value is {score}, by move {mv}.");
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
