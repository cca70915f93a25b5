//! A record on the board, move by move.

use std::io::{self, IsTerminal};

use anyhow::Result;
use plywise::record::Note;
use plywise_dynamic::records::Loaded;
use plywise_dynamic::{style, text_board};

use crate::commands::play::Prompt;
use crate::commands::record_file::{heading, result_text};
use crate::terminal::Output;

const QUESTION: &str = "Enter goes on; or back, next (record), quit, a ply's number> ";

pub struct Stepper<'a> {
    out: &'a Output,
    /// `None` where nobody is watching.
    prompt: Option<Prompt>,
}

impl<'a> Stepper<'a> {
    pub fn new(out: &'a Output) -> Self {
        let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { out, prompt: is_watched.then(Prompt::new) }
    }

    /// Shows one record, and returns whether the user wants the next.
    pub fn step_through(&mut self, loaded: &Loaded) -> Result<bool> {
        self.out.text(style::strong(heading(loaded)))?;
        let (plies, mut game) = (&loaded.record.plies, loaded.rewound());
        let (mut played, mut wanted) = (0, 0);
        while wanted <= plies.len() {
            for _ in wanted..played {
                game.undo();
            }
            for ply in plies.iter().take(wanted).skip(played) {
                game.play(&ply.text)?;
            }
            played = wanted;
            self.out.text(format_args!(
                "\n{}\n{}",
                caption(loaded, played),
                text_board::draw(&game)
            ))?;
            let answer = match &mut self.prompt {
                Some(prompt) => prompt.ask(QUESTION)?,
                None => Some(String::new()),
            };
            wanted = match answer.as_deref().map_or("quit", str::trim) {
                "" => played + 1,
                "back" | "b" => played.saturating_sub(1),
                "next" | "n" => break,
                "quit" | "q" => return Ok(false),
                other => other.parse().unwrap_or(played).min(plies.len()),
            };
        }
        self.out.text(format_args!(
            "\nEnd of record {}: {}\n",
            loaded.number,
            result_text(loaded)
        ))?;
        Ok(true)
    }
}

/// The last of `played` moves, with its notes.
fn caption(loaded: &Loaded, played: usize) -> String {
    let record = &loaded.record;
    let (mut caption, notes) = match record.plies[..played].last() {
        Some(ply) => (
            format!("Ply {played} of {}: {}", record.plies.len(), style::good(&ply.text)),
            &ply.notes,
        ),
        None => ("Start".to_owned(), &record.notes),
    };
    for note in notes {
        match note {
            Note::Variation(line) => caption += &style::faint(format_args!(" ({line})")),
            Note::Mark(text) | Note::Comment(text) => caption.extend([" ", text]),
            _ => {}
        }
    }
    caption
}
