//! A game written from scratch: Kalah, from the five required methods. It shows that players need
//! not alternate, since a last seed in your own store earns another turn.

use plywise::search::{Algorithm, Engine, Textbook};
use plywise::teach::Checker;
use plywise::{Definition, Game, Limits, MoveList, Outcome, Player, Referee, Searcher};

struct Kalah;

const STORE: usize = 6;

/// For each player, six pits in sowing order and then the store.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    sides: [[u8; 7]; 2],
    mover: Player,
}

impl Game for Kalah {
    type Position = Position;
    /// The pit to sow from, 1 to 6.
    type Move = usize;

    fn start(&self) -> Position {
        Position { sides: [[4, 4, 4, 4, 4, 4, 0]; 2], mover: Player::First }
    }

    fn to_move(&self, position: &Position) -> Player {
        position.mover
    }

    fn moves(&self, position: &Position, out: &mut MoveList<usize>) {
        out.extend((1..=STORE).filter(|pit| position.sides[position.mover.index()][pit - 1] > 0));
    }

    fn play(&self, &Position { mut sides, mover }: &Position, pit: usize) -> Position {
        let (own, other) = (mover.index(), mover.opponent().index());
        // A lap is 13 places: the mover's pits and store, then the opponent's pits.
        let mut place = pit - 1;
        for _ in 0..std::mem::take(&mut sides[own][place]) {
            place = (place + 1) % 13;
            sides[if place <= STORE { own } else { other }][place % 7] += 1;
        }
        if place < STORE && sides[own][place] == 1 && sides[other][5 - place] > 0 {
            sides[own][STORE] += 1 + std::mem::take(&mut sides[other][5 - place]);
            sides[own][place] = 0;
        }
        Position { sides, mover: if place == STORE { mover } else { mover.opponent() } }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let is_over = position.sides.iter().any(|side| side[..STORE] == [0; STORE]);
        is_over.then(|| match position.sides[0].iter().sum() {
            25.. => Outcome::Win(Player::First),
            24 => Outcome::Draw,
            _ => Outcome::Win(Player::Second),
        })
    }
}

fn lead_in_store(_: &Kalah, position: &Position) -> i32 {
    let store = |player: Player| i32::from(position.sides[player.index()][STORE]);
    store(position.mover) - store(position.mover.opponent())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let checked = Checker::new().check(&Definition::new("kalah", Kalah))?;
    println!("The rule checker found no fault in {} positions.\n", checked.positions);

    let mut engine = Engine::new(lead_in_store);
    let mut alphabeta = Textbook::new(Algorithm::AlphaBeta, lead_in_store);
    let (mut state, limits) = (Referee::new(Kalah), Limits::none().nodes(100_000));
    while state.outcome().is_none() {
        let (name, report) = match state.to_move() {
            Player::First => ("engine", engine.search(&state, &limits)?),
            Player::Second => ("alphabeta", alphabeta.search(&state, &limits)?),
        };
        let (pit, depth, score) = (report.line[0], report.depth, report.score);
        println!("{name:>9} sows pit {pit}, having seen {depth:>2} plies ahead: {score}");
        state.play(pit)?;
    }
    let [first, second] = state.position().sides.map(|side| side.iter().sum::<u8>());
    println!("\nWith the same number of nodes a move: engine {first} seeds, alphabeta {second}.");
    Ok(())
}
