//! What a sheet and its key say, whatever the format.

use plywise::teach::trace::{Event, Node, Trace};
use plywise::teach::worksheet::{Exercise, Sheet};
use plywise_dynamic::explain::card::{self, Card, Role};
use plywise_dynamic::explain::figure::Figure;
use plywise_dynamic::picture::Scene;

const TREE_RULE: &str =
    "MAX chooses at the root, and the levels alternate. The numbers are for MAX.";
const CUTTING_RULE: &str = "Cutting rule: go from left to right, hand alpha and beta down, and skip \
    a node's other children once alpha ≥ beta.";
/// Room to write a value in.
const BLANK: &str = "      ";

/// One printed page.
pub struct Page {
    pub title: String,
    /// Whose it is, or a line for their name.
    pub owner: String,
    pub introduction: Vec<String>,
    pub picture: Scene,
    /// The questions of a sheet, or the answers of a key.
    pub items: Vec<String>,
    /// The steps of a key.
    pub working: Vec<String>,
}

impl Page {
    /// The sheet for the student with this number.
    pub fn sheet(exercise: Exercise, sheet: &Sheet, number: usize, name: Option<&str>) -> Self {
        let (title, questions): (_, &[&str]) = match exercise {
            Exercise::Minimax => (
                "Minimax",
                &[
                    "Write the minimax value into each lettered node.",
                    "Which child of A does MAX choose? Mark the line of best play.",
                ],
            ),
            Exercise::Ordering => (
                "Move ordering",
                &[
                    "How many leaves does alpha-beta read in the order shown?",
                    "Reorder the children of each node so that alpha-beta reads as few leaves as possible.",
                    "Which leaves does it read then, and how many? What is the value of A?",
                ],
            ),
            _ => (
                "Alpha-beta",
                &[
                    "Write alpha and beta beside each lettered node as you enter it.",
                    "Write its value into it, with ≥ or ≤ where you know only a bound.",
                    "Cross out what is never read, and give the reason for each cut-off.",
                    "Which child of A does MAX choose? Which leaves are read, in what order?",
                ],
            ),
        };
        let mut cards = card::cards(&sheet.whole);
        for card in &mut cards {
            card.best = false;
            if card.has_triangle() {
                card.value = BLANK.to_owned();
            }
        }
        let rules =
            [TREE_RULE].into_iter().chain((exercise != Exercise::Minimax).then_some(CUTTING_RULE));
        Self {
            title: format!("{title}, sheet {number}"),
            owner: format!("Name: {}", name.map_or("_".repeat(30), str::to_owned)),
            introduction: rules.map(str::to_owned).collect(),
            picture: picture("The game tree", &cards),
            items: questions.iter().map(|&question| question.to_owned()).collect(),
            working: Vec::new(),
        }
    }

    /// The worked key to the same sheet.
    pub fn key(exercise: Exercise, sheet: &Sheet, number: usize, name: Option<&str>) -> Self {
        let Self { title, mut introduction, .. } = Self::sheet(exercise, sheet, number, name);
        let key = &sheet.key;
        let mut cards = card::cards(key);
        cards
            .iter_mut()
            .filter(|card| card.role == Role::Leaf)
            .for_each(|card| card.window.clear());
        let leaves =
            cards.iter().filter(|card| card.role == Role::Leaf).map(|card| &card.value[..]);
        let leaves: Vec<_> = leaves.collect();
        let best = key.nodes[0].children.iter().map(|&child| &cards[child]).find(|card| card.best);
        let best = best.map_or("", |card| &card.letter);
        let mut items =
            vec![format!("The value of A is {}, and MAX chooses {best}.", cards[0].value)];
        if exercise != Exercise::Minimax {
            introduction.push(
                "Each node shows [alpha, beta] on entry. Grey parts are never read.".to_owned(),
            );
            items.push(format!("{} leaves are read: {}.", leaves.len(), leaves.join(", ")));
        }
        if exercise == Exercise::Ordering {
            items.insert(
                0,
                format!(
                    "In the order of the sheet, alpha-beta reads {} leaves.",
                    sheet.leaves_unordered
                ),
            );
            items.insert(
                1,
                "The picture has the best child first at every node; other orders can do as well."
                    .to_owned(),
            );
            items.push(knuth_moore(&sheet.whole));
        }
        let steps =
            key.steps().into_iter().filter(|step| matches!(step.event, Event::Cut | Event::Leave));
        let working = steps.map(|step| match (step.event, key.nodes[step.node].cut_reason()) {
            (Event::Cut, Some(reason)) => {
                format!("Cut-off at {}: {reason}.", cards[step.node].letter)
            }
            _ => step.sentence,
        });
        Self {
            title: format!("{title}: key"),
            owner: name.unwrap_or_default().to_owned(),
            introduction,
            picture: picture("The solved tree", &cards),
            items,
            working: working.collect(),
        }
    }
}

fn picture(title: &str, cards: &[Card]) -> Scene {
    let mut figure = Figure::new(title);
    figure.tree(cards, &[], 0);
    figure.finish()
}

fn knuth_moore(whole: &Trace) -> String {
    let first_child = |node: &&Node| node.children.first().map(|&child| &whole.nodes[child]);
    let depth = std::iter::successors(whole.nodes.first(), first_child).count() as u32 - 1;
    let branching = whole.nodes[0].children.len();
    let [up, down] = [depth.div_ceil(2), depth / 2].map(|plies| branching.pow(plies));
    let fewest = up + down - 1;
    format!("No order does better than the Knuth-Moore minimum: {up} + {down} − 1 = {fewest}.")
}
