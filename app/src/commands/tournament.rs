use std::path::PathBuf;

use anyhow::{Result, ensure};
use plywise::arena::Match;
use plywise_dynamic::agent::AgentSpec;
use plywise_dynamic::arena::Reason;
use plywise_dynamic::{AnyGame, figures};

use super::pairing::{MAX_GAMES, Pairing};
use super::{Context, Status};
use crate::files::checksum;
use crate::intake::Wanted;
use crate::interrupt;
use crate::process::Program;
use crate::terminal::{Table, progress, warn};
use crate::tournament::{
    self, Bots, Journal, Ledger, Roster, Schedule, Settings, Shard, Standings, write_reports,
};

const AFTER_HELP: &str =
    "Bots run with your rights; see --wrap. The same command resumes a tournament.

Examples:
  plywise tournament connect4 --bots submissions --agent random --games 4 --time 1s --out results
  plywise tournament connect4 --bots download.zip --function choose --gauntlet \\
    --agent random --agent alphabeta:depth=4 --games 10 --time 1s --out marks";

/// Play a round robin or a gauntlet between a class's bots and any agents
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Tournament {
    /// The game, as NAME[:option=value,...]; the games command lists them
    game: String,
    /// Enter the bots in this folder or zip, such as a download from Moodle, Canvas or Gradescope
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    /// Each bot is the Python function of this name, from a game to a move
    #[arg(long, value_name = "NAME", requires = "bots")]
    function: Option<String>,
    /// Where a student has several programs, take the one so named, such as "bot*.py"; repeat for several
    #[arg(long, value_name = "PATTERN", requires = "bots")]
    main: Vec<String>,
    /// Enter this agent; repeat for several
    #[arg(long = "agent", value_name = "A")]
    agents: Vec<String>,
    /// A bot that calls plywise's own searches forfeits
    #[arg(long, requires = "bots")]
    no_engine: bool,
    /// Each bot plays only the agents
    #[arg(long, requires = "bots", requires = "agents")]
    gauntlet: bool,
    /// Admit new and changed bots, drop missing ones, and play only the games that this adds
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    pairing: Pairing,
    /// Keep the games, a gradebook and a web page in this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Start each of the folder's bots through this command, such as a sandbox
    #[arg(long, value_name = "\"COMMAND LINE\"", requires = "bots")]
    wrap: Option<String>,
    /// Play only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play nothing; add the games of these other folders, if any, and report
    #[arg(long, value_name = "DIR", num_args = 0.., conflicts_with = "shard")]
    merge: Option<Vec<PathBuf>>,
}

impl Tournament {
    pub fn run(self, context: &Context) -> Result<Status> {
        let tournament = self.prepare(context)?;
        if self.update {
            for change in tournament.settings.update(&self.out)? {
                context.out.text(format_args!("Updated: {change}."))?;
            }
        }
        tournament.settings.claim(&self.out)?;
        let mut journal = Journal::open(&self.out, self.shard.unwrap_or(Shard::WHOLE))?;
        match &self.merge {
            Some(others) => others.iter().try_for_each(|it| tournament.merge(it, &mut journal))?,
            None => self.play(context, &tournament, &mut journal)?,
        }
        let ledger = tournament.ledger()?;
        let standings = Standings::new(&tournament, &ledger)?;
        // A shard that ends early must not overwrite the reports of the last one.
        let has_reports = self.shard.is_none() || standings.is_complete();
        if has_reports {
            write_reports(&tournament, &ledger, &standings)?;
        }
        self.print(context, &tournament.roster, &ledger, &standings)?;
        if has_reports {
            let page = self.out.join(tournament::PAGE);
            context.out.text(format_args!("\nThe full results are in {}", page.display()))?;
        }
        Ok(match standings.is_complete() {
            false if interrupt::handle().is_raised() => Status::Interrupted,
            false if self.merge.is_some() => Status::FoundFault,
            _ => Status::Done,
        })
    }

