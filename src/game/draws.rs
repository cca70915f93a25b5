//! Draws that depend on history, and the history of positions in which they are found.

/// The draws of a game that depend on how a position was reached.
///
/// ```
/// use plywise::game::DrawRules;
///
/// // Threefold repetition, or 80 plies in which no move resets the counter.
/// const RULES: DrawRules = DrawRules::NONE.repetition(3).move_limit(80);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRules {
    pub(crate) occurrences: u32,
    pub(crate) plies: u32,
}

impl DrawRules {
    /// History never ends the game.
    pub const NONE: DrawRules = DrawRules { occurrences: 0, plies: 0 };

    /// A draw when a position stands for this many times; 0 for never.
    #[inline]
    #[must_use]
    pub const fn repetition(self, occurrences: u32) -> Self {
        Self { occurrences, ..self }
    }

    /// A draw after this many plies without [`Progress::ResetsCounter`]; 0 for never. A win on the
    /// last of them stands.
    #[inline]
    #[must_use]
    pub const fn move_limit(self, plies: u32) -> Self {
        Self { plies, ..self }
    }

    #[inline]
    pub(crate) fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    pub(crate) fn plies_left(self, halfmove_clock: u32) -> Option<u32> {
        (self.plies > 0).then(|| self.plies.saturating_sub(halfmove_clock))
    }
}

/// What a move means for the [`DrawRules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Earlier positions may come again.
    Reversible,
    /// No earlier position can come again, but the move limit keeps counting.
    Irreversible,
    /// No earlier position can come again, and the move limit counts from zero.
    ResetsCounter,
}

/// A draw by history, found in a search.
#[derive(Clone, Copy)]
pub(crate) struct HistoryDraw {
    /// It is a draw only for those who came by the last this many plies.
    pub plies_back: u32,
}

#[derive(Clone)]
struct Step<K> {
    key: K,
    /// Plies that count towards the move limit.
    halfmove_clock: u32,
    /// Plies since the last irreversible move.
    reversible: u32,
}

/// The positions of a game or a searched line so far, each known by a `K`. Never empty.
#[derive(Clone)]
pub(crate) struct PositionHistory<K> {
    steps: Vec<Step<K>>,
}

impl<K: Eq> PositionHistory<K> {
    pub fn new(first: K) -> Self {
        Self { steps: vec![Step { key: first, halfmove_clock: 0, reversible: 0 }] }
    }

    #[inline]
    fn last(&self) -> &Step<K> {
        self.steps.last().expect("a history keeps its first step")
    }

    #[inline]
    pub fn current(&self) -> &K {
        &self.last().key
    }

    pub fn first(&self) -> &K {
        &self.steps[0].key
    }

    /// The plies that count towards the move limit.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.last().halfmove_clock
    }

    #[inline]
    pub fn push(&mut self, key: K, progress: Progress) {
        let &Step { halfmove_clock, reversible, .. } = self.last();
        let (halfmove_clock, reversible) = match progress {
            Progress::Reversible => (halfmove_clock + 1, reversible + 1),
            Progress::Irreversible => (halfmove_clock + 1, 0),
            Progress::ResetsCounter => (0, 0),
        };
        self.steps.push(Step { key, halfmove_clock, reversible });
    }

    #[inline]
    pub fn pop(&mut self) {
        self.steps.pop();
    }

    /// The part of the history that can still matter, under other keys.
    pub fn recent<L>(&self, key: impl Fn(&K) -> L) -> PositionHistory<L> {
        let first = self.steps.len() - 1 - self.last().reversible as usize;
        let rekey = |step: &Step<K>| Step {
            key: key(&step.key),
            halfmove_clock: step.halfmove_clock,
            reversible: step.reversible,
        };
        PositionHistory { steps: self.steps[first..].iter().map(rekey).collect() }
    }

    /// How many plies before step `index` its position stood too, nearest first.
    #[inline]
    fn repeats(&self, index: usize) -> impl Iterator<Item = u32> {
        let step = &self.steps[index];
        let earlier = self.steps[index - step.reversible as usize..index].iter().rev();
        earlier.zip(1..).filter(|(other, _)| other.key == step.key).map(|(_, back)| back)
    }

    /// How often the current position has stood, this time included.
    pub fn occurrences(&self) -> u32 {
        1 + self.repeats(self.steps.len() - 1).count() as u32
    }

    /// The earlier positions to which a return would end the game.
    pub fn one_repeat_from_draw(&self, rules: DrawRules) -> impl Iterator<Item = &K> {
        let first = self.steps.len() - 1 - self.last().reversible as usize;
        let is_near = move |&index: &usize| {
            rules.occurrences > 0 && 2 + self.repeats(index).count() as u32 >= rules.occurrences
        };
        (first..self.steps.len()).filter(is_near).map(|index| &self.steps[index].key)
    }

    /// Whether any position is [one repeat from a draw](Self::one_repeat_from_draw). Scores that
    /// earlier searches stored do not allow for that.
    pub fn near_repetition(&self, rules: DrawRules) -> bool {
        self.one_repeat_from_draw(rules).next().is_some()
    }

    /// The draw that a search sees `ply` plies below its root. A cycle inside the tree counts at
    /// once, since whoever could force it once can force it again. One that reaches back before
    /// the root counts only as the rules say.
    #[inline]
    pub fn draw_in_search(&self, rules: DrawRules, ply: u32) -> Option<HistoryDraw> {
        for (back, occurrence) in self.repeats(self.steps.len() - 1).zip(2..) {
            if back <= ply || occurrence == rules.occurrences {
                return Some(HistoryDraw { plies_back: back });
            }
        }
        let halfmove_clock = self.halfmove_clock();
        (rules.plies_left(halfmove_clock) == Some(0))
            .then_some(HistoryDraw { plies_back: halfmove_clock + 1 })
    }
}
