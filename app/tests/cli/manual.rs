//! The manual and the help stay true to the program.

use crate::program::{row, run};

/// Asserts that `page` has at `least` so many blocks of Rust, each from a file of `example`.
pub fn assert_quotes(page: &str, least: usize, example: &[&str]) {
    let blocks: Vec<_> =
        page.split("```rust").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() >= least);
    for block in blocks {
        assert!(example.iter().any(|it| it.contains(block.trim())), "not in the example:{block}");
    }
}

#[test]
fn the_tutorials_code_is_the_compiled_example() {
    let example = [
        include_str!("../../examples/othello/main.rs"),
        include_str!("../../examples/othello/rules.rs"),
        include_str!("../../examples/othello/view.rs"),
        include_str!("../../examples/einstein/rules.rs"),
    ];
    assert_quotes(include_str!("../../../docs/your-own-game.md"), 5, &example);
}

#[test]
fn the_board_in_the_manual_is_the_compiled_one() {
    let block = include_str!("../../../docs/boards.md").split("```").nth(1).unwrap();
    let views = include_str!("../../../benches/games/src/views.rs");
    assert!(views.contains(block.trim_start_matches("rust").trim()), "{block}");
}

#[path = "../../examples/othello/rules.rs"]
mod othello;

#[test]
fn the_tutorials_game_has_the_published_perft_counts() {
    use plywise::game::{Counting, Game, perft};

    let (game, stop) = (othello::Othello, plywise::Stop::new());
    let counts = [1, 2, 3, 4, 5, 6, 9]
        .map(|depth| perft(&game, &game.start(), depth, Counting::Bulk, &stop).unwrap());
    // The first passes come on ply 9.
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 3_005_288]);
}

#[test]
fn every_command_has_an_example_and_a_place_in_the_manual() {
    let help = run("--help").stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.len() >= 20, "{names:?}");
    for name in names {
        assert!(
            run(&format!("{name} --help")).stdout.contains(&format!("plywise {name}")),
            "{name}"
        );
        assert!(run(&format!("{name} --help")).stdout.contains("Example"), "{name} has no example");
        assert!(include_str!("../../../docs/commands.md").contains(&format!("`{name}")), "{name}");
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(row("completions bash")["script"].as_str().unwrap().contains("--keep-table"));
}
