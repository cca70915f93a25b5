//! Saving a run between epochs. Each epoch plays its own games, so none are stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Adam, Epoch, Training};
use crate::InputError;
use crate::learn::document::{Format, expect_same_run};

const FORMAT: Format = Format { name: "plywise-training" };

#[derive(Serialize, Deserialize)]
struct Stored {
    run: Value,
    history: Vec<Epoch>,
    weights: Vec<f32>,
    adam: Adam,
}

impl Training {
    /// All that is needed to [`resume`](Self::resume) from here, as JSON.
    pub fn checkpoint(&self) -> String {
        let stored = Stored {
            run: self.identity.clone(),
            history: self.history.clone(),
            weights: self.model.network().weights().to_vec(),
            adam: self.adam.clone(),
        };
        FORMAT.write(&stored, &self.model)
    }

    /// Goes on from a checkpoint of a run with the same game and settings, exactly as that run
    /// would have.
    pub fn resume(&mut self, checkpoint: &str) -> Result<(), InputError> {
        let (Stored { mut run, history, weights, adam }, view) = FORMAT.read(checkpoint)?;
        // Earlier files have no such setting.
        run.as_object_mut().map(|settings| settings.entry("passes").or_insert(1.into()));
        expect_same_run(&run, &self.identity)?;
        let blank = self.model.blank_with_view(view, &|it| self.environment.shape_for(it))?;
        let network = blank.network().with_weights(weights)?;
        if !adam.fits(&network) {
            return Err(InputError::new("it is damaged: the optimiser does not fit the network"));
        }
        self.environment.use_inputs_of(&blank)?;
        self.source.use_inputs_of(&blank)?;
        (self.test, self.held_out) = (self.source.test_examples(), Vec::new());
        (self.model, self.adam, self.history) = (blank.with_network(network), adam, history);
        Ok(())
    }
}
