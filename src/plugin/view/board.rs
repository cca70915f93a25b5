use std::cell::Cell;

use super::{Colour, Piece, Point, Shape, Tint};
use crate::Player;

/// The picture of a position: points on a grid, counted from the top left.
///
/// ```
/// use plywise::Player;
/// use plywise::plugin::view::{Board, Point, Shape, Surface};
///
/// let mut board = Board::new(Surface::Cells, 2, 1);
/// board.points.push(Point::new("a1", 0, 0).with_piece(Player::First, Shape::Disc));
/// board.points.push(Point::new("b1", 1, 0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Board {
    /// What the points stand on.
    pub surface: Surface,
    /// The width of the grid.
    pub columns: u32,
    /// The height of the grid.
    pub rows: u32,
    /// The places where pieces can stand, and the edges. Other fields refer to them by index.
    pub points: Vec<Point>,
    /// Straight lines drawn between two points.
    pub lines: Vec<[usize; 2]>,
    /// Groups of points in a row that stand out, such as a winning line.
    pub highlights: Vec<Vec<usize>>,
    /// Coordinates from the left. With no coordinates at all, points show their names.
    pub column_labels: Vec<String>,
    /// Coordinates from the top.
    pub row_labels: Vec<String>,
    /// The colour of each player's pieces.
    pub colours: [Colour; 2],
    /// What the players hold beside the board.
    pub counters: Vec<Counter>,
    /// The sides of the board that each player wants to reach or join.
    pub goals: [Vec<Side>; 2],
    /// Groups of points that belong together.
    pub regions: Vec<Region>,
    /// What each die beside the board shows: pips up to 6, then a number. 0 is a blank face.
    pub dice: Vec<u32>,
    /// In a finished position, the reason: "four in a line".
    pub ending: Option<String>,
}

thread_local! {
    static SPARE_POINTS: Cell<Vec<Point>> = const { Cell::new(Vec::new()) };
}

/// `a` to `z`, then `aa`.
fn letters(column: u32) -> String {
    let mut text = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    text.push(char::from(b'a' + (column % 26) as u8));
    text
}

impl Board {
    /// A board with no points yet, for white and black pieces. A game that shows only dice and
    /// counters has 0 columns and rows.
    pub fn new(surface: Surface, columns: u32, rows: u32) -> Self {
        Self {
            surface,
            columns,
            rows,
            points: Vec::new(),
            lines: Vec::new(),
            highlights: Vec::new(),
            column_labels: Vec::new(),
            row_labels: Vec::new(),
            colours: [Colour::White, Colour::Black],
            counters: Vec::new(),
            goals: [Vec::new(), Vec::new()],
            regions: Vec::new(),
            dice: Vec::new(),
            ending: None,
        }
    }

    /// A full grid with coordinates, and a disc wherever `owner(column, row)` names a player.
    ///
    /// Column 0 of row 0 is `a1`, at the top left. A point's index is `row * columns + column`.
    ///
    /// ```
    /// use plywise::Player;
    /// use plywise::plugin::view::{Board, Surface};
    ///
    /// let cells = [[None, Some(Player::First)], [None, None]];
    /// let board = Board::grid(Surface::Cells, 2, 2, |column, row| cells[row][column]);
    /// assert!(board.points[1].name == "b1" && board.points[1].piece.is_some());
    /// ```
    pub fn grid(
        surface: Surface,
        columns: usize,
        rows: usize,
        owner: impl Fn(usize, usize) -> Option<Player>,
    ) -> Self {
        let mut board = Self::empty_grid(surface, columns as u32, rows as u32);
        for point in &mut board.points {
            let owner = owner(point.column as usize, point.row as usize);
            point.piece = owner.map(|owner| Piece { owner, shape: Shape::Disc });
        }
        board
    }

    fn empty_grid(surface: Surface, columns: u32, rows: u32) -> Self {
        let mut board = Self::new(surface, columns, rows);
        board.column_labels = (0..columns).map(letters).collect();
        board.row_labels = (1..=rows).map(|number| number.to_string()).collect();
        board.points = SPARE_POINTS.take();
        board.points.resize_with(columns as usize * rows as usize, || Point::new("", 0, 0));
        let mut points = board.points.iter_mut();
        for (row, number) in (0..).zip(&board.row_labels) {
            for ((column, letter), point) in (0..).zip(&board.column_labels).zip(&mut points) {
                let mut name = std::mem::take(&mut point.name);
                name.clear();
                letter.chars().chain(number.chars()).for_each(|character| name.push(character));
                *point = Point::new(name, column, row);
            }
        }
        board
    }

    /// Leaves its memory to this thread's next [`grid`](Self::grid). A network looks at millions of
    /// boards, and allocating the names of their points would take a third of its time.
    #[cfg(feature = "learn")]
    pub(crate) fn recycle(self) {
        SPARE_POINTS.set(self.points);
    }

    /// The board with its first row at the bottom, as in chess. Points keep names and indices.
    #[must_use]
    pub fn upside_down(mut self) -> Self {
        for point in self.points.iter_mut().filter(|point| point.ends.is_none()) {
            point.row = self.rows.saturating_sub(point.row + 1);
        }
        self.row_labels.reverse();
        for side in self.goals.iter_mut().flatten() {
            *side = match *side {
                Side::Top => Side::Bottom,
                Side::Bottom => Side::Top,
                other => other,
            };
        }
        self
    }
}

/// What a board's points stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Surface {
    /// Dots joined by the board's lines.
    Lines,
    /// Square cells.
    Cells,
    /// Dark squares, with light ones where there is no point. On a full grid, they alternate.
    Chequered,
    /// Round holes.
    Holes,
    /// Hexagonal cells. Each row lies half a cell to the right of the row above, as in Hex.
    Hexagons,
}

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

/// Points that belong together. Cells get a heavy outline, like a small board of ultimate
/// tic-tac-toe. On [`Surface::Lines`] the points are the corners of an area, like a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Region {
    /// The indices of its points, in any order.
    pub points: Vec<usize>,
    /// The colour of its ground.
    pub tint: Option<Tint>,
}

impl Region {
    /// A region of `points`.
    pub fn new(points: impl IntoIterator<Item = usize>, tint: Option<Tint>) -> Self {
        Self { points: points.into_iter().collect(), tint }
    }
}

/// A number that each player has, such as stones in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Counter {
    /// What is counted: "in hand".
    pub label: String,
    /// The first and the second player's number.
    pub values: [u32; 2],
}

impl Counter {
    /// A counter with both players' numbers.
    pub fn new(label: impl Into<String>, values: [u32; 2]) -> Self {
        Self { label: label.into(), values }
    }
}
