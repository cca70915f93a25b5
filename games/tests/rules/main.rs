//! The rules, notation, evaluators and view of each game.

mod checkers;
mod connect4;
mod muehle;
mod support;
mod tictactoe;
mod tree;
