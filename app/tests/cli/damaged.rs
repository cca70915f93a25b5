//! The command's own parsers on arbitrary input. `PROPTEST_CASES` makes the run longer.

use std::io::read_to_string;

use plywise::plugin::Host;
use plywise_app::AnyGame;
use plywise_dynamic::files::Decoded;
use plywise_games::tictactoe::TicTacToe;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const AGENTS: &str = "(engine|mcts|perfect|net|\\PC?):\
    ((depth|time|nodes|hash|c|eval|ties|file)=[-0-9._e'\"é ]{0,22}(ms|s|y)?,?){0,3}";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), ..Config::default() })]

    #[test]
    fn an_agent_is_named_as_it_was_read_or_is_refused(text in AGENTS) {
        let game = AnyGame::host(TicTacToe::new().definition());
if let Ok(spec) = game.resolve(&text) {
let _ = game.agent(&spec, 0);
            prop_assert_eq!(spec.to_string(), text.trim());
        }
    }

    #[test]
    fn any_bytes_give_utf8_with_plain_line_ends_or_are_refused(bytes: Vec<u8>, mark in 0..4_usize) {
        let file = [[&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"][mark], &bytes].concat();
        match read_to_string(Decoded::new(&file[..])) {
            Ok(text) => prop_assert!(!text.contains('\r')),
            Err(error) => prop_assert!(error.to_string().starts_with("it is"), "{}", error),
        }
    }
}
