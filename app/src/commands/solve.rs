use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use plywise::solve::Solution;
use plywise::{Limits, MAX_HASH_MB, MAX_THREADS, Score};
use plywise_dynamic::game::SolverOptions;
use plywise_dynamic::{AnyGame, figures, style, text_board};
use serde_json::{Value, json};

use super::setup::Batch;
use super::{Context, Status};
use crate::interrupt;
use crate::terminal::{Table, progress};

/// Prove who wins with best play, and how soon
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
pub struct Solve {
    #[command(flatten)]
    batch: Batch,
    /// Prove the result only, with no distance; this is quicker
    #[arg(long)]
    weak: bool,
    /// Solve every legal move too
    #[arg(long)]
    each: bool,
    /// Threads that share the work
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(MAX_THREADS))]
    threads: usize,
    /// Megabytes to which the table may grow [default: 256]
    #[arg(long, value_name = "MB", value_parser = up_to(MAX_HASH_MB))]
    hash: Option<usize>,
    /// Use the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    endgames: Option<PathBuf>,
}

const AFTER_HELP: &str = "Draws by repetition or move count are ignored. \
Ctrl-C prints the bounds proved so far.

Example: plywise solve connect4 --position 4453 --each";

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

/// All that was proved about one position.
struct Findings {
    position: Solution<String>,
    moves: Option<Vec<Solution<String>>>,
    is_weak: bool,
    /// The plies before a draw by the move limit, which the solver ignores.
    plies_left: Option<u32>,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Status> {
        let rules = self.batch.rules(context)?;
        let options = SolverOptions {
            weak: self.weak,
            threads: self.threads,
            hash: self.hash,
            endgames: self.endgames.clone(),
        };
        let mut solver = rules.solver(&options)?;
        let limits = Limits::none().stop(interrupt::handle());
        let spinner = progress::spinner();
        let show = |subject: &str, so_far: &Solution<String>| {
            if !spinner.is_hidden() {
                let nodes = figures::count(so_far.nodes);
                spinner.set_message(format!("{subject}{so_far} ({nodes} nodes)"));
            }
        };
        self.batch.for_each(context, &rules, |game| {
            if !self.batch.keep_table {
                solver.clear();
            }
            let position = solver.solve(game, &limits, &mut |so_far| show("", so_far))?;
            let mut show_move = |so_far: &Solution<String>| {
                show(&format!("move {}: ", move_text(so_far)), so_far);
            };
            let moves = self.each.then(|| solver.solve_each(game, &limits, &mut show_move));
            let findings = Findings {
                position,
                moves: moves.transpose()?,
                is_weak: self.weak,
                plies_left: game.plies_before_draw(),
            };
            if context.out.is_json() {
                context.out.json(&findings.json())?;
            } else if self.batch.positions.is_some() {
                context.out.text(findings.on_one_line(game))?;
            } else {
                context.out.text(findings.in_full(game))?;
            }
            Ok(if limits.stop.is_raised() { Status::Interrupted } else { Status::Done })
        })
    }
}

impl Findings {
    fn moves(&self) -> &[Solution<String>] {
        self.moves.as_deref().unwrap_or_default()
    }

    /// The nodes and the time, all moves included.
    fn cost(&self) -> (u64, Duration) {
        let all = || self.moves().iter().chain([&self.position]);
        (all().map(|one| one.nodes).sum(), all().map(|one| one.elapsed).sum())
    }

    fn is_complete(&self, solution: &Solution<String>) -> bool {
        if self.is_weak { solution.result().is_some() } else { solution.score().is_some() }
    }

    /// A caveat for a result that takes longer than the move limit allows.
    fn limit_note(&self, solution: &Solution<String>) -> Option<&'static str> {
        match solution.score()? {
            Score::Win(plies) if plies > self.plies_left? => Some("won without the move limit"),
            Score::Loss(plies) if plies > self.plies_left? => Some("lost without the move limit"),
            _ => None,
        }
    }

    fn json(&self) -> Value {
        let (mut row, (nodes, elapsed)) = (self.json_of(&self.position), self.cost());
        row["nodes"] = nodes.into();
        row["seconds"] = elapsed.as_secs_f64().into();
        if let Some(moves) = &self.moves {
            row["moves"] = moves.iter().map(|one| self.json_of(one)).collect();
        }
        row
    }

    fn json_of(&self, solution: &Solution<String>) -> Value {
        let number = |score: Score| figures::json_number(score.to_number());
        let score = solution.score().filter(|_| !self.is_weak);
        let mut row = json!({
            "result": solution.result(),
            "plies": score.and_then(Score::plies),
            "move": solution.best_move(),
            "score": score.map(number),
        });
        if let Some(note) = self.limit_note(solution) {
            row["note"] = note.into();
        }
        if !self.is_complete(solution) {
            row["at_least"] = number(solution.lower());
            row["at_most"] = number(solution.upper());
            row["proved"] = solution.to_string().into();
        }
        row
    }

    fn result_text(&self, solution: &Solution<String>) -> String {
        let text = match solution.result() {
            Some(result) if self.is_weak => result.to_string(),
            _ => solution.to_string(),
        };
        self.limit_note(solution).map_or(text.clone(), |note| format!("{text} ({note})"))
    }

    fn on_one_line(&self, game: &AnyGame) -> String {
        let (best, result) = (move_text(&self.position), self.result_text(&self.position));
        let nodes = figures::count(self.cost().0);
        let moves = self.moves().iter();
        let moves = moves.map(|one| format!("; {}: {}", move_text(one), self.result_text(one)));
        format!("{}: {best} ({result}, {nodes} nodes){}", game.position(), String::from_iter(moves))
    }

    fn in_full(&self, game: &AnyGame) -> String {
        let Some(best) = &self.position.best_move() else { return text_board::draw(game) };
        let (nodes, elapsed) = self.cost();
        let (result, mover) = (self.result_text(&self.position), game.player_name(game.to_move()));
        let (label, subject) = if self.is_complete(&self.position) {
            ("Best move", "Result")
        } else {
            ("Try", "Stopped")
        };
        let facts = [
            (subject, format!("{} for {mover}", style::strong(result))),
            (label, style::good(best)),
            ("Nodes", figures::count(nodes)),
            ("Time", format!("{} ({})", figures::time(elapsed), figures::rate(nodes, elapsed))),
        ];
        let facts = facts.map(|(label, value)| format!("{label:<11}{value}")).join("\n");
        let mut text = format!("{}\n\n{facts}", text_board::draw(game));
        if !self.moves().is_empty() {
            let mut table = Table::new(&["move", "result"]);
            for one in self.moves() {
                table.row([move_text(one).to_owned(), self.result_text(one)]);
            }
            text += &format!("\n\n{table}");
        }
        text
    }
}

fn move_text(solution: &Solution<String>) -> String {
    solution.best_move().unwrap_or_else(|| "no move".to_owned())
}
