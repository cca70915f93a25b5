//! A board as plain data, from which the terminal, pictures and the web page all draw.

use crate::{Game, Player};

/// How a game looks, and how its moves are entered by clicks.
pub trait View<G: Game>: Send + Sync {
    /// The picture of `position`. Every position of a game lists the same points in one order.
    fn board(&self, game: &G, position: &G::Position) -> Board;

    /// The clicks that enter the legal move `mv`. No move's clicks may begin with all of another's.
    fn clicks(&self, game: &G, position: &G::Position, mv: G::Move) -> Vec<Click>;
}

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
    /// The places where pieces can stand. Other fields refer to them by index.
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
    /// In a finished position, the reason: "four in a line".
    pub ending: Option<String>,
}

impl Board {
    /// A board with no points yet, for white and black pieces.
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
            ending: None,
        }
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
    /// Dark squares, with light ones where there is no point.
    Chequered,
    /// Round holes.
    Holes,
}

/// A place on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Point {
    /// What the notation calls it.
    pub name: String,
    /// From 0 at the left.
    pub column: u32,
    /// From 0 at the top.
    pub row: u32,
    /// What stands on it.
    pub piece: Option<Piece>,
    /// A short text on it, such as a number of seeds.
    pub text: Option<String>,
}

impl Point {
    /// An empty point.
    pub fn new(name: impl Into<String>, column: u32, row: u32) -> Self {
        Self { name: name.into(), column, row, piece: None, text: None }
    }

    /// Puts a piece on it.
    #[must_use]
    pub fn with_piece(self, owner: Player, shape: Shape) -> Self {
        Self { piece: Some(Piece { owner, shape }), ..self }
    }

    /// Writes a short text on it.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}

/// A piece on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub owner: Player,
    /// How it looks.
    pub shape: Shape,
}

/// How a piece looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Shape {
    /// A plain stone.
    Disc,
    /// A stone with a crown.
    King,
    /// A drawn O.
    Nought,
    /// A drawn X.
    Cross,
}

/// The colour of a player's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Black,
    Red,
    Yellow,
    Blue,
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

/// One click of a move, with the index of its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase", tag = "action", content = "point"))]
#[non_exhaustive]
pub enum Click {
    /// Takes up the piece that is to move.
    Pick(usize),
    /// Puts down the piece that was taken up, or a new one.
    Put(usize),
    /// Lets a new piece fall to this point. A click anywhere in its column does it.
    Drop(usize),
    /// Takes an enemy piece away. Removals in a row may be clicked in any order.
    Remove(usize),
    /// Turns an enemy piece into one's own.
    Swap(usize),
}

impl Click {
    /// The index of the point that is clicked.
    pub fn point(self) -> usize {
        let (Click::Pick(point)
        | Click::Put(point)
        | Click::Drop(point)
        | Click::Remove(point)
        | Click::Swap(point)) = self;
        point
    }
}
