//! Positions and moves as text, with or without a game's own [`Notation`](super::Notation).

use super::{Definition, InputError};
use crate::game::Ending;
use crate::{Game, Referee};

impl<G: Game> Definition<G> {
    /// The current position of `state` as text. Without a notation, that is the moves from the
    /// start, or `start`.
    pub fn write_position(&self, state: &Referee<G>) -> String {
        match self.notation() {
            Some(notation) => notation.write_position(self.game(), state.position()),
            None if state.history().is_empty() => "start".to_owned(),
            None => words(state.history(), " "),
        }
    }

    /// A game at the position that `text` describes, which may always be `start`.
    pub fn read_position(&self, text: &str) -> Result<Referee<G>, InputError> {
        let (text, mut state) = (without_tag(text), self.start());
        if text.eq_ignore_ascii_case("start") {
            return Ok(state);
        }
        let read = match self.notation() {
            Some(notation) => {
                notation.read_position(self.game(), text).map(|at| state.restarted_at(at))
            }
            None => self.play_moves(&mut state, text).map(|()| state),
        };
        read.map_err(|cause| {
            InputError::new(format!("bad position {}: {cause}", InputError::quote(text)))
        })
    }

    /// What [`read_position`](Self::read_position) has to assume or pass over in `text`.
    pub fn position_warnings(&self, text: &str) -> Vec<String> {
        let text = without_tag(text);
        let notation = self.notation().filter(|_| !text.eq_ignore_ascii_case("start"));
        notation.map_or(Vec::new(), |notation| notation.position_warnings(self.game(), text))
    }

    /// Plays the moves in `text`, which spaces or commas separate. They may have numbers and marks,
    /// as in `1. 11-15!`.
    pub fn play_moves(&self, state: &mut Referee<G>, text: &str) -> Result<(), InputError> {
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            // A game may print commas inside a move.
            match self.read_move(state, word) {
                Ok(mv) => state.play_unchecked(mv),
                Err(error) if !word.contains(',') => match bare_move(word) {
                    "" if words.peek().is_some() => {}
                    bare if bare.is_empty() || bare == word => return Err(error),
                    bare => state.play_unchecked(self.read_move(state, bare)?),
                },
                Err(_) => match self.read_move(state, word.trim_end_matches(',')) {
                    Ok(mv) => state.play_unchecked(mv),
                    Err(_) => self.play_moves(state, &word.replace(',', " "))?,
                },
            }
        }
        Ok(())
    }

    /// The one legal move that `text` means.
    pub fn read_move(&self, state: &Referee<G>, text: &str) -> Result<G::Move, InputError> {
        match self.matching_moves(state, text)?[..] {
            [mv] => Ok(mv),
            ref several => Err(InputError::new(format!(
                "move {} is ambiguous; write {}",
                InputError::quote(text.trim()),
                words(several, " or ")
            ))),
        }
    }

    /// The legal moves that `text` may mean: at least one, or an error.
    pub(crate) fn matching_moves(
        &self,
        state: &Referee<G>,
        text: &str,
    ) -> Result<Vec<G::Move>, InputError> {
        let (text, legal) = (text.trim(), state.legal_moves());
        if let Some(&mv) = legal.iter().find(|mv| prints_as(mv, text)) {
            return Ok(vec![mv]);
        }
        let refuse = |cause: String| {
            Err(InputError::new(format!("move {} is not legal{cause}", InputError::quote(text))))
        };
        match state.ending() {
            Some(Ending::Position(_)) => return refuse(": the game is over".to_owned()),
            Some(_) => return refuse(": the game is over, drawn by its history".to_owned()),
            None => {}
        }
        let lower = text.to_lowercase();
        let mut found: Vec<_> =
            legal.iter().copied().filter(|mv| mv.to_string().to_lowercase() == lower).collect();
        let mut cause = String::new();
        if let (true, Some(notation)) = (found.is_empty(), self.notation()) {
            match notation.read_move(self.game(), state.position(), &legal, &lower) {
                Ok(moves) => found = moves,
                Err(error) => cause = format!(": {error}"),
            }
        }
        if found.is_empty() {
            return refuse(format!("{cause}; legal moves: {}", words(&legal, " ")));
        }
        Ok(found)
    }
}

/// The position in `[FEN "..."]`, or else all of `text`.
fn without_tag(text: &str) -> &str {
    let inside = text.trim().strip_prefix("[FEN \"").and_then(|rest| rest.strip_suffix("\"]"));
    inside.unwrap_or(text).trim()
}

/// `word` without a move number before it and marks after it.
fn bare_move(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = rest.len() < word.len() && rest.starts_with('.');
    let marked = if is_numbered { rest.trim_start_matches('.') } else { word };
    Some(marked.trim_end_matches(['!', '?'])).filter(|bare| !bare.is_empty()).unwrap_or(marked)
}

fn words(moves: &[impl ToString], separator: &str) -> String {
    moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// Compares without allocating and stops at the first difference: records have millions of moves.
fn prints_as(mv: &impl std::fmt::Display, text: &str) -> bool {
    use std::fmt::{Error, Result, Write};

    struct Rest<'a>(&'a str);

    impl Write for Rest<'_> {
        fn write_str(&mut self, part: &str) -> Result {
            self.0 = self.0.strip_prefix(part).ok_or(Error)?;
            Ok(())
        }
    }

    let mut rest = Rest(text);
    write!(rest, "{mv}").is_ok() && rest.0.is_empty()
}
