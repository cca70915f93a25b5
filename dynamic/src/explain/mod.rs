//! Traces of searches in each format. Nothing here knows a game's type.

pub mod card;
mod dot;
pub mod figure;
mod html;
mod json;
mod layout;
mod text;

use std::path::Path;

use anyhow::{Result, bail};
use plywise::search::Bound;
use plywise::teach::trace::{Kind, Node, Trace, Value, window_text};
use plywise::{InputError, MAX_DEPTH};

use crate::figures::{count, counted};
use crate::picture::{svg, tikz};

const EPSILON: &str = "ε is the smallest step from one score to the next.";

/// One search, ready to be drawn.
pub struct Explanation {
    /// The game's title and the agent.
    pub title: String,
    /// What MAX and MIN are called in the game.
    pub players: [String; 2],
    /// What the search did.
    pub trace: Trace,
}

/// A way to show searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An indented list, with colours for a terminal.
    Text,
    /// One offline page that steps through the searches, side by side.
    Html,
    /// A picture.
    Svg,
    /// Input for Graphviz.
    Dot,
    /// A picture for LaTeX.
    Tikz,
}

impl Format {
    /// The format that the name of a file asks for.
    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match &ending[..] {
            "html" | "htm" => Format::Html,
            "svg" => Format::Svg,
            "dot" | "gv" => Format::Dot,
            "tex" | "tikz" => Format::Tikz,
            _ => bail!(
                "cannot tell the format of {}; expected a name that ends in .html, .svg, .dot or .tex",
                InputError::quote(&path.to_string_lossy())
            ),
        })
    }

    /// How many nodes its readers and their programs can cope with.
    pub fn max_nodes(self) -> usize {
        match self {
            Format::Html => 20_000,
            Format::Text | Format::Svg | Format::Dot => 1_000,
            Format::Tikz => 200,
        }
    }

    /// The searches in this format.
    pub fn render(self, searches: &[Explanation]) -> String {
        if !matches!(self, Format::Html) {
            native_only!();
        }
        match self {
            Format::Text => searches.iter().map(text::outline).collect::<Vec<_>>().join("\n\n"),
            Format::Html => html::page(searches),
            Format::Svg => svg::document(&figure::scene(searches)),
            Format::Dot => dot::graph(searches),
            Format::Tikz => tikz::document(&figure::scene(searches)),
        }
    }
}

impl Explanation {
    /// The result and its cost, in a line.
    pub fn summary(&self) -> String {
        let Trace { nodes, report, simulations, .. } = &self.trace;
        let root = &nodes[self.trace.deciding_root()];
        // The root of a pass has only a bound, and that of simulations the mean of all its moves.
        let is_reported = !simulations.is_empty() || (!self.is_sampled() && report.depth > 0);
        let score = if root.maximises { report.score } else { -report.score };
        let value =
            if is_reported { Some(Value { score, bound: Bound::Exact }) } else { root.value };
        let about =
            if matches!(root.kind, Kind::Sampled { proven: false, .. }) { "about " } else { "" };
        let value =
            value.map_or("No value yet".to_owned(), |value| format!("Value {about}{value}"));
        let value = match self.trace.is_guessed() {
            true => format!(
                "{value} as a search of {} sees it",
                counted(root.depth.into(), "ply", "plies")
            ),
            false => value,
        };
        let best = report.best_move().filter(|_| !root.is_chance).map_or(String::new(), |mv| {
            let child =
                root.children.iter().map(|&it| &nodes[it]).find(|it| it.mv.as_ref() == Some(&mv));
            let label =
                child.and_then(|it| it.written.move_label.as_ref().or(it.written.label.as_ref()));
            format!(", best move {mv}{}", label.map_or(String::new(), |it| format!(" ({it})")))
        });
        let cost = match self.is_sampled() {
            true => counted(report.nodes, "simulation", "simulations"),
            false => {
                let leaves = counted(report.leaves, "leaf", "leaves");
                format!("{} visited, {leaves} read", counted(report.nodes, "node", "nodes"))
            }
        };
        let [max, min] = &self.players;
        let sides = match self.trace.is_numbered {
            true => String::new(),
            false => format!(" MAX is {max}, MIN is {min}."),
        };
        format!("{value}{best}; {cost}.{sides}")
    }

