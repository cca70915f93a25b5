//! Whether the move numbers of a record fit its moves.

/// The numbers so far. Each is compared only with the one before it, since a set-up may begin
/// anywhere, and a number may cover an extra turn.
#[derive(Default)]
pub(super) struct Numbering {
    /// The last number, and how many words stood before it.
    last: Option<(u64, usize)>,
    has_warned: bool,
}

impl Numbering {
    /// Takes the `number` that follows some `words`, and warns of the first that does not fit.
    pub fn check(&mut self, number: u64, is_reply: bool, words: usize) -> Option<String> {
        if is_reply && number == 0 {
            return None;
        }
        let (last, earlier) = self.last.replace((number, words))?;
        let between = words.saturating_sub(earlier) as u64;
        let fits = match number.checked_sub(last) {
            None => false,
            Some(0) => is_reply || between <= 1,
            Some(1) => true,
            // Numbers may be left out, and may count plies or moves.
            Some(step) => {
                step == between || step == between / 2 && (is_reply || between.is_multiple_of(2))
            }
        };
        (!fits && !std::mem::replace(&mut self.has_warned, true)).then(|| {
            format!(
                "move number {number} does not fit after {last}; a number without its dot may \
                 have been played as a move"
            )
        })
    }
}
