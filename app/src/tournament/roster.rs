//! Who takes part, and who is left out.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use plywise_dynamic::AnyGame;
use plywise_dynamic::agent::AgentSpec;
use plywise_dynamic::arena::Entrant;

use super::settings::{Checksums, Settings};
use crate::bot;
use crate::files::checksum;
use crate::intake::{HandIn, Intake, Main, Platform, Student, Wanted};
use crate::process::Program;

/// Ratings take a time that grows with the cube of this.
const MAX_ENTRANTS: usize = 500;

pub struct Roster {
    /// In the order of their names.
    pub members: Vec<Member>,
    pub left_out: Vec<LeftOut>,
    /// The limit for a move.
    time: Option<Duration>,
    /// Holds the bots' scratch copies.
    intake: Option<Intake>,
}

pub struct Member {
    pub entrant: Entrant<'static>,
    /// Of its files, if it has any.
    pub checksum: Option<String>,
    pub students: Vec<Student>,
    /// Which of several files was taken.
    pub note: Option<String>,
    /// Whether `--agent` named it.
    pub is_agent: bool,
}

pub struct LeftOut {
    pub name: String,
    pub students: Vec<Student>,
    pub reason: String,
    /// Whether it is somebody's hand-in, and not just something that lies beside the bots.
    is_hand_in: bool,
}

/// Where the bots come from, and how they are run.
pub struct Bots<'a> {
    pub download: &'a Path,
    pub wanted: Wanted<'a>,
    pub wrapper: Option<Program>,
    pub no_engine: bool,
    /// The settings of the run that this one resumes.
    pub stored: Option<&'a Settings>,
    pub is_update: bool,
}

impl Roster {
    pub fn new(time: Option<Duration>) -> Self {
        Self { members: Vec::new(), left_out: Vec::new(), time, intake: None }
    }

    /// The place of the member with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.search(name).ok()
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.members.binary_search_by(|member| member.entrant.name.as_str().cmp(name))
    }

    pub fn checksums(&self) -> Checksums {
        self.members.iter().map(|it| (it.entrant.name.clone(), it.checksum.clone())).collect()
    }

    /// Where the bots were downloaded from.
    pub fn platform(&self) -> Platform {
        self.intake.as_ref().map_or(Platform::Plain, |intake| intake.platform)
    }

    /// Those who get a row though they do not play.
    pub fn absent_students(&self) -> impl Iterator<Item = &LeftOut> {
        self.left_out.iter().filter(|it| it.is_hand_in)
    }

    pub fn add_agent(&mut self, game: &AnyGame, spec: &AgentSpec) -> Result<()> {
        let (program, mut files) = (bot::program_of(spec)?, spec.files());
        files.extend(program.iter().flat_map(Program::arguments).filter(|it| it.is_file()));
        let sums = files.into_iter().map(checksum::of_file).collect::<Result<Vec<_>>>()?;
        self.add(Member {
            entrant: Entrant::from_spec(game, spec, self.time)?,
            checksum: (!sums.is_empty()).then(|| sums.join(" ")),
            students: Vec::new(),
            note: None,
            is_agent: true,
        })
    }

    pub fn add_bots(&mut self, bots: &Bots) -> Result<()> {
        let mut loose = bots.files_of_format_1();
        let except = [bots.wanted.except, &loose].concat();
        let mut intake = Intake::read(bots.download, Wanted { except: &except, ..bots.wanted })?;
        let mut hand_ins = std::mem::take(&mut intake.hand_ins);
        let is_plain = intake.platform == Platform::Plain;
        self.intake = Some(intake);

        // A leading underscore marks a module that the bots share.
        hand_ins.retain(|it| !it.origin.as_deref().is_some_and(|path| stem(path).starts_with('_')));
        let is_loose = |it: &mut HandIn| {
            it.main.as_ref().is_ok_and(|main| Some(&main.file) == it.origin.as_ref())
        };
        loose.extend(hand_ins.extract_if(.., is_loose).filter_map(|it| it.origin));
        for file in &loose {
            self.add_bot(bots, &stem(file), &[], &Main::in_place(file)?)?;
        }

        let taken: HashSet<_> = loose.iter().map(|file| stem(file)).collect();
        let is_closed = !bots.is_update && bots.stored.is_some_and(Settings::is_of_format_1);
        for HandIn { name, students, origin, main } in hand_ins {
            let is_beside_bots = origin.is_some() && !loose.is_empty();
            let reason = match main {
                Err(reason) => reason,
                Ok(_) if origin.is_some_and(|path| taken.contains(&stem(&path))) => {
                    "another bot has this name".to_owned()
                }
                Ok(main) if is_plain && is_beside_bots && !main.is_likely => {
                    "nothing in it seems to be a bot".to_owned()
                }
                Ok(_) if is_closed => "it is not in this tournament; --update admits it".to_owned(),
                Ok(main) => match self.add_bot(bots, &name, &students, &main)? {
                    Some(reason) => reason,
                    None => continue,
                },
            };
            let is_hand_in = !is_beside_bots && !is_closed;
            self.left_out.push(LeftOut { name, students, reason, is_hand_in });
        }
        Ok(())
    }

    /// Returns the reason if the bot is unfit to run.
    fn add_bot(
        &mut self,
        bots: &Bots,
        name: &str,
        students: &[Student],
        main: &Main,
    ) -> Result<Option<String>> {
        let program = match bots.wanted.function {
            Some(function) => main.placed(bot::function(&main.file, function)?),
            None => match main.program() {
                Ok(program) => program,
                Err(error) => return Ok(Some(format!("{error:#}"))),
            },
        };
        let program = program.with_flag(bots.no_engine.then_some(bot::NO_ENGINE));
        let program = bots.wrapper.as_ref().map_or(program.clone(), |it| program.inside(it));
        self.add(Member {
            entrant: bot::entrant(name, program, self.time)?,
            checksum: Some(main.checksum.clone()),
            students: students.to_vec(),
            note: main.note.clone(),
            is_agent: false,
        })?;
        Ok(None)
    }

    fn add(&mut self, member: Member) -> Result<()> {
        let name = &member.entrant.name;
        let (Ok(place) | Err(place)) = self.search(name);
        ensure!(
            self.find(name).is_none(),
            "two entrants are named {name}; rename one, or leave it out"
        );
        ensure!(self.members.len() < MAX_ENTRANTS, "expected at most {MAX_ENTRANTS} entrants");
        self.members.insert(place, member);
        Ok(())
    }
}

impl Bots<'_> {
    /// The files that entered a tournament of format 1. They keep the names that they had there.
    fn files_of_format_1(&self) -> Vec<PathBuf> {
        let names = self.stored.and_then(|it| it.format_1_entrants.as_ref());
        let has_entered = |file: &PathBuf| {
            let is_notebook = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ipynb"));
            let sum = names.and_then(|names| names.get(&stem(file)));
            sum.is_some_and(Option::is_some) && Program::can_run(file) && !is_notebook
        };
        let listing = fs::read_dir(self.download).into_iter().flatten().flatten();
        listing.map(|entry| entry.path()).filter(has_entered).collect()
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
