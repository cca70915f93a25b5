use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use plywise::arena::Match;
use plywise_dynamic::agent::AgentSpec;
use plywise_dynamic::arena::{Conditions, Entrant};
use plywise_dynamic::{AnyGame, figures};

use super::pairing::{MAX_GAMES, Pairing};
use super::{Context, Status};
use crate::process::Program;
use crate::terminal::{Table, progress, warn};
use crate::tournament::{
    self, Journal, Ledger, Schedule, Settings, Shard, Standings, roster, write_reports,
};
use crate::{bot, interrupt};

/// Ratings take a time that grows with the cube of this.
const MAX_ENTRANTS: usize = 500;

const AFTER_HELP: &str = "Bots run with your rights; see --wrap. The same command resumes a tournament.

Example: plywise tournament connect4 --bots submissions --agent random --games 4 --time 1s --out results";

/// Play a round robin between a folder of bots and any agents
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Tournament {
    /// The game, as NAME[:option=value,...]; the games command lists them
    game: String,
    /// Enter every .py file and every executable file in this folder
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    /// Enter this agent; repeat for several
    #[arg(long = "agent", value_name = "A")]
    agents: Vec<String>,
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

/// The entrants by name, each with the checksum of its file if it has one.
type Roster = BTreeMap<String, (Entrant<'static>, Option<String>)>;

impl Tournament {
    pub fn run(self, context: &Context) -> Result<Status> {
        let tournament = self.prepare(context)?;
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
        self.print(context, &ledger, &standings)?;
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
        let roster = self.roster(&game)?;
        let schedule = Schedule::new(roster.len(), pairing.games);
        let [games, most] = [schedule.len(), MAX_GAMES].map(figures::count);
        ensure!(schedule.len() <= MAX_GAMES, "that makes {games} games; expected at most {most}");
        let conditions =
            pairing.conditions(&game, schedule.pairings().len() as u64, context.seed)?;
        if (conditions.openings.len() as u64) < pairing.games.div_ceil(2) {
            warn(
                "there are too few openings, so games may repeat and ratings look surer than they are",
            );
        }
        let is_random = pairing.openings.is_none();
        let settings = Settings {
            game: game.name().to_owned(),
            games: pairing.games,
            time: pairing.time.map(|time| humantime::format_duration(time).to_string()),
            seed: context.seed,
            opening_plies: is_random.then(|| pairing.opening_plies.unwrap_or(Match::OPENING_PLIES)),
            openings: (!is_random).then(|| checksum(&conditions)).transpose()?,
            max_plies: pairing.max_plies,
            wrap: self.wrap.clone(),
            entrants: roster.iter().map(|(name, (_, sum))| (name.clone(), sum.clone())).collect(),
        };
        let entrants = roster.into_values().map(|(entrant, _)| entrant).collect();
        Ok(tournament::Tournament { folder: &self.out, settings, entrants, schedule, conditions })
    }

    fn agents(&self, game: &AnyGame) -> Result<Vec<AgentSpec>> {
        self.agents.iter().map(|agent| Ok(game.resolve(agent)?)).collect()
    }

    fn roster(&self, game: &AnyGame) -> Result<Roster> {
        let (mut roster, time) = (Roster::new(), self.pairing.time);
        let mut enter = |entrant: Entrant<'static>, checksum| {
            let name = entrant.name.clone();
            let is_new = roster.insert(name.clone(), (entrant, checksum)).is_none();
            ensure!(is_new, "two entrants are named {name}; rename one, or leave it out");
            ensure!(roster.len() <= MAX_ENTRANTS, "expected at most {MAX_ENTRANTS} entrants");
            Ok(())
        };
        let wrapper = self.wrap.as_deref().map(Program::parse).transpose()?;
        let (bots, others) =
            self.bots.as_deref().map(roster::scan).transpose()?.unwrap_or_default();
        for path in others {
            warn(format_args!("{path:?} is left out: it is no .py file and no executable file"));
        }
        for bot in bots {
            let program = Program::new([bot.path])?;
            let program = wrapper.as_ref().map_or(program.clone(), |it| program.inside(it));
            enter(bot::entrant(&bot.name, program, time)?, Some(bot.checksum))?;
        }
        for spec in &self.agents(game)? {
            let (program, mut files) = (bot::program_of(spec)?, spec.files());
            files.extend(program.iter().flat_map(Program::arguments).filter(|it| it.is_file()));
            let sums = files.into_iter().map(roster::file_checksum).collect::<Result<Vec<_>>>()?;
            enter(
                Entrant::from_spec(game, spec, time)?,
                (!sums.is_empty()).then(|| sums.join(" ")),
            )?;
        }
        let found = roster.len();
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

    fn print(&self, context: &Context, ledger: &Ledger, standings: &Standings) -> Result<()> {
        if ledger.damaged > 0 {
            warn(format_args!("{} damaged lines of the results were passed over", ledger.damaged));
        }
        standings.caveats(self.pairing.max_plies).iter().for_each(warn);
        standings.rows.iter().try_for_each(|row| context.out.json(&row.to_json()))?;
        Ok(context.out.text(table(standings))?)
    }
}

fn checksum(conditions: &Conditions) -> Result<String> {
    let line =
        |game: &AnyGame| format!("{}\t{}\n", game.first_position(), game.history().join(" "));
    Ok(roster::checksum(conditions.openings.iter().map(line).collect::<String>().as_bytes())?)
}

fn table(standings: &Standings) -> Table {
    let titles =
        [">#", "name", ">points", ">games", ">won", ">drawn", ">lost", ">Elo", ">95%", "forfeits"];
    let mut table = Table::new(&titles);
    for row in &standings.rows {
        let lead = [row.rank.to_string(), row.name.clone(), format!("{:.1}", row.tally.points())];
        let counts = [row.tally.games()].into_iter().chain(row.results()).map(figures::count);
        let margin = format!("±{:.0}", row.elo.high - row.elo.estimate);
        let rest =
            [format!("{:+}", row.elo.estimate.round() as i64), margin, row.forfeits.in_words()];
        table.row(lead.into_iter().chain(counts).chain(rest));
    }
    table
}
