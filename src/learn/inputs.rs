//! How a network sees a position.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bits::WriteBits;
use super::view_inputs::{self, Encoding};
use crate::hardware::accelerated;
use crate::{Definition, Game, InputError};

/// A grid of cells that each hold the same count of numbers, its channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) channels: usize,
}

impl Shape {
    /// A board, over which a convolution can slide.
    pub const fn grid(rows: usize, columns: usize, channels: usize) -> Self {
        Self { rows, columns, channels }
    }

    /// A plain list of numbers.
    pub const fn flat(size: usize) -> Self {
        Self::grid(1, 1, size)
    }

    /// How many numbers it holds.
    #[inline]
    pub const fn size(self) -> usize {
        self.cells().saturating_mul(self.channels)
    }

    /// The place of one number. A cell's channels lie side by side.
    #[inline]
    pub const fn index(self, row: usize, column: usize, channel: usize) -> usize {
        (row * self.columns + column) * self.channels + channel
    }

    #[inline]
    pub(super) const fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }
}

impl From<Shape> for [usize; 3] {
    /// The rows, columns and channels.
    fn from(shape: Shape) -> Self {
        [shape.rows, shape.columns, shape.channels]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells() {
            1 => write!(f, "{}", self.channels),
            _ => write!(f, "{}x{}x{}", self.rows, self.columns, self.channels),
        }
    }
}

/// A position as numbers, from the view of the side to move.
///
/// ```
/// # use plywise::{Game, MoveList, Outcome, Player};
/// # struct Nim;
/// # impl Game for Nim {
/// #     type Position = (u8, Player);
/// #     type Move = u8;
/// #     fn start(&self) -> (u8, Player) { (10, Player::First) }
/// #     fn to_move(&self, position: &(u8, Player)) -> Player { position.1 }
/// #     fn moves(&self, position: &(u8, Player), out: &mut MoveList<u8>) { out.extend(1..=position.0.min(3)) }
/// #     fn play(&self, position: &(u8, Player), taken: u8) -> (u8, Player) { (position.0 - taken, position.1.opponent()) }
/// #     fn outcome(&self, position: &(u8, Player)) -> Option<Outcome> { (position.0 == 0).then_some(Outcome::Win(position.1.opponent())) }
/// # }
/// use plywise::Definition;
/// use plywise::learn::{Inputs, Shape};
///
/// /// One input for each size of the pile.
/// struct Pile;
///
/// impl Inputs<Nim> for Pile {
///     fn shape(&self, _: &Nim) -> Shape {
///         Shape::flat(11)
///     }
///     fn write(&self, _: &Nim, &(stones, _): &(u8, Player), out: &mut [f32]) {
///         out[usize::from(stones)] = 1.0;
///     }
/// }
///
/// let definition = Definition::new("nim", Nim).with_inputs("raw", Pile);
/// assert_eq!(definition.input_names(), ["raw"]);
/// ```
pub trait Inputs<G: Game>: Send + Sync {
    /// How the numbers are laid out, for every position.
    fn shape(&self, game: &G) -> Shape;

    /// Fills `out`, which holds zeros. Finished positions are asked too. Numbers of about -1 to 1
    /// learn best, and zeros cost no time.
    fn write(&self, game: &G, position: &G::Position, out: &mut [f32]);

    /// A quicker way to the same numbers, for [`Definition::with_bit_inputs`].
    #[doc(hidden)]
    fn as_bits(&self) -> Option<&WriteBits<G>> {
        None
    }
}

pub(super) type SharedInputs<G> = Arc<dyn Inputs<G>>;

struct Registered<G: Game> {
    name: &'static str,
    inputs: SharedInputs<G>,
}

impl<G: Game> Definition<G> {
    /// Adds inputs for networks under a name in lower case: by custom `raw` for the board, and
    /// `features` for counts that say something about it.
    #[must_use]
    pub fn with_inputs(self, name: &'static str, inputs: impl Inputs<G> + 'static) -> Self {
        self.with_extra(Registered { name, inputs: Arc::new(Accelerated(inputs)) })
    }

