//! What a program gives the commands: its games, and a way to make more from files.

use std::ffi::OsString;

use anyhow::{Context, Result, bail, ensure};
use clap::ArgMatches;
use plywise::plugin::Family;
use plywise_dynamic::AnyGame;
use plywise_dynamic::catalog::Catalog;
use plywise_dynamic::files::Source;

/// The arguments that name games, in any command.
const GAME_ARGUMENTS: [&str; 2] = ["game", "games"];

/// Makes the game that a file describes, at its start.
pub type LoadGame = fn(&Source) -> Result<AnyGame>;

/// A program that runs the commands.
pub struct Host {
    /// The command line, from the program's name on.
    pub arguments: Vec<OsString>,
    /// The games that it has by name.
    pub families: Vec<Family<AnyGame>>,
    /// `None` if it cannot run Python.
    pub load_game: Option<LoadGame>,
}

/// Adds the games in the files that the command line names. No file is run after this, so a
/// record or a web request can name only these.
pub fn add_files(
    mut catalog: Catalog,
    matches: &ArgMatches,
    load: Option<LoadGame>,
) -> Result<Catalog> {
    let named = game_arguments(matches);
    let mut files: Vec<(&str, AnyGame)> = Vec::new();
    for &text in &named {
        let Some(source) = Source::parse(text) else { continue };
        if files.iter().any(|(earlier, _)| *earlier == text) {
            continue;
        }
        let game = load_one(source, load)?;
        let is_alike = |other: &str| other.eq_ignore_ascii_case(game.name());
        let bundled = named.iter().filter_map(|it| it.split(':').next()).any(is_alike);
        ensure!(
            !bundled && !files.iter().any(|(_, other)| is_alike(other.name())),
            "two of these games are named {}; rename the class in {text}",
            game.name()
        );
        files.push((text, game));
    }
    for (text, game) in files.into_iter().rev() {
        catalog = catalog.with_first(text, game);
    }
    Ok(catalog)
}

fn load_one(source: Source, load: Option<LoadGame>) -> Result<AnyGame> {
    let Some(load) = load else {
        bail!("{source} is a game in Python, which this program cannot run; {}", crate::bot::PIP);
    };
    ensure!(source.file.is_file(), "cannot read {}: there is no such file", source.file.display());
    let mut game = load(&source).with_context(|| format!("cannot load {source}"))?;
    // Bots may run in other folders.
    game.set_source(Source { file: std::path::absolute(&source.file)?, ..source });
    Ok(game)
}

fn game_arguments(matches: &ArgMatches) -> Vec<&str> {
    let values = GAME_ARGUMENTS.iter().filter_map(|id| matches.try_get_raw(id).ok().flatten());
    let own = values.flatten().filter_map(|value| value.to_str());
    own.chain(matches.subcommand().into_iter().flat_map(|(_, it)| game_arguments(it))).collect()
}
