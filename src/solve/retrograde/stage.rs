//! The analysis of one material together with its reverse.
//!
//! First each position is *initialised*. Its exits, the moves that change the material, are looked
//! up in finished tables, and its other moves are counted. Then results are *propagated* to
//! predecessors, in order of distance.
//!
//! Where symmetric positions share a rank, moves forwards and backwards between two ranks differ
//! in number. They agree once each is weighted by how many positions share the rank it starts
//! from, so that is how both are counted.

use std::ops::Range;

use super::cells::{Cell, Cells};
use super::directory::TablebaseDir;
use super::error::{NO_MOVES, Result, RetrogradeError};
use super::state_space::{before_move, terminal_result};
use super::{EndgameIndex, Material};
use crate::game::out_of_line;
use crate::hardware::accelerated;
use crate::{Game, MoveList, Score};

/// One position in this many has the index's contract tested.
const SAMPLE: u64 = 509;

pub struct Stage<'a> {
    /// Each material with its cells. The two are the same if both sides have the same pieces.
    parts: [(Material, Range<u64>); 2],
    pub cells: Cells,
    finished: &'a TablebaseDir,
}

impl<'a> Stage<'a> {
    pub fn new(material: Material, sizes: [u64; 2], finished: &'a TablebaseDir) -> Result<Self> {
        let start = if material == material.reversed() { 0 } else { sizes[0] };
        let end = start.saturating_add(sizes[1]);
        let parts = [(material, 0..sizes[0]), (material.reversed(), start..end)];
        Ok(Self { parts, cells: Cells::unused(end)?, finished })
    }

    pub fn parts(&self) -> &[(Material, Range<u64>)] {
        &self.parts[..if self.parts[0] == self.parts[1] { 1 } else { 2 }]
    }

    pub fn len(&self) -> u64 {
        self.parts[1].1.end
    }

    #[inline(always)]
    fn part(&self, material: Material) -> Option<&Range<u64>> {
        self.parts.iter().find(|(own, _)| *own == material).map(|(_, cells)| cells)
    }

    #[inline(always)]
    fn material_and_rank(&self, at: u64) -> (Material, u64) {
        let (material, cells) = &self.parts[usize::from(at >= self.parts[0].1.end)];
        (*material, at - cells.start)
    }
}

/// All that needs an index, with its type erased once per batch of positions.
pub trait ErasedIndex<G: Game>: Send + Sync {
    fn index(&self) -> &dyn EndgameIndex<G>;
    fn probe(&self, directory: &TablebaseDir, position: &G::Position) -> Option<Score<i32>>;
    fn initialise(&self, game: &G, stage: &Stage, cells: Range<u64>) -> Result<()>;
    /// Updates the predecessors of the `decided` cells.
    fn propagate(&self, game: &G, stage: &Stage, decided: &[u64]) -> Result<()>;
}

pub struct TypedIndex<I>(pub I);

impl<G: Game, I: EndgameIndex<G>> ErasedIndex<G> for TypedIndex<I> {
    fn index(&self) -> &dyn EndgameIndex<G> {
        &self.0
    }

    fn probe(&self, directory: &TablebaseDir, position: &G::Position) -> Option<Score<i32>> {
        accelerated(
            #[inline(always)]
            || look_up(&self.0, directory, self.0.material(position)?, position),
        )
    }

    fn initialise(&self, game: &G, stage: &Stage, cells: Range<u64>) -> Result<()> {
        let work = StageAnalysis { game, index: &self.0, stage };
        accelerated(
            #[inline(always)]
            || {
                for at in cells {
                    work.initialise(at)?;
                }
                Ok(())
            },
        )
    }

    fn propagate(&self, game: &G, stage: &Stage, decided: &[u64]) -> Result<()> {
        let work = StageAnalysis { game, index: &self.0, stage };
        let (mut predecessors, mut places) = (Vec::new(), Vec::new());
        accelerated(
            #[inline(always)]
            || {
                for &at in decided {
                    work.propagate(at, &mut predecessors, &mut places)?;
                }
                Ok(())
            },
        )
    }
}

#[inline(always)]
fn look_up<G: Game>(
    index: &impl EndgameIndex<G>,
    directory: &TablebaseDir,
    material: Material,
    position: &G::Position,
) -> Option<Score<i32>> {
    directory.table(material)?.score(index.rank(material, position))
}

struct StageAnalysis<'a, G, I> {
    game: &'a G,
    index: &'a I,
    stage: &'a Stage<'a>,
}