    /// What the cap left out, if anything.
    pub fn omission(&self) -> Option<String> {
        let left_out = Some(self.trace.left_out()).filter(|&nodes| nodes > 0)?;
        let shown = self.trace.nodes.iter().filter(|node| !node.is_skipped()).count() as u64;
        let [shown, left_out] = [shown, left_out].map(|nodes| counted(nodes, "node", "nodes"));
        let which = if self.is_sampled() { "the least visited" } else { "the deepest" };
        Some(format!("Shown: {shown}. Left out: {left_out}, {which}."))
    }

    /// All that is missing from the tree, and why.
    pub fn warnings(&self) -> Vec<String> {
        self.trace.interruption.clone().into_iter().chain(self.omission()).collect()
    }

    fn is_sampled(&self) -> bool {
        matches!(self.trace.nodes[0].kind, Kind::Sampled { .. })
    }

    fn has_epsilon(&self) -> bool {
        self.trace
            .nodes
            .iter()
            .filter_map(|node| node.window)
            .any(|it| window_text(it).contains('ε'))
    }

    /// The heading of the iteration or pass at `root`, if there are several.
    fn iteration(&self, root: usize) -> Option<String> {
        let Trace { nodes, roots, .. } = &self.trace;
        let (node, index) = (&nodes[root], roots.partition_point(|&other| other < root));
        let pass =
            1 + roots[..=index].iter().rev().take_while(|&&id| nodes[id].is_re_search).count();
        let has_passes = pass > 1 || roots.get(index + 1).is_some_and(|&id| nodes[id].is_re_search);
        let name = match (node.depth < MAX_DEPTH, has_passes) {
            (true, true) => format!("Depth {}, pass {pass}", node.depth),
            (false, true) => format!("Pass {pass}"),
            (true, false) if roots.len() > 1 => format!("Depth {}", node.depth),
            _ => return None,
        };
        Some(name + if node.value.is_none() { ", stopped before its end" } else { "" })
    }

    /// A heading and the four phases of the last simulation, if the search shows them.
    fn last_simulation(&self) -> Vec<String> {
        let Some(last) = self.trace.simulations.last() else { return Vec::new() };
        let phases = last.phases().into_iter().zip(1..);
        let phases = phases.map(|(step, number)| format!("{number}. {}", step.sentence));
        [format!("The last simulation, number {}:", count(last.number))]
            .into_iter()
            .chain(phases)
            .collect()
    }

    fn has(&self, is: fn(&Node) -> bool) -> bool {
        self.trace.nodes.iter().any(is)
    }

    /// What the signs in a picture mean.
    fn legend(&self) -> String {
        self.legend_parts().join(" ")
    }

    fn legend_parts(&self) -> Vec<String> {
        let is_decided =
            |node: &Node| node.value.is_some_and(|value| value.score.plies().is_some());
        let signs = [
            (true, "Values are for MAX. Green: the best line."),
            (self.has(is_decided), "Wins and losses count plies from the root."),
            (self.is_sampled(), "≈ marks a mean."),
            (self.has(|node| node.window.is_some()), "[alpha, beta] is the window on entry."),
            (self.has_epsilon(), EPSILON),
            (self.has(|node| node.is_skipped()), "Grey: cut off."),
            (self.has(|node| matches!(node.kind, Kind::Recalled(_))), "Purple: from the table."),
            (self.has(|node| node.is_chance), "Circle: chance moves."),
        ];
        applying(signs).chain(self.rules()).collect()
    }

    /// How the search cuts and adds up, where that is not plain to see.
    fn rules(&self) -> impl Iterator<Item = String> {
        let has_sums = self.has(|node| !node.sum.is_empty());
        let rules = [
            (self.has(|node| node.is_strict), "It cuts only when alpha > beta."),
            (
                self.has(|node| node.prior.is_some()),
                "A priority is the mean plus c × prior × √(the parent's visits) / (1 + visits).",
            ),
            (has_sums && !self.is_sampled(), "A sum weighs each outcome by its probability."),
            (
                has_sums && self.is_sampled(),
                "A sum weighs each outcome by its share of the visits; a further term is the \
                 node's own first estimate.",
            ),
        ];
        applying(rules).chain(self.trace.bounds_in_words())
    }
}

fn applying<const N: usize>(parts: [(bool, &str); N]) -> impl Iterator<Item = String> {
    parts.into_iter().filter(|(applies, _)| *applies).map(|(_, part)| part.to_owned())
}
