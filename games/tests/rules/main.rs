//! The rules, notation, evaluators and view of each game.

mod connect4;
