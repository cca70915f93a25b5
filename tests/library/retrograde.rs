//! Games with cycles solved outright, and endgame tables.

use std::fs;
use std::path::Path;

use plywise::eval::Oracle;
use plywise::game::portable_hash;
use plywise::solve::retrograde::{
    EndgameBuilder, EndgameIndex, Endgames, Material, RetrogradeError, StateSpace,
};
use plywise::{Definition, Game, MoveList, Outcome, Player, Score, Stop, Verdict};
use plywise_games::checkers::Checkers;
use plywise_games::muehle::Muehle;
use tempfile::tempdir;

use crate::support::state;

/// A game drawn from a seed. A position is `(pieces, cell)`. Most moves keep the pieces and go to
/// any cell, so play has cycles; some lose a piece. Any player may move twice.
#[derive(Clone, Copy)]
enum Web {
    Random(u64),
    /// Each cell leads to the one before, so each has a distance of its own.
    Corridor,
}

type Spot = (u32, u32);
const CELLS: u32 = 600;
const PIECES: u32 = 3;

impl Web {
    fn dice(&self, purpose: u32, spot: Spot, sides: u32) -> u32 {
        let Web::Random(seed) = self else { return u32::from(purpose == 102 && spot.1 > 0) };
        (portable_hash(&(seed, purpose, spot)) % u64::from(sides)) as u32
    }

    fn spots() -> impl Iterator<Item = Spot> {
        (0..=PIECES).flat_map(|pieces| (0..CELLS).map(move |cell| (pieces, cell)))
    }

    fn children(&self, spot: Spot) -> Vec<Spot> {
        let mut moves = MoveList::new();
        if self.outcome(&spot).is_none() {
            self.moves(&spot, &mut moves);
        }
        moves.iter().map(|&mv| self.play(&spot, mv)).collect()
    }

    /// The definition of a score: best play for more and more plies, until nothing changes.
    fn scores(&self) -> Vec<Score<i32>> {
        let mut scores = vec![Score::Value(0); Self::spots().count()];
        loop {
            let of_move = |spot, child: Spot| {
                let later = match scores[(child.0 * CELLS + child.1) as usize] {
                    Score::Win(plies) => Score::Win(plies + 1),
                    Score::Loss(plies) => Score::Loss(plies + 1),
                    draw => draw,
                };
                if self.to_move(&child) == self.to_move(&spot) { later } else { -later }
            };
            let score = |spot| match self.outcome(&spot) {
                Some(outcome) => [Score::Loss(0), Score::Value(0), Score::Win(0)]
                    [Verdict::of(outcome, self.to_move(&spot)) as usize],
                None => (self.children(spot).into_iter().map(|child| of_move(spot, child)))
                    .fold(Score::MIN, |best, score| if score > best { score } else { best }),
            };
            let next: Vec<_> = Self::spots().map(score).collect();
            if next == scores {
                return scores;
            }
            scores = next;
        }
    }
}

impl Game for Web {
    type Position = Spot;
    type Move = u32;

    fn start(&self) -> Spot {
        (PIECES, 0)
    }
    fn to_move(&self, &spot: &Spot) -> Player {
        Player::BOTH[self.dice(100, spot, 2) as usize]
    }
    fn moves(&self, &spot: &Spot, out: &mut MoveList<u32>) {
        out.extend(0..=self.dice(101, spot, 3));
    }
    fn play(&self, &spot: &Spot, mv: u32) -> Spot {
        let lost = u32::from(self.dice(50 + mv, spot, 5) == 1);
        match self {
            Web::Random(_) => (spot.0.saturating_sub(lost), self.dice(mv, spot, CELLS)),
            Web::Corridor => (spot.0, spot.1 - 1),
        }
    }
    fn outcome(&self, &spot: &Spot) -> Option<Outcome> {
        let endings = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
        (self.dice(102, spot, 12) == 0).then(|| endings[self.dice(103, spot, 5) as usize / 2])
    }
}

struct WebIndex {
    /// Every move as (to, from).
    moves: Vec<(Spot, Spot)>,
}

