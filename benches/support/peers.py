"""Installing other programs, under `target/`."""

import json
import subprocess
import sys
import venv
from pathlib import Path

from .program import ROOT, cargo_metadata

PEERS = ROOT / "target" / "peers"

MINIMAX_MANIFEST = """[package]
name = "{name}"
edition = "2021"

[dependencies]
minimax = "={version}"

[workspace]
"""

MINIMAX_PRELUDE = """#![allow(warnings)]
#[path = {example}]
mod connect4;

fn board(columns: &str) -> connect4::Board {{
    columns.bytes().fold(Default::default(), |mut board, column| {{
        let place = connect4::Place {{ col: column - b'1' }};
        <connect4::Game as minimax::Game>::apply(&mut board, place).unwrap()
    }})
}}
"""


def enter_environment(requirement: str) -> None:
    """Installs a peer from PyPI, and runs this script again where it can be imported."""
    environment = PEERS / requirement.partition("=")[0]
    if Path(sys.prefix).resolve() == environment.resolve():
        return
    python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not environment.exists():
        venv.create(environment, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement]
    subprocess.run([python, *install], check=True)
    sys.exit(subprocess.run([python, *sys.argv], check=False).returncode)


def minimax_peer(name: str, main: str) -> Path:
    """A program on the minimax crate's own Connect 4, with the default release profile. The crate
    keeps that game among its examples, so it is compiled from where cargo unpacked the crate."""
    crate = next(each for each in cargo_metadata()["packages"] if each["name"] == "minimax")
    example = Path(crate["manifest_path"]).parent / "examples" / "connect4.rs"
    project = PEERS / name
    (project / "src").mkdir(parents=True, exist_ok=True)
    manifest = MINIMAX_MANIFEST.format(name=name, version=crate["version"])
    (project / "Cargo.toml").write_text(manifest)
    prelude = MINIMAX_PRELUDE.format(example=json.dumps(str(example), ensure_ascii=False))
    (project / "src" / "main.rs").write_text(prelude + main, encoding="utf-8")
    build = ["cargo", "build", "--quiet", "--release", "--target-dir", "target"]
    subprocess.run(build, cwd=project, check=True)
    return project / "target" / "release" / name