    fn prepare(&self, context: &Context) -> Result<tournament::Tournament<'_>> {
        let (game, pairing) = (context.catalog.create(&self.game)?, &self.pairing);
        // A new folder for merged games takes its openings from the first of the others.
        let mut folders = [&self.out].into_iter().chain(self.merge.iter().flatten());
        let stored = folders.find_map(|it| Settings::stored_in(it).transpose()).transpose()?;
        let roster = self.roster(&game, stored.as_ref())?;
        let is_random = pairing.openings.is_none();
        let mut settings = Settings {
            game: game.name().to_owned(),
            rules: game.source().map(|it| checksum::of_file(&it.file)).transpose()?,
            games: pairing.games,
            time: pairing.time.map(|time| humantime::format_duration(time).to_string()),
            seed: context.seed,
            opening_plies: is_random.then(|| pairing.opening_plies.unwrap_or(Match::OPENING_PLIES)),
            openings: None,
            max_plies: pairing.max_plies,
            wrap: self.wrap.clone(),
            function: self.function.clone(),
            no_engine: self.no_engine,
            gauntlet: self.gauntlet,
            entrants: roster.checksums(),
            format_1_entrants: stored.and_then(|it| it.format_1_entrants),
        };
        let is_agent: Vec<_> = roster.members.iter().map(|it| it.is_agent).collect();
        let schedule = Schedule::new(&settings, &is_agent);
        let [games, most] = [schedule.len(), MAX_GAMES].map(figures::count);
        ensure!(schedule.len() <= MAX_GAMES, "that makes {games} games; expected at most {most}");
        ensure!(schedule.len() > 0, "a gauntlet needs a bot, and none could be entered");
        let (conditions, checksum) =
            pairing.conditions_and_checksum(&game, schedule.openings_for(), context.seed)?;
        if (conditions.openings.len() as u64) < pairing.games.div_ceil(2) {
            warn(
                "there are too few openings, so games may repeat and ratings look surer than they are",
            );
        }
        settings.openings = checksum;
        Ok(tournament::Tournament { folder: &self.out, settings, roster, schedule, conditions })
    }

    fn agents(&self, game: &AnyGame) -> Result<Vec<AgentSpec>> {
        self.agents.iter().map(|agent| Ok(game.resolve(agent)?)).collect()
    }

    fn roster(&self, game: &AnyGame, stored: Option<&Settings>) -> Result<Roster> {
        let mut roster = Roster::new(self.pairing.time);
        if let Some(download) = &self.bots {
            let wrapper = self.wrap.as_deref().map(Program::parse).transpose()?;
            let wanted = Wanted {
                function: self.function.as_deref(),
                patterns: &self.main,
                is_wrapped: wrapper.is_some(),
                except: std::slice::from_ref(&self.out),
            };
            let (is_update, no_engine) = (self.update, self.no_engine);
            roster.add_bots(&Bots { download, wanted, wrapper, no_engine, stored, is_update })?;
        }
        self.agents(game)?.iter().try_for_each(|spec| roster.add_agent(game, spec))?;
        for it in &roster.left_out {
            warn(format_args!("{} is left out: {}", it.name, it.reason));
        }
        for it in &roster.members {
            it.note.iter().for_each(|note| warn(format_args!("{}: {note}", it.entrant.name)));
        }
        let found = roster.members.len();
        ensure!(
            found >= 2,
            "expected at least two entrants from --bots and --agent; found {found}"
        );
        Ok(roster)
    }

    fn play(
        &self,
        context: &Context,
        tournament: &tournament::Tournament,
        journal: &mut Journal,
    ) -> Result<()> {
        let ledger = tournament.ledger()?;
        let own = self.shard.unwrap_or(Shard::WHOLE).games(&tournament.schedule);
        let open = own.clone().filter(|&number| !ledger.has(number));
        let (all, left) = (own.count() as u64, open.clone().count() as u64);
        if left < all {
            let [done, all] = [all - left, all].map(figures::count);
            context.out.text(format_args!("{done} of {all} games were played earlier.\n"))?;
        }
        let bar = progress::bar(all).with_position(all - left);
        let agents = self.agents(&tournament.conditions.openings[0])?;
        let jobs = self.pairing.jobs(agents.iter().map(AgentSpec::threads).max().unwrap_or(1));
        tournament.play(open, journal, jobs, &interrupt::handle(), &|| bar.inc(1))
    }

    fn print(
        &self,
        context: &Context,
        roster: &Roster,
        ledger: &Ledger,
        standings: &Standings,
    ) -> Result<()> {
        if ledger.damaged > 0 {
            warn(format_args!("{} damaged lines of the results were passed over", ledger.damaged));
        }
        standings.caveats(self.pairing.max_plies).iter().for_each(warn);
        let only_crashed = standings.rows.iter().filter(|row| {
            let crashes = row.forfeits.count(Reason::Crash);
            crashes > 0 && crashes + row.forfeit_wins == row.tally.games()
        });
        if let (None, count @ 2..) = (&self.function, only_crashed.count()) {
            warn(format_args!(
                "{count} bots crashed in every game; if they are Python functions and no programs, \
                 give --function NAME and a new --out folder"
            ));
        }
        standings
            .json_rows(roster.absent_students())
            .iter()
            .try_for_each(|row| context.out.json(row))?;
        Ok(context.out.text(table(standings, roster))?)
    }
}

fn table(standings: &Standings, roster: &Roster) -> Table {
    let titles =
        [">#", "name", ">points", ">games", ">won", ">drawn", ">lost", ">Elo", ">95%", "forfeits"];
    let mut table = Table::new(&titles);
    for row in &standings.rows {
        let rank = if row.is_opponent { String::new() } else { row.rank.to_string() };
        let lead = [rank, row.name.clone(), format!("{:.1}", row.tally.points())];
        let counts = [row.tally.games()].into_iter().chain(row.results()).map(figures::count);
        let margin = format!("±{:.0}", row.elo.high - row.elo.estimate);
        let rest =
            [format!("{:+}", row.elo.estimate.round() as i64), margin, row.forfeits.in_words()];
        table.row(lead.into_iter().chain(counts).chain(rest));
    }
    for absent in roster.absent_students() {
        let mut cells = vec![String::new(); titles.len()];
        (cells[1], cells[titles.len() - 1]) = (absent.name.clone(), "left out".to_owned());
        table.row(cells);
    }
    table
}
