//! Game AI for courses: describe a game in five methods, and search it with anything here.
//!
//! ```
//! use plywise::search::Engine;
//! use plywise::{Limits, Referee, Searcher, Solver, Verdict};
//! use plywise_games::tictactoe::{TicTacToe, Tuned};
//!
//! let mut state = Referee::new(TicTacToe::new());
//! let report = Engine::new(Tuned).search(&state, &Limits::none().depth(4))?;
//! state.play(report.line[0])?;
//! assert_eq!(Solver::new().search(&state, &Limits::none())?.result, Some(Verdict::Draw));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Write a game | [`Game`], then [`teach::Checker`] |
//! | Play moves and apply draw rules | [`Referee`] |
//! | Give a game a notation, a board or options | [`Definition`] |
//! | Read the lecture's algorithms | [`search::textbook`] |
//! | Play well | [`search::Engine`], [`search::Mcts`] |
//! | Offer a search of your own by name | [`agent`] |
//! | Prove who wins | [`Solver`], [`solve::retrograde`] |
//! | Measure which player is stronger | [`arena`] |
//! | Save and read games | [`record`] |
//!
//! The cargo feature `learn` adds neural networks, and `serde` makes plain data serialisable.

pub mod agent;
pub mod arena;
pub mod eval;
mod file_stamp;
pub mod game;
pub mod hardware;
mod hash;
#[cfg(feature = "learn")]
pub mod learn;
mod limits;
pub mod math;
pub mod plugin;
mod random;
pub mod record;
pub mod search;
pub mod solve;
pub mod teach;

pub use eval::{Evaluator, Score, Verdict};
#[doc(hidden)]
pub use file_stamp::FileStamp;
pub use game::{Chance, Game, MoveList, Outcome, Player, Referee};
pub use hardware::threads::{MAX_THREADS, STACK_BYTES};
pub use limits::{Limits, MAX_DEPTH, MAX_HASH_MB, Stop};
pub use plugin::{Definition, InputError};
pub use random::Random;
pub use search::{Report, Searcher};
pub use solve::Solver;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