    /// The names of the inputs. A game with a view always has `raw`. Its
    /// [`bits`](Self::with_bit_inputs) are listed only if it has no others.
    pub fn input_names(&self) -> Vec<&'static str> {
        let numbers = self.names_of_inputs(false);
        if numbers.is_empty() { self.names_of_inputs(true) } else { numbers }
    }

    fn names_of_inputs(&self, with_bits: bool) -> Vec<&'static str> {
        let is_wanted = |each: &&Registered<G>| with_bits || each.inputs.as_bits().is_none();
        let registered = self.extras().filter(is_wanted).map(|each| each.name);
        let mut names: Vec<_> = registered.chain(self.view().map(|_| "raw")).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The inputs called `name`. Names joined by `+` give one flat list. So does a view, which is
    /// laid out as a grid only for a [`Model`](super::Model) with a convolution.
    pub fn inputs(&self, name: &str) -> Result<Arc<dyn Inputs<G>>, InputError> {
        self.encoded_inputs(name, self.encoding_for(name, false).as_ref())
    }

    /// The same, but a view is always laid out as a grid.
    #[doc(hidden)]
    #[inline(never)]
    pub fn grid_inputs(&self, name: &str) -> Result<Arc<dyn Inputs<G>>, InputError> {
        self.encoded_inputs(name, self.encoding_for(name, true).as_ref())
    }

    /// Whether any of the inputs called `name` come from the view.
    pub(super) fn reads_view(&self, name: &str) -> bool {
        name.split('+').any(|part| is_raw(part.trim())) && self.own_inputs("raw").is_none()
    }

    /// How the inputs called `name` see the view, if they do.
    pub(super) fn encoding_for(&self, name: &str, as_grid: bool) -> Option<Encoding> {
        self.reads_view(name).then(|| view_inputs::survey(self, as_grid))?
    }

    #[inline(never)]
    pub(super) fn encoded_inputs(
        &self,
        name: &str,
        encoding: Option<&Encoding>,
    ) -> Result<SharedInputs<G>, InputError> {
        let parts = name.split('+').map(|part| self.single_inputs(part.trim(), encoding));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let sized = parts.into_iter().map(|part| (part.shape(self.game()).size(), part));
        Ok(Arc::new(Joined(sized.collect())))
    }

    pub(super) fn own_inputs(&self, name: &str) -> Option<SharedInputs<G>> {
        let is_named = |each: &&Registered<G>| each.name.eq_ignore_ascii_case(name);
        self.extras().rfind(is_named).map(|each| each.inputs.clone())
    }

    fn single_inputs(
        &self,
        name: &str,
        encoding: Option<&Encoding>,
    ) -> Result<SharedInputs<G>, InputError> {
        // A network that learnt from the view keeps to it, even if the game has since got inputs.
        let inputs = match is_raw(name) && (encoding.is_some() || self.reads_view(name)) {
            true => view_inputs::inputs(self, encoding),
            false => self.own_inputs(name),
        };
        inputs.ok_or_else(|| no_such_inputs(self.name(), name, &self.names_of_inputs(true)))
    }
}

fn is_raw(name: &str) -> bool {
    name.eq_ignore_ascii_case("raw")
}

fn no_such_inputs(game: &str, name: &str, known: &[&str]) -> InputError {
    if known.is_empty() {
        return InputError::new(format!(
            "{game} has no inputs for a network. In Python, give it the method board or features. \
             In Rust, give its Definition a board with with_view, or implement \
             plywise::learn::Inputs and add that with with_inputs"
        ));
    }
    InputError::unknown("inputs", name, known)
}

struct Accelerated<I>(I);

impl<G: Game, I: Inputs<G>> Inputs<G> for Accelerated<I> {
    fn shape(&self, game: &G) -> Shape {
        self.0.shape(game)
    }

    fn write(&self, game: &G, position: &G::Position, out: &mut [f32]) {
        accelerated(
            #[inline(always)]
            || self.0.write(game, position, out),
        );
    }

    fn as_bits(&self) -> Option<&WriteBits<G>> {
        self.0.as_bits()
    }
}

/// Several inputs, each with its size, one after the other.
struct Joined<G: Game>(Vec<(usize, SharedInputs<G>)>);

impl<G: Game> Inputs<G> for Joined<G> {
    fn shape(&self, _: &G) -> Shape {
        Shape::flat(self.0.iter().map(|(size, _)| size).sum())
    }

    fn write(&self, game: &G, position: &G::Position, out: &mut [f32]) {
        let mut first = 0;
        for (size, part) in &self.0 {
            part.write(game, position, &mut out[first..first + size]);
            first += size;
        }
    }
}