impl<G: Game, I: EndgameIndex<G>> StageAnalysis<'_, G, I> {
    #[inline(always)]
    fn initialise(&self, at: u64) -> Result<()> {
        let (material, rank) = self.stage.material_and_rank(at);
        let Some((position, weight)) = self.index.position(material, rank) else { return Ok(()) };
        if at.is_multiple_of(SAMPLE) {
            self.test_contract(at, &position)?;
        }
        let cell = match terminal_result(self.game, &position)? {
            Some(score) => Cell::of(score),
            None => match self.scan_moves(&position)? {
                (0, None) => return Err(RetrogradeError::at(&position, NO_MOVES)),
                // A win may yet be shortened by a move that stays in the stage.
                (0, Some(exit)) | (_, Some(exit @ Score::Win(_))) => Cell::of(exit),
                // A drawing exit counts as one more move that never turns out to lose.
                (moves, Some(Score::Value(_))) => Cell::undecided(moves * weight + 1, false),
                (moves, exit) => Cell::undecided(moves * weight, exit.is_some()),
            },
        };
        self.stage.cells.replace(at, Cell::UNUSED, cell.ok_or_else(|| too_large(&position))?);
        Ok(())
    }

    /// How many moves stay in the stage, and the score of the best exit. A win at once ends it.
    #[inline(always)]
    fn scan_moves(&self, position: &G::Position) -> Result<(u32, Option<Score<i32>>)> {
        if self.game.winning_move(position).is_some() {
            return Ok((0, Some(Score::Win(1))));
        }
        let mut moves = MoveList::new();
        self.game.moves(position, &mut moves);
        let (mut staying, mut best) = (0, None);
        for &mv in &moves {
            let child = self.game.play(position, mv);
            let material = self.index.material(&child);
            if material.is_some_and(|material| self.stage.part(material).is_some()) {
                staying += 1;
                continue;
            }
            let score = match (terminal_result(self.game, &child)?, material) {
                (None, Some(material)) => {
                    look_up(self.index, self.stage.finished, material, &child)
                }
                (score, _) => score,
            };
            let Some(score) = score else {
                return Err(RetrogradeError::at(&child, "a move leads to no table built so far"));
            };
            let keeps_turn = self.game.to_move(&child) == self.game.to_move(position);
            let score = Some(before_move(score, keeps_turn));
            best = if score > best { score } else { best };
        }
        Ok((staying, best))
    }

    #[inline(always)]
    fn cell_of(&self, position: &G::Position) -> Option<u64> {
        let material = self.index.material(position)?;
        let cells = self.stage.part(material)?;
        Some(cells.start + self.index.rank(material, position)).filter(|&at| at < cells.end)
    }

    #[inline(always)]
    fn propagate(
        &self,
        at: u64,
        predecessors: &mut Vec<G::Position>,
        places: &mut Vec<u64>,
    ) -> Result<()> {
        let (material, rank) = self.stage.material_and_rank(at);
        let Some((position, weight)) = self.index.position(material, rank) else { return Ok(()) };
        let score = self.stage.cells.get(at).score();
        predecessors.clear();
        places.clear();
        self.index.predecessors(self.game, &position, predecessors);
        // The cells lie far apart, so all are requested before the first is needed.
        for predecessor in predecessors.iter() {
            let Some(place) = self.cell_of(predecessor) else {
                return Err(RetrogradeError::at(predecessor, "a predecessor is outside its table"));
            };
            self.stage.cells.prefetch(place);
            places.push(place);
        }
        for (predecessor, &place) in predecessors.iter().zip(places.iter()) {
            let keeps_turn = self.game.to_move(predecessor) == self.game.to_move(&position);
            self.update_predecessor(predecessor, place, before_move(score, keeps_turn), weight)?;
        }
        Ok(())
    }

    /// Notes that `position`, in cell `at`, has a move with this `score`.
    #[inline(always)]
    fn update_predecessor(
        &self,
        position: &G::Position,
        at: u64,
        score: Score<i32>,
        weight: u32,
    ) -> Result<()> {
        loop {
            let old = self.stage.cells.get(at);
            let new = match score {
                Score::Win(_) if score > old.score() => Cell::of(score),
                _ if old.is_decided() => return Ok(()),
                _ if old.count() > weight => Some(Cell(old.0 - weight as u16)),
                _ if old.count() < weight => {
                    return Err(RetrogradeError::at(
                        position,
                        "more moves are taken back than made",
                    ));
                }
                _ if old.has_losing_exit() => Cell::of(self.slowest_loss(position, score)?),
                _ => Cell::of(score),
            };
            if self.stage.cells.replace(at, old, new.ok_or_else(|| too_large(position))?) {
                return Ok(());
            }
        }
    }

    /// A cell has no room to remember its exits beside its count, so they are looked up again.
    #[inline(never)]
    fn slowest_loss(&self, position: &G::Position, staying: Score<i32>) -> Result<Score<i32>> {
        Ok(self.scan_moves(position)?.1.filter(|&exit| exit > staying).unwrap_or(staying))
    }

    #[cold]
    fn test_contract(&self, at: u64, position: &G::Position) -> Result<()> {
        if self.cell_of(position) != Some(at) {
            return Err(RetrogradeError::at(
                position,
                "the index's rank does not undo its position",
            ));
        }
        if out_of_line::outcome(self.game, position).is_some() {
            return Ok(());
        }
        let mut predecessors = Vec::new();
        for &mv in &out_of_line::moves(self.game, position) {
            let child = out_of_line::play(self.game, position, mv);
            predecessors.clear();
            if self.cell_of(&child).is_some() {
                self.index.predecessors(self.game, &child, &mut predecessors);
                if !predecessors.contains(position) {
                    return Err(RetrogradeError::at(&child, "the index misses a predecessor"));
                }
            }
        }
        Ok(())
    }
}

#[cold]
fn too_large(position: &dyn std::fmt::Debug) -> RetrogradeError {
    let fault = format!("a distance or a count of moves exceeds {}", Cell::MAX_COUNT);
    RetrogradeError::at(position, &fault)
}
