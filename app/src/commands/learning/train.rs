use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use plywise::agent::Effort;
use plywise::learn::{Layers, Model, Training, TrainingSettings};
use plywise::{InputError, Stop};
use plywise_dynamic::files::network;
use serde_json::Value;

use super::figures::{Column, Figures};
use super::size::{self, Flag};
use super::{Run, Session, to_row};
use crate::commands::{Context, Status};
use crate::files::is_same_file;

/// Train a network by gradient descent on positions from self-play
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Example: plywise train connect4 --out value.json --plot curve.svg")]
pub struct Train {
    #[command(flatten)]
    session: Session,
    /// What the network sees: raw, features, or raw+features. A sparse layer takes bits, or else
    /// raw [default: all that the game has; raw for a convolution]
    #[arg(long, value_name = "NAME")]
    inputs: Option<String>,
    /// Hidden layers, such as conv3x16,pool,dense32, or none; for the engine, sparse256,dense16
    #[arg(long, value_name = "LIST", default_value_t = TrainingSettings::default().layers)]
    layers: Layers,
    /// Start from this network, with its inputs and layers, and not from random weights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["inputs", "layers"])]
    start: Option<PathBuf>,
    /// Rounds of self-play and gradient descent; a wide or slow game gets fewer [default: 100]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// New positions to play in each epoch; a wide or slow game gets fewer [default: 120000]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// How often each epoch trains on its positions; more pay with a greater --depth
    #[arg(long, value_name = "N", default_value_t = TrainingSettings::default().passes)]
    passes: usize,
    /// Plies that the engine searches, with the network as its evaluator, to label a position
    #[arg(long, value_name = "N", default_value_t = TrainingSettings::default().depth)]
    depth: u32,
    /// Let this agent play and label instead, such as perfect or engine:nodes=500
    #[arg(long, value_name = "A", conflicts_with = "depth")]
    teacher: Option<String>,
    /// The share of all positions that is never trained on
    #[arg(long, value_name = "P", default_value_t = TrainingSettings::default().held_out)]
    held_out: f64,
    /// Also report accuracy on this file's positions, and never train on them. Each line is a
    /// position, then win, draw or loss for the side to move
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// The first epoch's step size; it falls towards zero
    #[arg(long, value_name = "X", default_value_t = TrainingSettings::default().learning_rate)]
    learning_rate: f64,
}

const ACCURACY: &str =
    "Accuracy is how often the network names the winner from a position that it never trained on.";

impl Train {
    pub fn run(self, context: &Context) -> Result<Status> {
        let mut settings = TrainingSettings::default();
        (settings.inputs, settings.layers) = (self.inputs, self.layers);
        let start = self.start.as_deref().map(network::read).transpose()?;
        if let Some(model) = &start {
            settings.inputs = Some(model.inputs().to_owned());
            settings.layers = model.network().layers();
        }
        (settings.depth, settings.held_out) = (self.depth, self.held_out);
        (settings.passes, settings.learning_rate) = (self.passes, self.learning_rate);
        (settings.seed, settings.threads) = (context.seed, self.session.threads.map(usize::from));
        let game = context.catalog.create(&self.session.game)?;
        let flags = [
            Flag { name: "epochs", given: self.epochs, usual: settings.epochs },
            Flag { name: "positions", given: self.positions, usual: settings.positions },
        ];
        let [epochs, positions] =
            size::choose(&self.session, flags, || game.training_size(&settings));
        (settings.epochs, settings.positions) = (epochs, positions);
        let teacher = self.teacher.as_deref().map(|name| game.resolve(name)).transpose()?;
        if let Some(teacher) = &teacher {
            ensure!(
                teacher.has_limit() || teacher.agent().effort == Effort::Unlimited,
                "the teacher '{teacher}' would take a second for every position; give it a limit, \
                 such as nodes=500"
            );
        }
        for output in
            [&self.session.out].into_iter().chain(&self.session.csv).chain(&self.session.plot)
        {
            for (flag, input) in [("test", &self.test), ("start", &self.start)] {
                ensure!(
                    !input.as_ref().is_some_and(|input| is_same_file(input, output)),
                    "{} is the --{flag} file; name another for output",
                    output.display()
                );
            }
        }
        let mut training = game.training(settings, teacher.as_ref(), self.test.as_deref())?;
        if let Some((model, path)) = start.zip(self.start) {
            training =
                training.starting_from(&model).with_context(|| network::cannot_use(&path))?;
        }
        let mut columns = vec![
            Column::number("loss", "loss"),
            Column::number("held_out_loss", "held-out loss"),
            Column::share("held_out_accuracy", "held-out accuracy"),
        ];
        columns.extend(self.test.map(|_| Column::share("test_accuracy", "test accuracy")));
        columns.push(Column::share("versus_random", "v random"));
        columns.push(Column::share("versus_rival", &format!("v {}", training.rival_name())));
        let games = training.measured_games();
        let footnote = format!(
            "{ACCURACY}\nEach score is from {games} games with no search, from both seats."
        );
        let figures = Figures { step: "epoch", measure: "cross-entropy", columns, footnote };
        self.session.drive(context, &mut training, epochs, &figures)
    }
}

impl Run for Training {
    fn step(&mut self, stop: &Stop) -> Result<Option<Value>> {
        Ok(Training::step(self, stop)?.as_ref().map(to_row))
    }

    fn history(&self) -> Vec<Value> {
        Training::history(self).iter().map(to_row).collect()
    }

    fn model(&self) -> Model {
        Training::model(self).clone()
    }

    fn checkpoint(&self) -> String {
        Training::checkpoint(self)
    }

    fn resume(&mut self, checkpoint: &str) -> Result<(), InputError> {
        Training::resume(self, checkpoint)
    }
}
