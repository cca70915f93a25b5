//! A user's program against the released API. It must compile and pass unchanged in every later
//! release: add to it, and never edit what is here.

use std::error::Error;

use plywise::arena::{Contender, Match};
use plywise::eval::Zero;
use plywise::game::{Counting, perft};
use plywise::learn::{Evolution, EvolutionSettings, Model};
use plywise::plugin::view::{Board, Click, Point, Shape, Surface};
use plywise::plugin::{Family, GameOption, Host, Notation, View};
use plywise::search::{Algorithm, Engine, Mcts, RandomMover, Textbook};
use plywise::solve::retrograde::StateSpace;
use plywise::teach::Checker;
use plywise::teach::trace::{Cap, Trace};
use plywise::{
    Definition, Game, InputError, Limits, MoveList, Outcome, Player, Score, Searcher, Solver, Stop,
    Verdict,
};

/// Take one to three stones; the last one wins.
struct Nim(u8);

type Pile = (u8, Player);

impl Game for Nim {
    type Position = Pile;
    type Move = u8;

    fn start(&self) -> Pile {
        (self.0, Player::First)
    }
    fn to_move(&self, pile: &Pile) -> Player {
        pile.1
    }
    fn moves(&self, pile: &Pile, out: &mut MoveList<u8>) {
        out.extend(1..=pile.0.min(3));
    }
    fn play(&self, pile: &Pile, taken: u8) -> Pile {
        (pile.0 - taken, pile.1.opponent())
    }
    fn outcome(&self, pile: &Pile) -> Option<Outcome> {
        (pile.0 == 0).then_some(Outcome::Win(pile.1.opponent()))
    }
}

struct Stones;

impl Notation<Nim> for Stones {
    fn write_position(&self, _: &Nim, pile: &Pile) -> String {
        (2 * pile.0 + pile.1.index() as u8).to_string()
    }
    fn read_position(&self, _: &Nim, text: &str) -> Result<Pile, InputError> {
        let code: u8 = text.parse().map_err(|_| InputError::new("expected a number"))?;
        Ok((code / 2, Player::BOTH[usize::from(code % 2)]))
    }
}

impl View<Nim> for Stones {
    fn board(&self, game: &Nim, pile: &Pile) -> Board {
        let mut board = Board::new(Surface::Holes, game.0.into(), 1);
        for place in 0..game.0 {
            let point = Point::new(place.to_string(), place.into(), 0);
            board.points.push(if place < pile.0 {
                point.with_piece(pile.1, Shape::Disc)
            } else {
                point
            });
        }
        board
    }
    fn clicks(&self, _: &Nim, pile: &Pile, taken: u8) -> Vec<Click> {
        vec![Click::Remove(usize::from(pile.0 - taken))]
    }
}

fn nim(name: &str, stones: u8) -> Definition<Nim> {
    let definition = Definition::new(name, Nim(stones)).with_players("Left", "Right");
    let evaluator = |_: &Nim, pile: &Pile| i32::from(pile.0 % 4);
    definition.with_notation(Stones).with_view(Stones).with_evaluator("tuned", evaluator)
}

#[test]
fn a_game_is_checked_searched_and_solved() -> Result<(), Box<dyn Error>> {
    let (definition, limits, stop) = (nim("nim", 10), Limits::none(), Stop::new());
    let state = definition.start();
    Checker::new().positions(200).check(&definition)?;
    assert_eq!(perft(state.game(), state.position(), 2, Counting::Bulk, &stop), Some(9));
    let searchers: [Box<dyn Searcher<Nim>>; 3] = [
        Box::new(Textbook::new(Algorithm::Table, Zero).random_ties(1).hash(1)),
        Box::new(Engine::new(definition.evaluator("tuned")?).hash(1).threads(1)),
        Box::new(Solver::new().hash(1)),
    ];
    for mut searcher in searchers {
        let report = searcher.search(&state, &limits)?;
        assert_eq!(
            (report.best_move(), report.score, report.result),
            (Some(2), Score::Win(5), Some(Verdict::Win))
        );
    }
    assert_eq!(Solver::new().solve(&state, &limits)?.plies(), Some(5));
    assert_eq!(StateSpace::solve(state.game(), state.position(), 1, &stop)?.positions(), 20);
    let mut alphabeta = Textbook::new(Algorithm::AlphaBeta, Zero);
    let trace =
        Trace::record(&definition, &state, &mut alphabeta, &limits.depth(1), Cap::nodes(99))?;
    assert_eq!(trace.nodes.len(), 4);
    Ok(())
}

#[test]
fn a_game_is_played_recorded_and_learnt() -> Result<(), Box<dyn Error>> {
    let definition = nim("nim", 10);
    let mcts = Contender::new(Mcts::new, Limits::none().nodes(500));
    let random = Contender::new(RandomMover::new, Limits::none());
    assert_eq!(
        Match::new(4).opening_plies(1).play(&definition.start(), &mcts, &random)?.games(),
        4
    );

    let mut state = definition.read_position("21")?;
    definition.play_moves(&mut state, "3 1")?;
    let text = definition.record(&state).to_string();
    let mut record = definition.records(text.as_bytes()).next().ok_or("no record")??;
    assert_eq!(definition.replay(&mut record).position(), &(6, Player::Second));

    let mut settings = EvolutionSettings::default();
    settings.population = 4;
    let mut evolution = Evolution::new(&definition, settings)?;
    evolution.step(&Stop::new())?;
    let mut player = Model::from_json(&evolution.champion().to_json())?.player(&definition)?;
    assert!(player.search(&state, &Limits::none())?.best_move().is_some());
    Ok(())
}

#[test]
fn a_family_names_its_variants() -> Result<(), InputError> {
    struct Name(String);

    impl Host for Name {
        fn host<G: Game>(definition: Definition<G>) -> Self {
            Name(definition.name().to_owned())
        }
    }

    let family = Family::new("nim", "Take stones", |settings| {
        Ok(Name::host(nim(settings.name(), settings.number("stones") as u8)))
    });
    let family = family.with_option(GameOption::number("stones", 10, 1..=99, "the pile"));
    assert_eq!(family.create(&"NIM: stones=7".parse()?)?.0, "nim:stones=7");
    assert!(plywise_games::all::<Name>().iter().any(|family| family.name() == "muehle"));
    Ok(())
}
