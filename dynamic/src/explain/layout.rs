//! Where the nodes of a tree go: parents centred, and subtrees as close as their outlines allow.

use super::card::Card;
use crate::picture::Point;

const SIBLING_GAP: f64 = 8.0;
const COUSIN_GAP: f64 = 18.0;

/// A tree whose top left corner is at the origin.
pub struct Layout {
    /// Each node, after its parent, with the middle of its top edge.
    pub places: Vec<(usize, Point)>,
    pub size: Point,
}

impl Layout {
    pub fn new(cards: &[Card], root: usize) -> Self {
        let mut offsets = vec![0.0; cards.len()];
        let outline = outline(cards, root, &mut offsets);
        let left = outline.iter().map(|row| row[0]).fold(0.0, f64::min);
        let right = outline.iter().map(|row| row[1]).fold(0.0, f64::max);
        let (mut places, mut row, mut top) = (Vec::new(), vec![(root, -left)], 0.0);
        loop {
            places.extend(row.iter().map(|&(id, x)| (id, [x, top])));
            top += row.iter().map(|&(id, _)| cards[id].size()[1]).fold(0.0, f64::max);
            let below =
                |&(id, x): &(usize, f64)| cards[id].children.iter().map(move |&child| (child, x));
            row = row.iter().flat_map(below).map(|(id, x)| (id, x + offsets[id])).collect();
            if row.is_empty() {
                return Self { places, size: [right - left, top] };
            }
            // Long edges need more height to be told apart.
            let reach = row.iter().map(|&(id, _)| offsets[id].abs()).fold(0.0, f64::max);
            let has_labels = row.iter().any(|&(id, _)| !cards[id].edge.is_empty());
            top += (reach / 7.0).clamp(36.0, 180.0) + if has_labels { 16.0 } else { 0.0 };
        }
    }
}

/// The left and right edge of each row of the subtree at `id`, from its middle. Sets how far each
/// node below stands to the right of its parent.
fn outline(cards: &[Card], id: usize, offsets: &mut [f64]) -> Vec<Point> {
    let (mut rows, mut shift) = (Vec::<Point>::new(), 0.0);
    for &child in &cards[id].children {
        let next = outline(cards, child, offsets);
        let gaps = std::iter::once(SIBLING_GAP).chain(std::iter::repeat(COUSIN_GAP));
        let needed =
            rows.iter().zip(&next).zip(gaps).map(|((old, new), gap)| old[1] + gap - new[0]);
        shift = needed.fold(0.0, f64::max);
        offsets[child] = shift;
        for (depth, row) in next.iter().enumerate() {
            match rows.get_mut(depth) {
                Some(old) => old[1] = row[1] + shift,
                None => rows.push(row.map(|edge| edge + shift)),
            }
        }
    }
    cards[id].children.iter().for_each(|&child| offsets[child] -= shift / 2.0);
    let half = cards[id].room() / 2.0;
    let below = rows.into_iter().map(|row| row.map(|edge| edge - shift / 2.0));
    std::iter::once([-half, half]).chain(below).collect()
}