impl WebIndex {
    fn of(web: Web) -> Self {
        let from = |spot| web.children(spot).into_iter().map(move |child| (child, spot));
        Self { moves: Web::spots().flat_map(from).filter(|(to, from)| to.0 == from.0).collect() }
    }
}

impl EndgameIndex<Web> for WebIndex {
    fn rules(&self, _: &Web) -> String {
        "web".to_owned()
    }
    fn materials(&self) -> Vec<Material> {
        (0..=PIECES).map(|pieces| Material::new([pieces], [pieces])).collect()
    }
    fn size(&self, _: Material) -> u64 {
        CELLS.into()
    }
    fn material(&self, spot: &Spot) -> Option<Material> {
        Some(Material::new([spot.0], [spot.0]))
    }
    fn rank(&self, _: Material, spot: &Spot) -> u64 {
        spot.1.into()
    }
    fn position(&self, material: Material, rank: u64) -> Option<(Spot, u32)> {
        Some(((material.pieces()[0], rank as u32), 1))
    }
    fn predecessors(&self, _: &Web, spot: &Spot, out: &mut Vec<Spot>) {
        out.extend(self.moves.iter().filter(|(to, _)| to == spot).map(|&(_, from)| from));
    }
}

fn build<G: Game>(
    definition: &Definition<G>,
    pieces: u32,
    folder: &Path,
) -> Result<Endgames<G>, RetrogradeError> {
    EndgameBuilder::new(pieces).threads(3).build(definition, folder, |_| {})
}

fn draughts() -> Definition<Checkers> {
    Checkers::new().definition()
}

#[test]
fn both_analyses_meet_the_definition_on_games_with_cycles_and_extra_turns() {
    for web in (0..8).map(Web::Random).chain([Web::Corridor]) {
        let definition = Definition::new("web", web).with_endgame_index(WebIndex::of(web));
        let folder = tempdir().unwrap();
        let tables = build(&definition, 2 * PIECES, folder.path()).unwrap();
        for (spot, score) in Web::spots().zip(web.scores()) {
            assert_eq!(tables.probe(&web, &spot), Some(score), "{spot:?}");
            if spot.1 % 97 == 0 {
                let space = StateSpace::solve(&web, &spot, 8, &Stop::new()).unwrap();
                assert_eq!(space.probe(&web, &spot), Some(score), "{spot:?}");
            }
        }
    }
}

#[test]
fn an_index_that_forgets_predecessors_is_caught() {
    let definition =
        Definition::new("web", Web::Corridor).with_endgame_index(WebIndex { moves: Vec::new() });
    let error = build(&definition, 2, tempdir().unwrap().path()).unwrap_err();
    assert!(error.to_string().contains("misses a predecessor"), "{error}");
}

#[test]
fn muehle_with_three_stones_each_has_the_published_counts() {
    // The counts are those of Gábor Gévay and Gábor Danner.
    let folder = tempdir().unwrap();
    let tables = build(&Muehle::new().definition(), 6, folder.path()).unwrap();
    let [line] = tables.stats()[..] else { panic!("one line") };
    assert_eq!((line.wins, line.draws, line.losses), (140_621, 269, 28_736));
    assert_eq!((line.longest_win, line.longest_loss), (25, 26));
    assert_eq!(checksum(&folder.path().join("3v3.endgame")), 371_858_454);
}

/// Pinned in tests, because files that users have built must keep their meaning.
fn checksum(path: &Path) -> u32 {
    u32::from_le_bytes(*fs::read(path).unwrap().last_chunk().unwrap())
}

/// Every position that follows from `root` has the same score in tables as when solved outright.
fn assert_tables_agree<G: Game>(definition: &Definition<G>, tables: &Endgames<G>, root: &str) {
    let (game, root) = (definition.game(), state(definition, root, "").position().clone());
    let space = StateSpace::solve(game, &root, 256, &Stop::new()).unwrap();
    let (mut open, mut seen) = (vec![root], std::collections::HashSet::new());
    while let Some(position) = open.pop().filter(|_| seen.len() < 50_000) {
        if game.outcome(&position).is_none() && seen.insert(position.clone()) {
            assert_eq!(tables.probe(game, &position), space.probe(game, &position), "{position:?}");
            let mut moves = MoveList::new();
            game.moves(&position, &mut moves);
            open.extend(moves.iter().map(|&mv| game.play(&position, mv)));
        }
    }
    assert!(seen.len() > 10_000);
}

