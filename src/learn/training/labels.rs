//! From what the teacher said during a game to what each position should be worth.

/// How much of a label comes from later in the game, as against the search of the position itself:
/// the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.6;

/// What the teacher said of a position, as the share of the point that the first player can expect.
#[derive(Clone, Copy)]
pub(super) enum Opinion {
    Proof(f32),
    Guess(f32),
    /// A guess in unknown units.
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub opinion: Opinion,
    /// Whether the teacher's move was played. After a random one, what followed says nothing.
    pub was_followed: bool,
}

/// A label for each position of a game, where there is one.
pub(super) fn labels(notes: &[Note]) -> Vec<Option<f32>> {
    let mut labels = vec![None; notes.len()];
    let mut next = None;
    for (label, note) in labels.iter_mut().zip(notes).rev() {
        *label = match (note.opinion, next.filter(|_| note.was_followed)) {
            (Opinion::Proof(known), _) | (Opinion::Guess(known), None) => Some(known),
            (Opinion::Guess(guess), Some(later)) => Some(guess + HINDSIGHT * (later - guess)),
            (Opinion::None, later) => later,
        };
        next = *label;
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_flows_back_as_far_as_the_last_random_move() {
        let notes = [
            (Opinion::Guess(0.25), false),
            (Opinion::None, false),
            (Opinion::None, true),
            (Opinion::Guess(0.0), true),
            (Opinion::Proof(1.0), true),
            (Opinion::Proof(0.5), true),
        ];
        let notes = notes.map(|(opinion, was_followed)| Note { opinion, was_followed });
        let hindsight = Some(HINDSIGHT);
        assert_eq!(labels(&notes), [Some(0.25), None, hindsight, hindsight, Some(1.0), Some(0.5)]);
    }
}
