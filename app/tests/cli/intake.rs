//! Downloads from course platforms, as `tournament` and `grade` read them.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use zip::write::SimpleFileOptions;

use crate::program::{Done, assert_refused, run};

pub const BOT: &str =
    "import json, sys\nfor line in sys.stdin:\n    print(json.loads(line)['legal'][0])\n";
const BROKEN: &str = "import sys\nfor line in sys.stdin:\n    raise NotImplementedError\n";

type Files<'a> = [(&'a str, &'a [u8])];

pub fn folder(files: &Files) -> TempDir {
    let top = tempdir().unwrap();
    for (name, bytes) in files {
        let path = top.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    top
}

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gauntlet(download: &Path, flags: &str) -> Done {
    let out = tempdir().unwrap();
    let done = run(&format!(
        "--json tournament tictactoe --bots {download:?} --agent random --gauntlet --games 1 \
         --opening-plies 0 --out {:?} {flags}",
        out.path()
    ));
    assert_eq!(done.code, 0, "{}", done.stderr);
    done
}

/// For each student, in order: the name, the ID, and "played" or what went wrong.
fn fates(done: &Done) -> Vec<[String; 3]> {
    let fate = |row: &Value| {
        let played = if row["forfeits"] == json!({}) { "played" } else { "forfeited" };
        let texts =
            [row["name"].as_str(), row["id"].as_str(), row["left_out"].as_str().or(Some(played))];
        texts.map(|text| text.unwrap_or_default().to_owned())
    };
    let mut all: Vec<_> =
        done.rows().iter().filter(|row| row["name"] != "random").map(fate).collect();
    all.sort();
    all
}

#[test]
fn moodles_download_is_read_zipped_or_not_and_stays_as_it_was() {
    let needy = format!("import helper\nopen('Data/Weights.txt')\nopen('log', 'w')\n{BOT}");
    let cells = ["%matplotlib inline", BOT].map(|it| json!({"cell_type": "code", "source": [it]}));
    let notebook = json!({"cells": cells}).to_string();
    let nested = zipped(&[
        ("hw\\src\\bot.py", BOT.as_bytes()),
        ("__MACOSX/hw/._bot.py", b"\0"),
        ("hw/env/pyvenv.cfg", b""),
        ("hw/env/bin/main.py", BROKEN.as_bytes()),
        ("hw/report.pdf", b"%PDF"),
    ]);
    let files: &Files = &[
        ("Student Ä_11_assignsubmission_file/Work.PY.txt", needy.as_bytes()),
        ("Student Ä_11_assignsubmission_file/Helper.py", b""),
        ("Student Ä_11_assignsubmission_file/data/weights.TXT", b"1"),
        ("Student Ä_11_assignsubmission_file/test_work.py", BROKEN.as_bytes()),
        ("Student Ä_11_assignsubmission_file/pyvenv.cfg", b""),
        ("Student Ä_11_assignsubmission_onlinetext/onlinetext.html", b"<p>"),
        ("Student B_12_assignsubmission_file_/hw.zip", &nested),
        ("Student B_13_assignsubmission_file_work.ipynb", notebook.as_bytes()),
        ("Student C_14_assignsubmission_file/report.pdf", b"%PDF"),
    ];
    let (unpacked, packed) = (folder(files), folder(&[("all.zip", &zipped(files))]));
    for download in [unpacked.path(), &packed.path().join("all.zip")] {
        let found = fates(&gauntlet(download, ""));
        assert_eq!(found[0], ["Student B (12)", "12", "played"]);
        assert_eq!(found[1], ["Student B (13)", "13", "played"]);
        assert!(found[2][2].contains("no program in report.pdf"), "{found:?}");
        assert_eq!(found[3..], [["Student Ä", "11", "played"]]);
    }
    let own = unpacked.path().join("Student Ä_11_assignsubmission_file");
    assert_eq!(fs::read_dir(own).unwrap().count(), 5);
}

#[test]
fn canvass_renamed_files_find_each_other() {
    let needy = format!("import helper\nopen('data/book.csv')\n{BOT}");
    let download = folder(&[
        ("studenta_LATE_21_9001_work-2.py", needy.as_bytes()),
        ("studenta_LATE_21_9002_helper-1.py", b""),
        ("studenta_LATE_21_9003_book-1.csv", b""),
        ("studenta_LATE_21_9004_report.pdf", b"%PDF"),
        ("studentb_22_link.html", b""),
        ("grades.csv", b""),
    ]);
    let found = fates(&gauntlet(download.path(), ""));
    assert_eq!(found[0], ["studenta", "21", "played"]);
    assert!(found.len() == 2 && found[1][2].contains("link.html"), "{found:?}");
}

#[test]
fn gradescopes_teams_play_once_and_each_member_has_a_row() {
    let list = "---\nsubmission_1:\n  :submitters:\n  - :name: \"Student \\xC4\"\n    :sid: '0012345'\n  \
        - :name: Student B\n    :sid: \n  :created_at: 2026-01-01 10:00:00.000000000 Z\n  :results:\n    \
        output: |-\n      :name: nobody\nsubmission_2:\n  :submitters:\n  - :name: Student C\n    :sid: 089\n";
    let export = zipped(&[
        ("assignment_5_export/submission_metadata.yml", list.as_bytes()),
        ("assignment_5_export/submission_1/bot.py", BOT.as_bytes()),
    ]);
    let done = gauntlet(&folder(&[("export.zip", &export)]).path().join("export.zip"), "");
    let team = "Student Ä & Student B";
    assert_eq!(
        fates(&done),
        [
            ["Student C", "089", "it holds no files"],
            [team, "", "played"],
            [team, "0012345", "played"]
        ]
    );
    assert_eq!(done.rows()[2]["games"], 1);
}

#[test]
fn among_several_programs_one_is_taken_openly_or_a_pattern_is_asked_for() {
    let other = BOT.replace("[0]", "[-1]");
    let download = folder(&[
        ("a/bot.py", BROKEN.as_bytes()),
        ("a/mine.py", BOT.as_bytes()),
        ("b/one.py", BOT.as_bytes()),
        ("b/two.py", other.as_bytes()),
        (
            "c/loop.py",
            b"import sys\ndef run():\n    exec(open('code').read())  # reads sys.stdin\n",
        ),
        ("c/code", BOT.as_bytes()),
        ("c/start.py", b"import loop\nloop.run()\n"),
        ("c/plot.py", b"print(input('Which chart?'))\n"),
        ("d/test.py", BOT.as_bytes()),
        ("d/helper.py", b""),
    ]);
    let done = gauntlet(download.path(), "");
    let found = fates(&done);
    assert_eq!([&found[0][2], &found[2][2], &found[3][2]], ["played"; 3]);
    assert!(found[1][2].contains("(one.py, two.py); name one with --main"), "{found:?}");
    assert!(done.stderr.contains("a: mine.py was taken, and not bot.py"), "{}", done.stderr);

    let done = gauntlet(download.path(), "--main TW*.py");
    assert!(fates(&done).iter().all(|it| it[2] == "played"));
    assert!(done.stderr.contains("b: two.py was taken, and not one.py"), "{}", done.stderr);
}

#[test]
fn archives_keep_to_their_limits_and_their_folders() {
    let bot = zipped(&[("bot.py", BOT.as_bytes())]);
    let deep = (0..3).fold(bot.clone(), |inner, _| zipped(&[("inner.zip", &inner)]));
    let escaping = zipped(&[("../../escaped.py", BOT.as_bytes())]);
    // The size of its file, as its directory states it.
    let stating = |size: u32| {
        let (mut zip, entry) = (bot.clone(), bot.windows(4).position(|it| it == b"PK\x01\x02"));
        zip[entry.unwrap() + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let download = folder(&[
        ("a.zip", &bot),
        ("b.zip", &deep),
        ("c.zip", &escaping),
        ("d.zip", &stating(300 << 20)),
        ("e.zip", &stating(5)),
        ("f.zip", &bot[..bot.len() / 2]),
    ]);
    let found = fates(&gauntlet(download.path(), ""));
    let causes = ["played", "3 deep", "leads out", "200 MB", "cannot be unpacked", "damaged"];
    assert!(
        found.len() == 6 && found.iter().zip(causes).all(|(it, cause)| it[2].contains(cause)),
        "{found:?}"
    );
    let whole = download.path().join("c.zip");
    assert_refused(
        &format!("tournament tictactoe --games 2 --out unused --bots {whole:?}"),
        "leads out",
    );
}

#[test]
fn a_plain_folders_programs_run_where_they_are() {
    let here = std::env::current_dir().unwrap();
    let bot = format!("import os, _shared\nassert os.path.samefile('.', {here:?})\n{BOT}");
    let download = folder(&[
        ("a.py", bot.as_bytes()),
        ("a.pdf", b"%PDF"),
        ("_shared.py", b""),
        ("lib/tools.py", b"def tool(): pass"),
    ]);
    let done = gauntlet(download.path(), "");
    assert_eq!(fates(&done), [["a", "", "played"]]);
    assert!(done.stderr.contains("lib is left out"), "{}", done.stderr);
}

#[test]
#[cfg(unix)]
fn a_wrapper_starts_in_the_scratch_copy_and_gets_paths_from_there() {
    let download = folder(&[
        ("A_1_assignsubmission_file/bot", b"#!/bin/sh\nread -r turn; echo 99\n"),
        ("B_2_assignsubmission_file/bot.py", BOT.as_bytes()),
    ]);
    let check = r#"'sh -c "echo \"$*\" | grep -q \" ./bot\" && exec \"$@\"" sh env'"#;
    let rows = gauntlet(download.path(), &format!("--wrap {check}")).rows();
    let forfeits = |name| &rows.iter().find(|row| row["name"] == name).unwrap()["forfeits"];
    assert_eq!([forfeits("A"), forfeits("B")], [&json!({"illegal": 1}), &json!({})]);
}

#[test]
fn java_is_compiled_under_its_classs_name_or_refused_with_the_cause() {
    let bot = r#"package hw;
        class Turn { static String move(String it) { return it.split("legal\":..")[1].substring(0, 2); } }
public class MyBot { public static void main(String[] arguments) {
            var input = new java.util.Scanner(System.in);
            while (input.hasNextLine()) System.out.println(Turn.move(input.nextLine()));
        } }"#;
    let download = folder(&[("a_31_9001_MyBot-1.java", bot.as_bytes())]);
    if which::which("javac").is_ok() {
        assert_eq!(fates(&gauntlet(download.path(), "")), [["a", "31", "played"]]);
    } else {
        let flags = format!("--games 2 --agent random --out unused --bots {:?}", download.path());
        assert_refused(&format!("tournament tictactoe {flags}"), "needs a JDK");
    }
}
