//! A Python game's board, and the clicks of its moves, worked out from what each move changes.
//! A move whose clicks are not clear has none, which makes it a button.

use std::sync::Mutex;

use plywise::Player;
use plywise::plugin::view::{Board, Click, Point, Surface, View};
use pyo3::prelude::*;

use super::grid::{self, owner};
use super::moves::Move;
use super::position::Position;
use super::rules::{Script, unexpected};
use super::running::Running;

type Paths = Vec<(Move, Vec<Click>)>;

#[derive(Default)]
pub struct GridView {
    /// A move's clicks depend on the other moves, so all of a position's are worked out at once.
    last: Mutex<Option<(u64, Paths)>>,
}

impl View<Running> for GridView {
    fn board(&self, game: &Running, position: &Position) -> Board {
        let board = game.call.ask(|py| grid::board(py, &game.script, position));
        board.flatten().unwrap_or_else(|| Board::new(Surface::Cells, 1, 1))
    }

    fn clicks(&self, game: &Running, position: &Position, mv: Move) -> Vec<Click> {
        let key = position.key();
        let known = self.last.lock().unwrap().take().filter(|(last, _)| *last == key);
        let paths = known.map(|(_, paths)| paths);
        let paths = paths.or_else(|| game.call.ask(|py| paths_from(py, &game.script, position)));
        let Some(paths) = paths else { return Vec::new() };
        let clicks = paths.iter().find(|(other, _)| *other == mv).map(|(_, it)| it.clone());
        *self.last.lock().unwrap() = Some((key, paths));
        clicks.unwrap_or_default()
    }
}

fn paths_from(py: Python<'_>, script: &Script, position: &Position) -> PyResult<Paths> {
    let Some(before) = grid::board(py, script, position)? else { return Ok(Vec::new()) };
    let (moves, mover) = (script.moves(py, position)?, position.mover);
    if let Some(method) = &script.methods.clicks {
        let mut paths = Vec::new();
        for mv in moves {
            let answer = script.ask_about(py, method, position, mv)?;
            let cells = answer.extract::<Vec<[u32; 2]>>().ok();
            let cells = cells.and_then(|it| it.into_iter().map(|at| index(&before, at)).collect());
            let expected = "a list of the (row, column) of cells";
            let cells =
                cells.ok_or_else(|| unexpected("clicks", &position.held, &answer, expected))?;
            paths.push((mv, clicks_on(&before, mover, cells)));
        }
        return Ok(paths);
    }
    let (mut paths, mut further) = (Vec::new(), Vec::new());
    for mv in moves {
        let after = grid::board(py, script, &script.play(py, position, mv)?)?;
        let change = Change::between(&before, after.as_ref().unwrap_or(&before), mover);
        let pair = script.table.get(mv.number).object.extract(py).ok();
        let named = before.points.iter().position(|point| point.name == mv.text);
        let cells = change.main_cells(pair.and_then(|at| index(&before, at)).or(named));
        further.push(change.changed.into_iter().filter(|at| !cells.contains(at)).collect());
        paths.push((mv, cells));
    }
    Ok(distinct(&before, mover, paths, further))
}

/// The cells that one move changes.
struct Change {
    changed: Vec<usize>,
    /// Where a piece of the mover was and is no more.
    left: Vec<usize>,
    /// Where one is and was not; only the cells that had no piece, if there are any.
    reached: Vec<usize>,
    /// Where a number fell to 0, as when seeds are sown.
    emptied: Vec<usize>,
}

impl Change {
    fn between(before: &Board, after: &Board, mover: Player) -> Self {
        let cells = |test: &dyn Fn(&Point, &Point) -> bool| -> Vec<usize> {
            let pairs = before.points.iter().zip(&after.points).enumerate();
            pairs.filter(|(_, (old, new))| old != new && test(old, new)).map(|it| it.0).collect()
        };
        let is_own = |point: &Point| owner(point) == Some(mover);
        let placed = cells(&|old, new| old.piece.is_none() && is_own(new));
        Self {
            changed: cells(&|_, _| true),
            left: cells(&|old, new| is_own(old) && !is_own(new)),
            reached: match placed.is_empty() {
                true => cells(&|old, new| !is_own(old) && is_own(new)),
                false => placed,
            },
            emptied: cells(&|_, new| new.text.as_deref() == Some("0")),
        }
    }

    /// The cells that say most about the move. `named` is the cell that the move reads as.
    fn main_cells(&self, named: Option<usize>) -> Vec<usize> {
        match (&self.left[..], &self.reached[..], &self.changed[..], &self.emptied[..]) {
            (&[from], &[to], ..) => vec![from, to],
            (_, &[cell], ..) | (_, _, &[cell], _) | (.., &[cell]) => vec![cell],
            _ => named.filter(|cell| self.changed.contains(cell)).into_iter().collect(),
        }
    }
}

/// Moves with the same main cells get their `further` ones too.
fn distinct(
    board: &Board,
    mover: Player,
    main: Vec<(Move, Vec<usize>)>,
    further: Vec<Vec<usize>>,
) -> Paths {
    let is_shared = |cells: &[usize], all: &[(Move, Vec<usize>)]| {
        !cells.is_empty() && all.iter().filter(|(_, other)| other.starts_with(cells)).count() > 1
    };
    let has_one_piece = board.points.iter().filter(|it| owner(it) == Some(mover)).count() == 1;
    let mut paths = main.clone();
    for ((_, cells), further) in paths.iter_mut().zip(further) {
        let is_step = cells.len() == 2;
        if is_shared(cells, &main) {
            cells.extend(further);
        }
        // A player's only piece need not be picked up.
        if is_step && has_one_piece {
            cells.remove(0);
        }
    }
    let names_column = |first: u32| {
        paths.iter().all(|(mv, cells)| match cells[..] {
            [cell] => mv.text.parse() == Ok(board.points[cell].column + first),
            _ => false,
        })
    };
    let is_drop = board.rows > 1 && (names_column(0) || names_column(1));
    let clicks = |cells: &Vec<usize>| match cells[..] {
        _ if is_shared(cells, &paths) => Vec::new(),
        [cell] if is_drop => vec![Click::Drop(cell)],
        _ => clicks_on(board, mover, cells.clone()),
    };
    paths.iter().map(|(mv, cells)| (*mv, clicks(cells))).collect()
}

fn clicks_on(board: &Board, mover: Player, cells: Vec<usize>) -> Vec<Click> {
    let is_several = cells.len() > 1;
    let click = |(nth, cell): (usize, usize)| match (nth, owner(&board.points[cell])) {
        (0, Some(owner)) if owner == mover && is_several => Click::Pick(cell),
        (2.., Some(owner)) if owner != mover => Click::Remove(cell),
        _ => Click::Put(cell),
    };
    cells.into_iter().enumerate().map(click).collect()
}

fn index(board: &Board, [row, column]: [u32; 2]) -> Option<usize> {
    (row < board.rows && column < board.columns).then(|| (row * board.columns + column) as usize)
}
