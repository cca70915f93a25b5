//! A network as it is saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::{CellInputs, Cells};
use super::document::Format;
use super::guide::Policy;
use super::inputs::SharedInputs;
use super::packed::Numbers;
use super::view_inputs::{Encoding, start_board};
use super::{Layers, NetPlayer, Network, Shape};
use crate::{Definition, Game, InputError};

const FORMAT: Format = Format { name: "plywise-network" };

/// A network together with the names of the game and the inputs that it was made for.
///
/// ```
/// use plywise::learn::Model;
/// use plywise::{Limits, Searcher};
/// use plywise_games::connect4::Connect4;
///
/// let definition = Connect4::new().definition();
/// let text = Model::new(&definition, "features", &"dense8".parse()?)?.to_json();
/// let mut player = Model::from_json(&text)?.player(&definition)?;
/// assert!(player.search(&definition.start(), &Limits::none())?.best_move().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    game: String,
    board: Option<[u32; 2]>,
    inputs: String,
    /// How it sees the game's view, unless it has no need to or is of format 1.
    view: Option<Encoding>,
    /// How its inputs become cells and windows, if its first layer is one of windows.
    cells: Option<Cells>,
    policy: Option<Arc<Policy>>,
    network: Network,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    game: String,
    board: Option<[u32; 2]>,
    inputs: String,
    shape: Shape,
    layers: Layers,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    policy: Option<Policy>,
    weights: Numbers,
}

impl Model {
    /// A model that reads the game's inputs called `inputs`. Its weights are all zero.
    pub fn new<G: Game>(
        definition: &Definition<G>,
        inputs: &str,
        layers: &Layers,
    ) -> Result<Self, InputError> {
        let view = definition.encoding_for(inputs, layers.needs_board());
        let (game, grid) = (definition.game(), definition.encoded_inputs(inputs, view.as_ref())?);
        let cells = layers.windows.map(|(length, _)| Cells::survey(game, &*grid, length));
        Ok(Self {
            game: definition.name().to_owned(),
            board: board_size(definition),
            inputs: inputs.to_lowercase(),
            network: blank(grid.shape(game), layers, cells.as_ref(), None)?,
            view,
            cells,
            policy: None,
        })
    }

    /// The same model with a policy, and all weights zero.
    pub(super) fn with_policy(self, policy: Policy) -> Result<Self, InputError> {
        let network = self.network.with_policy(policy.outputs())?;
        Ok(Self { network, policy: Some(Arc::new(policy)), ..self })
    }

    /// The same game and inputs with another network.
    #[must_use]
    pub fn with_network(&self, network: Network) -> Self {
        let Self { game, board, inputs, view, cells, policy, .. } = self;
        let (game, inputs, view) = (game.clone(), inputs.clone(), view.clone());
        let policy = policy.clone().filter(|policy| policy.outputs() == network.policy_outputs());
        let cells = cells.clone().filter(|_| network.table().is_some());
        Self { game, board: *board, inputs, view, cells, policy, network }
    }

    /// Whether it needs version 3 of its files, which packs the weights.
    pub(super) fn is_packed(&self) -> bool {
        self.cells.is_some() || self.policy.is_some() || self.network.layers().is_sparse
    }

    /// The shape of the game's inputs that it reads.
    pub fn shape(&self) -> Shape {
        self.cells.as_ref().map_or(self.network.shape(), |cells| cells.shape)
    }

    pub(super) fn policy(&self) -> Option<Arc<Policy>> {
        self.policy.clone()
    }

    pub(super) fn network_mut(&mut self) -> &mut Network {
        &mut self.network
    }

    /// What its inputs and outputs mean.
    pub(super) fn description(&self) -> serde_json::Value {
        let (view, policy) = (&self.view, self.policy.as_deref());
        serde_json::json!({ "view": view, "cells": self.cells, "policy": policy })
    }

    pub(super) fn view(&self) -> Option<&Encoding> {
        self.view.as_ref()
    }

