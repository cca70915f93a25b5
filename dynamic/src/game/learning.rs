use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use plywise::learn::{Evolution, EvolutionSettings, SelfPlay, Training, TrainingSettings};
use plywise::search::SearchError;
use plywise::{Game, InputError, Verdict};

use super::Typed;
use crate::agent::{self, AgentSpec};
use crate::files::text;

/// Starting runs in which networks learn.
pub trait Learning {
    fn evolution(&self, settings: EvolutionSettings) -> Result<Evolution>;

    /// Training by `teacher`, or else by the engine, with the positions of a `test` file kept out.
    fn training(
        &self,
        settings: TrainingSettings,
        teacher: Option<&AgentSpec>,
        test: Option<&Path>,
    ) -> Result<Training>;
}

impl<G: Game> Learning for Typed<G> {
    fn evolution(&self, settings: EvolutionSettings) -> Result<Evolution> {
        Ok(Evolution::new(&self.definition, settings)?)
    }

    fn training(
        &self,
        settings: TrainingSettings,
        teacher: Option<&AgentSpec>,
        test: Option<&Path>,
    ) -> Result<Training> {
        let mut self_play = SelfPlay::new(&self.definition);
        if let Some(spec) = teacher.cloned() {
            self.searcher(&spec, 0)?;
            let game = self.typed_with_state(self.state.clone());
            let limits = agent::limits(&self.definition, &self.state, &spec);
            self_play = self_play.with_teacher(&spec.to_string(), limits, move |seed| {
                game.searcher(&spec, seed).map_err(|error| SearchError::Other(format!("{error:#}")))
            });
        }
        if let Some(path) = test {
            let mut known = Vec::new();
            read_test_file(path, &mut |position, verdict| {
                known.push((self.definition.read_position(position)?.position().clone(), verdict));
                Ok(())
            })?;
            self_play = self_play.with_test_positions(known);
        }
        Ok(Training::new(self_play, settings)?)
    }
}

/// Shows `add` each line of a file of positions, each followed by its result.
fn read_test_file(
    path: &Path,
    add: &mut dyn FnMut(&str, Verdict) -> Result<(), InputError>,
) -> Result<()> {
    const SEPARATORS: [char; 4] = [' ', ',', ';', '"'];
    let mut count = 0;
    for line in text::lines(path)? {
        let (number, line) = line?;
        let place = || format!("{}, line {number}", path.display());
        let line = line.trim_matches(SEPARATORS);
        let (position, result) = line.rsplit_once(SEPARATORS).unwrap_or(("", line));
        let is_named = |verdict: &Verdict| verdict.to_string().eq_ignore_ascii_case(result);
        match [Verdict::Win, Verdict::Draw, Verdict::Loss].into_iter().find(is_named) {
            Some(verdict) => add(position.trim_matches(SEPARATORS), verdict).with_context(place)?,
            None if count == 0 && result.eq_ignore_ascii_case("result") => continue,
            None => bail!("{}: expected a position, then win, draw or loss", place()),
        }
        count += 1;
    }
    ensure!(count > 0, "{} holds no positions", path.display());
    Ok(())
}
