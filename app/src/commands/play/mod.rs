mod prompt;

use anyhow::{Context as _, Result};
use plywise::{Player, Random, Stop};
use serde_json::json;

use self::prompt::Prompt;
use super::search::summary;
use super::setup::Setup;
use super::{Context, Status};
use crate::AnyGame;
use crate::agent::{self, AgentSpec, AnyAgent, Kind};
use crate::terminal::{Output, board, progress, style, warn};

const COMMANDS: &str = "Type a move, or: moves, hint, undo, board, rules, help, quit.";

/// Play a game in the terminal, or watch two agents play
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nExample: plywise play muehle --second alphabeta:depth=4", agent::HELP))]
pub struct Play {
    #[command(flatten)]
    setup: Setup,
    /// Who plays the side that starts the game
    #[arg(long, value_name = "A", default_value = "human")]
    first: AgentSpec,
    /// Who plays the other side
    #[arg(long, value_name = "A", default_value = "engine")]
    second: AgentSpec,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<Status> {
        let game = self.setup.game(context)?;
        let seat = |spec: &AgentSpec, player: Player| {
            let seed = Random::stream(context.seed, player.index() as u64).bits();
            (spec.kind != Kind::Human).then(|| game.agent(spec, seed)).transpose()
        };
        let agents = [seat(&self.first, Player::First)?, seat(&self.second, Player::Second)?];
        let first_ply = game.history().len();
        Sitting { game, agents, first_ply, prompt: Prompt::new(), out: &context.out }.play()?;
        Ok(Status::Done)
    }
}

/// One game at the terminal.
struct Sitting<'a> {
    game: AnyGame,
    /// `None` for a human.
    agents: [Option<Box<dyn AnyAgent>>; 2],
    /// The length of the history when play began.
    first_ply: usize,
    prompt: Prompt,
    out: &'a Output,
}

#[derive(PartialEq)]
enum Next {
    GoOn,
    Quit,
}

impl Sitting<'_> {
    fn play(&mut self) -> Result<()> {
        if self.agents.iter().any(Option::is_none) {
            self.out.text(format_args!("{}. {COMMANDS}", self.game.title()))?;
        }
        loop {
            self.draw()?;
            let next = match self.game.outcome() {
                Some(_) => Next::Quit,
                None if self.is_humans_turn() => self.human_turn()?,
                None => self.agent_turn()?,
            };
            if next == Next::Quit {
                let outcome = self.game.outcome().map(|outcome| outcome.to_string());
                let (position, moves) = (self.game.position(), self.game.history());
                return Ok(self
                    .out
                    .json(&json!({"position": position, "moves": moves, "outcome": outcome}))?);
            }
        }
    }

    fn draw(&self) -> Result<()> {
        Ok(self.out.text(format_args!("\n{}", board::draw(&self.game)))?)
    }

    fn is_humans_turn(&self) -> bool {
        self.agents[self.game.to_move().index()].is_none()
    }

    fn agent_turn(&mut self) -> Result<Next> {
        let mover = self.game.to_move();
        let agent = self.agents[mover.index()].as_deref_mut().context("the seat is a human's")?;
        let report = think(agent, &self.game)?;
        self.game.play(&report.best_move().context("the agent gave no move")?)?;
        self.out.text(format_args!(
            "{} plays {}",
            self.game.player_name(mover),
            summary(&report)
        ))?;
        Ok(Next::GoOn)
    }

    /// Asks until the position changes or the human leaves.
    fn human_turn(&mut self) -> Result<Next> {
        let question = format!("{}> ", self.game.player_name(self.game.to_move()));
        while let Some(line) = self.prompt.ask(&question)? {
            // Moves come first, since a game may have one that is called "pass" or "undo".
            let Err(refusal) = self.game.play(&line) else { return Ok(Next::GoOn) };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => break,
                "undo" | "u" if self.undo() => return Ok(Next::GoOn),
                "undo" | "u" => self.out.text("There is no move of yours to take back.")?,
                "moves" | "legal" | "m" => self.out.text(self.game.legal_moves().join(" "))?,
                "hint" | "h" => self.hint()?,
                "board" | "b" => self.draw()?,
                "rules" => self.out.text(self.game.description())?,
                "help" | "?" => self.out.text(COMMANDS)?,
                _ if self.out.is_json() => warn(refusal),
                _ => self.out.text(format_args!("{} {refusal}", style::warning("Try again:")))?,
            }
        }
        Ok(Next::Quit)
    }

    /// Goes back to the last turn of a human, if there was one.
    fn undo(&mut self) -> bool {
        let mut earlier = self.game.clone();
        for _ in self.first_ply..self.game.history().len() {
            earlier.undo();
            if self.agents[earlier.to_move().index()].is_none() {
                self.game = earlier;
                return true;
            }
        }
        false
    }

    fn hint(&self) -> Result<()> {
        let hint = self
            .game
            .agent(&"engine".parse()?, 0)
            .and_then(|mut engine| think(&mut *engine, &self.game));
        Ok(match hint {
            Ok(report) => self.out.text(format_args!("Hint: {}", summary(&report))),
            Err(error) => self.out.text(format_args!("No hint: {error}")),
        }?)
    }
}

fn think(agent: &mut dyn AnyAgent, game: &AnyGame) -> Result<plywise::Report<String>> {
    let spinner = progress::spinner();
    agent.analyse(game, &Stop::new(), &mut |so_far| spinner.set_message(summary(so_far)))
}
