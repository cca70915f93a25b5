//! The working memory of a build: 16 bits for each position, which all threads share.

use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU16, AtomicU64};

use super::error::{Result, RetrogradeError};
use crate::Score;
use crate::hardware::{Buckets, prefetch};

/// What is known of a position. The top two bits say what the other 14 count:
///
/// | Bits | Meaning | Count |
/// | --- | --- | --- |
/// | `00` | undecided | the moves that are not yet known to lose |
/// | `01` | the same, and some moves that change the material lose | the same |
/// | `10` | won | plies |
/// | `11` | lost | plies |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u16);

impl Cell {
    pub const MAX_COUNT: u32 = 0x3fff;
    /// A rank that no position has.
    pub const UNUSED: Cell = Cell(0);
    pub const DRAW: Cell = Cell(1);
    const LOSING_EXIT: u16 = 0x4000;
    const WON: u16 = 0x8000;
    const LOST: u16 = 0xc000;

    #[inline(always)]
    pub fn undecided(undecided_moves: u32, has_losing_exit: bool) -> Option<Self> {
        Self::new(if has_losing_exit { Self::LOSING_EXIT } else { 0 }, undecided_moves)
    }

    #[inline(always)]
    pub fn of(score: Score<i32>) -> Option<Self> {
        match score {
            Score::Loss(plies) => Self::new(Self::LOST, plies),
            Score::Value(_) => Some(Self::DRAW),
            Score::Win(plies) => Self::new(Self::WON, plies),
        }
    }

    #[inline(always)]
    fn new(kind: u16, count: u32) -> Option<Self> {
        (count <= Self::MAX_COUNT).then_some(Self(kind | count as u16))
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        u32::from(self.0) & Self::MAX_COUNT
    }

    #[inline(always)]
    pub fn is_decided(self) -> bool {
        self.0 >= Self::WON
    }

    #[inline(always)]
    pub fn has_losing_exit(self) -> bool {
        self.0 & Self::LOST == Self::LOSING_EXIT
    }

    /// The score if nothing more is learnt.
    #[inline(always)]
    pub fn score(self) -> Score<i32> {
        match self.0 & Self::LOST {
            Self::WON => Score::Win(self.count()),
            Self::LOST => Score::Loss(self.count()),
            _ => Score::Value(0),
        }
    }

    /// The cell as it is stored once the analysis is over.
    #[inline(always)]
    pub fn settled(self) -> Self {
        if self.is_decided() { self } else { Self(self.0.min(Self::DRAW.0)) }
    }
}

/// Cells come in blocks of this many, so that one bit each fits a word.
pub const BLOCK: u64 = 64;
const PER_WORD: u64 = 4;
const NEVER: u16 = u16::MAX;

pub struct Cells {
    blocks: Buckets<{ (BLOCK / PER_WORD) as usize }>,
    /// For each block, the shortest distance that its predecessors have yet to be told of. Late
    /// rounds decide few positions, and this lets them skip the rest.
    due: Vec<AtomicU16>,
    longest: AtomicU16,
}

impl Cells {
    pub fn unused(len: u64) -> Result<Self> {
        let count = len.div_ceil(BLOCK);
        let bytes = usize::try_from(count.saturating_mul(2 * BLOCK)).ok();
        let Some(blocks) = bytes.and_then(|bytes| Buckets::zeroed(bytes).ok()) else {
            return Err(RetrogradeError::OutOfMemory(len >> 19));
        };
        let due = (0..count).map(|_| AtomicU16::new(NEVER)).collect();
        Ok(Self { blocks, due, longest: AtomicU16::new(0) })
    }

    pub fn blocks(&self) -> u64 {
        self.due.len() as u64
    }

    /// The longest distance that any cell has been given.
    pub fn longest(&self) -> u32 {
        self.longest.load(Relaxed).into()
    }

    #[inline(always)]
    fn word(&self, at: u64) -> (&AtomicU64, u64) {
        (&self.blocks.as_flattened()[(at / PER_WORD) as usize], at % PER_WORD * 16)
    }

    #[inline(always)]
    pub fn prefetch(&self, at: u64) {
        prefetch(self.word(at).0);
    }

    #[inline(always)]
    pub fn get(&self, at: u64) -> Cell {
        let (word, shift) = self.word(at);
        Cell((word.load(SeqCst) >> shift) as u16)
    }

    pub fn settled(&self, range: Range<u64>) -> impl Iterator<Item = Cell> + Clone {
        range.map(|at| self.get(at).settled())
    }

    /// Writes `new`, unless another thread has changed the cell from `old`.
    #[inline(always)]
    pub fn replace(&self, at: u64, old: Cell, new: Cell) -> bool {
        let (word, shift) = self.word(at);
        let change = u64::from(old.0 ^ new.0) << shift;
        let swap = |bits: u64| ((bits >> shift) as u16 == old.0).then_some(bits ^ change);
        let replaced = word.fetch_update(SeqCst, SeqCst, swap).is_ok();
        if replaced && new.is_decided() {
            self.schedule(at / BLOCK, new.count() as u16);
        }
        replaced
    }

    #[inline(always)]
    fn schedule(&self, block: u64, plies: u16) {
        let due = &self.due[block as usize];
        if due.load(SeqCst) > plies {
            due.fetch_min(plies, SeqCst);
        }
        if self.longest.load(Relaxed) < plies {
            self.longest.fetch_max(plies, Relaxed);
        }
    }

    /// Adds to `out` the cells in `blocks` that are decided in exactly `plies`.
    pub fn take_due(&self, blocks: Range<u64>, plies: u32, out: &mut Vec<u64>) {
        for block in blocks {
            let due = &self.due[block as usize];
            if u32::from(due.load(Relaxed)) > plies {
                continue;
            }
            // Cleared before the cells are read: a writer then either is seen, or sees this.
            due.store(NEVER, SeqCst);
            let (mut found, mut next) = (0_u64, NEVER);
            for offset in 0..BLOCK {
                let cell = self.get(block * BLOCK + offset);
                let distance = if cell.is_decided() { cell.count() as u16 } else { NEVER };
                found |= u64::from(u32::from(distance) == plies) << offset;
                next = next.min(if u32::from(distance) > plies { distance } else { NEVER });
            }
            due.fetch_min(next, SeqCst);
            while found != 0 {
                out.push(block * BLOCK + u64::from(found.trailing_zeros()));
                found &= found - 1;
            }
        }
    }
}