    /// The blank model of a stored run, which sees the game as its `view` says. `shape_of` gives
    /// the shape of a model's inputs.
    pub(super) fn blank_with_view(
        &self,
        view: Option<Encoding>,
        shape_of: &dyn Fn(&Self) -> Result<Shape, InputError>,
    ) -> Result<Self, InputError> {
        let model = Self { view, ..self.clone() };
        let (shape, layers) = (shape_of(&model)?, self.network.layers());
        Ok(model.with_network(blank(shape, &layers, self.cells.as_ref(), self.policy.as_deref())?))
    }

    /// The game's inputs as its network takes them.
    pub(super) fn inputs_in<G: Game>(
        &self,
        definition: &Definition<G>,
    ) -> Result<SharedInputs<G>, InputError> {
        let grid = definition.encoded_inputs(&self.inputs, self.view())?;
        let Some(cells) = &self.cells else { return Ok(grid) };
        expect_shape(cells.shape, definition.name(), grid.shape(definition.game()))?;
        Ok(Arc::new(CellInputs::new(grid, cells)))
    }

    /// Reads a network file. The error says what is wrong with "it", so name the file first.
    pub fn from_json(text: &str) -> Result<Self, InputError> {
        let (stored, view) = FORMAT.read(text)?;
        let Stored { game, board, inputs, shape, layers, cells, policy, weights } = stored;
        let network = blank(shape, &layers, cells.as_ref(), policy.as_ref())?;
        let network = network.with_weights(weights.numbers)?;
        Ok(Self { game, board, inputs, view, cells, policy: policy.map(Arc::new), network })
    }

    /// The text of a network file.
    pub fn to_json(&self) -> String {
        let Self { game, board, inputs, cells, policy, network, .. } = self.clone();
        let (shape, layers) = (self.shape(), network.layers());
        let policy = policy.as_deref().cloned();
        let weights = Numbers { numbers: network.weights().to_vec(), is_packed: self.is_packed() };
        FORMAT.write(&Stored { game, board, inputs, shape, layers, cells, policy, weights }, self)
    }

    /// The name of the game, with its options.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The name of the inputs.
    pub fn inputs(&self) -> &str {
        &self.inputs
    }

    /// The network.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The model as an evaluator and an agent. The game's options may differ from those that it
    /// learnt under, as long as the board and the inputs are the same.
    pub fn player<G: Game>(&self, definition: &Definition<G>) -> Result<NetPlayer<G>, InputError> {
        self.expect_game(definition.name(), board_size(definition))?;
        let inputs = self.inputs_in(definition)?;
        expect_shape(self.network.shape(), definition.name(), inputs.shape(definition.game()))?;
        Ok(NetPlayer::new(inputs, self.network.clone(), self.policy()))
    }

    fn expect_game(&self, game: &str, board: Option<[u32; 2]>) -> Result<(), InputError> {
        let is_same_family = self.game.split(':').next() == game.split(':').next();
        if self.game == game || is_same_family && self.board == board {
            return Ok(());
        }
        let own = InputError::quote(&self.game);
        Err(InputError::new(format!("it is a network for {own}, not for '{game}'")))
    }
}

/// A network of zeros for a game's inputs of `shape`.
fn blank(
    shape: Shape,
    layers: &Layers,
    cells: Option<&Cells>,
    policy: Option<&Policy>,
) -> Result<Network, InputError> {
    policy.map(Policy::check).transpose()?;
    let table = cells.map(Cells::table).transpose()?.map(Arc::new);
    let shape = table.as_ref().map_or(shape, |table| Shape::flat(table.inputs()));
    Network::with_parts(shape, layers, table, policy.map_or(0, Policy::outputs))
}

fn expect_shape(own: Shape, game: &str, shape: Shape) -> Result<(), InputError> {
    if own == shape {
        return Ok(());
    }
    Err(InputError::new(format!("it takes {own} inputs, but {game} gives {shape}")))
}

fn board_size<G: Game>(definition: &Definition<G>) -> Option<[u32; 2]> {
    start_board(definition).map(|board| [board.rows, board.columns])
}
