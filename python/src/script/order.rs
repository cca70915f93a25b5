//! One order for the moves of a position, though the rules may shuffle them.
//!
//! Monte Carlo tree search knows a move by its place in the list, and alpha-beta should try moves
//! as the rules list them. So lists stay as they are until a position is seen in two orders. From
//! then on they are sorted, apart from those whose first order is remembered.

use std::ops::Range;

use foldhash::HashMap;

use super::moves::Move;

/// At most about this many moves are remembered.
const MOST_MOVES: usize = 1 << 20;

#[derive(Default)]
pub struct Orders {
    /// For a position's key, where the numbers of its moves are in `numbers`.
    first_seen: HashMap<u64, Range<u32>>,
    numbers: Vec<u32>,
    pub is_shuffled: bool,
}

impl Orders {
    /// Puts the `moves` of the position with this `key` in its order.
    pub fn settle(&mut self, key: u64, moves: &mut [Move]) {
        if let Some(Range { start, end }) = self.first_seen.get(&key) {
            let first = &self.numbers[*start as usize..*end as usize];
            if moves.iter().map(|mv| mv.number).eq(first.iter().copied()) {
                return;
            }
            let places: HashMap<u32, usize> = first.iter().copied().zip(0..).collect();
            if moves.len() == first.len() && moves.iter().all(|mv| places.contains_key(&mv.number))
            {
                self.is_shuffled = true;
                return moves.sort_by_key(|mv| places[&mv.number]);
            }
        }
        if self.is_shuffled {
            return sort(moves);
        }
        if self.numbers.len() > MOST_MOVES {
            self.first_seen.clear();
            self.numbers.clear();
        }
        let start = self.numbers.len() as u32;
        self.numbers.extend(moves.iter().map(|mv| mv.number));
        self.first_seen.insert(key, start..self.numbers.len() as u32);
    }
}

/// Short names come first, so that 2 is before 10.
pub fn sort(moves: &mut [Move]) {
    moves.sort_by_key(|mv| (mv.text.len(), mv.text, mv.number));
}
