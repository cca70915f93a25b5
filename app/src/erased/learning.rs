use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use plywise::learn::{
    Evolution, EvolutionSettings, NetPlayer, SelfPlay, Training, TrainingSettings,
};
use plywise::search::SearchError;
use plywise::{Game, InputError, Verdict};

use super::Typed;
use crate::agent::AgentSpec;
use crate::files::{network, text};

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
            let game = Typed { definition: self.definition.clone(), state: self.state.clone() };
            self_play =
                self_play.with_teacher(&spec.to_string(), self.limits(&spec), move |seed| {
                    game.searcher(&spec, seed)
                        .map_err(|error| SearchError::Other(format!("{error:#}")))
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

impl<G: Game> Typed<G> {
    /// The network in the file at `path`, which must be for this game.
    pub fn network(&self, path: &Path) -> Result<NetPlayer<G>> {
        network::read(path)?.player(&self.definition).with_context(|| network::cannot_use(path))
    }

    /// The file that `eval=` names, unless it names one of the game's evaluators, or seems meant to.
    pub fn network_path<'a>(&self, eval: &'a str) -> Option<&'a Path> {
        let path = Path::new(eval);
        let is_file = eval.contains(['.', '/', '\\']) || path.is_file();
        (is_file && self.definition.evaluator(eval).is_err()).then_some(path)
    }

    /// About how many times as long a node takes with the evaluator `eval` as with a usual one.
    pub fn slowness(&self, eval: &str) -> f64 {
        let model = self.network_path(eval).and_then(|path| network::read(path).ok());
        model.map_or(1.0, |model| 2.0 + model.network().multiplications() as f64 / 4000.0)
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
