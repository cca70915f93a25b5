//! The LaTeX that is written compiles. Without pdfLaTeX these tests pass, unless
//! `PLYWISE_NEEDS_LATEX` is set.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::program::run;

/// Compiles the file `name` in `folder`, and asserts that it gives this many `pages`.
pub fn assert_compiles(folder: &TempDir, name: &str, pages: usize) {
    let mut latex = Command::new("pdflatex");
    latex.args(["-halt-on-error", "-no-shell-escape", name]).stdin(Stdio::null());
    let Ok(done) = latex.current_dir(folder).output() else {
        assert!(std::env::var_os("PLYWISE_NEEDS_LATEX").is_none(), "pdflatex was not found");
        return eprintln!("pdflatex was not found, so {name} is not compiled");
    };
    let log = String::from_utf8_lossy(&done.stdout);
    assert!(done.status.success() && log.contains(&format!(".pdf ({pages} page")), "{log}");
}

#[test]
fn two_trees_of_boards_compile_alone_and_in_a_document() {
    let folder = TempDir::new().unwrap();
    let explain = |search: &str, name: &str| {
        let out = folder.path().join(name);
        assert_eq!(run(&format!("explain {search} --out {}", out.display())).code, 0);
    };
    explain("checkers --agent alphabeta:depth=4 --agent minimax:depth=4", "large.tex");
    assert_compiles(&folder, "large.tex", 1);

    explain("tictactoe --agent alphabeta:depth=1", "small.tex");
    let twice = r"\resizebox{\linewidth}{!}{\input{small}}\par".repeat(2);
    let document = format!(
        r"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{twice}\end{{document}}"
    );
    fs::write(folder.path().join("slide.tex"), document).unwrap();
    assert_compiles(&folder, "slide.tex", 1);
}

#[test]
fn worksheets_compile_whatever_the_names() {
    let folder = TempDir::new().unwrap();
    let (names, out) = (folder.path().join("names.txt"), folder.path().display());
    fs::write(&names, "Jo\u{308}rg Mu\u{308}ller\nA_b & {c} 5% \\end ~^$# Łucja 李\n").unwrap();
    assert_eq!(
        run(&format!("worksheet alphabeta --names {} --out {out}", names.display())).code,
        0
    );
    assert!(
        fs::read_to_string(folder.path().join("alphabeta-sheets.tex"))
            .unwrap()
            .contains("Jörg Müller")
    );
    assert_compiles(&folder, "alphabeta-sheets.tex", 2);
}
