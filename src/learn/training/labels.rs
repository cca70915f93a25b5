//! From what the teacher said during a game to what each position should be worth.

use crate::Player;

/// How much of a label comes from later in the game, as against the search of the position itself:
/// the lambda of TD(lambda).
pub(in crate::learn) const TD_LAMBDA: f32 = 0.6;
/// The same in a game with chance. A search sees little past the next roll, and games are long, so
/// with the usual share their results would fade before they reached the early moves.
const CHANCE_LAMBDA: f32 = 0.95;

/// What the teacher said of a position, as the share of the point that the first player can expect.
#[derive(Clone, Copy)]
pub(in crate::learn) enum Estimate {
    Proof(f32),
    Guess(f32),
    /// A guess in unknown units.
    None,
}

#[derive(Clone, Copy)]
pub(in crate::learn) struct Annotation {
    /// The plies before the position. Those where nature moves get no annotation.
    pub ply: usize,
    pub estimate: Estimate,
    /// Whether the teacher's move was played. After a random one, what followed says nothing.
    pub was_followed: bool,
}

/// A label for each position of a game, where there is one.
pub(in crate::learn) fn labels(
    annotations: &[Annotation],
    lambda: f32,
    has_chance: bool,
) -> Vec<Option<f32>> {
    let lambda = if has_chance { CHANCE_LAMBDA } else { lambda };
    let mut labels = vec![None; annotations.len()];
    let mut next = None;
    for (label, annotation) in labels.iter_mut().zip(annotations).rev() {
        *label = match (annotation.estimate, next.filter(|_| annotation.was_followed)) {
            (Estimate::Proof(known), _) | (Estimate::Guess(known), None) => Some(known),
            (Estimate::Guess(guess), Some(later)) => Some(guess + lambda * (later - guess)),
            (Estimate::None, later) => later,
        };
        next = *label;
    }
    labels
}

/// Turns the mover's share of the point into the first player's, or back.
pub(in crate::learn) fn for_other_view(share: f32, mover: Player) -> f32 {
    if mover == Player::First { share } else { 1.0 - share }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_flows_back_as_far_as_the_last_random_move() {
        let annotations = [
            (Estimate::Guess(0.25), false),
            (Estimate::None, false),
            (Estimate::None, true),
            (Estimate::Guess(0.0), true),
            (Estimate::Proof(1.0), true),
            (Estimate::Proof(0.5), true),
        ];
        let annotations = annotations.map(|(estimate, was_followed)| Annotation {
            ply: 0,
            estimate,
            was_followed,
        });
        for (has_chance, hindsight) in [(false, Some(0.6)), (true, Some(0.95))] {
            assert_eq!(
                labels(&annotations, TD_LAMBDA, has_chance),
                [Some(0.25), None, hindsight, hindsight, Some(1.0), Some(0.5)]
            );
        }
    }
}