#[test]
fn tables_agree_with_solving_outright_under_each_rule() {
    for compulsory in [true, false] {
        let definition = Checkers::new().compulsory_captures(compulsory).definition();
        let folder = tempdir().unwrap();
        let tables = build(&definition, 3, folder.path()).unwrap();
        assert_tables_agree(&definition, &tables, "W:W29,32:B2");
        if compulsory {
            assert_eq!(checksum(&folder.path().join("1-1v1-0.endgame")), 2_058_989_764);
        }
    }
    let (grounded, folder) = (Muehle::new().flying(false).definition(), tempdir().unwrap());
    let tables = build(&grounded, 6, folder.path()).unwrap();
    assert_tables_agree(&grounded, &tables, "w a1,d2,f6 b4,d5,g7 0 0");
}

#[test]
fn a_stopped_build_resumes_and_gives_the_same_files() {
    let (whole, resumed, stop) = (tempdir().unwrap(), tempdir().unwrap(), Stop::new());
    build(&draughts(), 3, whole.path()).unwrap();
    let builder = EndgameBuilder::new(3).threads(1);
    let stopped = builder.clone().stop(stop.clone()).build(&draughts(), &resumed, |progress| {
        if progress.done > progress.total / 2 {
            stop.raise();
        }
    });
    assert!(matches!(stopped, Err(RetrogradeError::Stopped)));
    // Piece counts that lack a table are not reported, and half of a stage is built again.
    assert_eq!(Endgames::open(&draughts(), &resumed).unwrap().stats().len(), 1);
    fs::remove_file(resumed.path().join("1-0v0-1.endgame")).unwrap();
    builder.build(&draughts(), &resumed, |it| assert!(it.total < 150_000)).unwrap();
    for entry in fs::read_dir(&whole).unwrap().map(Result::unwrap) {
        assert_eq!(checksum(&entry.path()), checksum(&resumed.path().join(entry.file_name())));
    }
}

#[test]
fn any_damage_is_refused_by_name() {
    let folder = tempdir().unwrap();
    build(&draughts(), 2, folder.path()).unwrap();
    let path = folder.path().join("1v1.endgame");
    let sound = fs::read(&path).unwrap();
    let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 4], &sound[at + 1..]].concat();
    let places = (0..100).chain(sound.len() - 20..sound.len());
    let other_material = fs::read(folder.path().join("0-1v0-1.endgame")).unwrap();
    let damaged = places.flat_map(|at| [flipped(at), sound[..at].to_vec()]);
    for bytes in damaged.chain([other_material, [&sound[..], &[0]].concat()]) {
        fs::write(&path, bytes).unwrap();
        let error = Endgames::open(&draughts(), &folder).unwrap_err();
        assert!(error.to_string().contains("1v1.endgame"), "{error}");
    }
}

#[test]
fn tables_serve_any_draw_rules_but_no_other_rules() {
    let folder = tempdir().unwrap();
    build(&draughts(), 2, folder.path()).unwrap();
    let open = |game: Checkers| Endgames::open(&game.definition(), &folder);
    assert!(open(Checkers::new().move_limit(4).repetition(0)).is_ok());
    let optional = open(Checkers::new().compulsory_captures(false));
    assert!(matches!(optional, Err(RetrogradeError::OtherRules { .. })));
}

#[test]
fn a_state_space_past_its_memory_is_refused() {
    let solved = StateSpace::solve(&Checkers::new(), &Checkers::new().start(), 2, &Stop::new());
    assert!(matches!(solved, Err(RetrogradeError::TooManyPositions { megabytes: 2, .. })));
}
