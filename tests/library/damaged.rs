//! Every parser on damaged text. Set `FUZZ_ROUNDS` and `FUZZ_SEED` for a longer or another run.

use plywise::plugin::{Host, Spec};
use plywise::record::Record;
use plywise::{Definition, Game, Random};

/// A game, a position of it and a record of it.
const SAMPLES: [(&str, &str, &str); 8] = [
    (
        "checkers:draw=40",
        "W:WK19,23,a1:B9-12,K28.",
        "Title\n[Event \"A \\\"b\\\"\"]\n[GameType \"21,B\"]\n1. 11-15! {c {d}} 22 - 18 (22-17 (21-17)) \
         2. 15x22Oops $3 25x18 ; e\n1/2-1/2\n[FEN \"W:W27,2:B15,16,23,24\"] 27x11 16-20 *",
    ),
    (
        "checkers",
        "B:W18:B",
        "[Game \"checkers:draw=4\"]\n[Plywise \"1\"]\n[A \"\\u0041\\n\"] \"f6e5\" c3d4 0-1",
    ),
    (
        "muehle",
        "w a1,d1 b2,d5 7 7",
        "[Site \"PlayOK\"][GameType \"70,0\"] 1. 1 22 2. 2 23 3. 3x23 1-0",
    ),
    (
        "muehle:double=1,flying=off",
        "*******@/*****@**/*OOO**@* b m p 3 0 3 0 0 0",
        "[Variant \"Nine Men's Morris\"][FEN \"w a1,d1,g4 b2,d5,e3,f6 0 0\"] g4-g1xb2 d5–e5 *",
    ),
    ("connect4:width=5,height=4", "...../...../..O../.XX..", "1. 3 3 2. 4, 2 *"),
    ("connect4:width=9,height=13", "4453 -2", "44539"),
    ("tictactoe-swap:swaps=2", "O../.X./... O 1 1", "[FEN \"O../.X./... O\"] b2s A1 c3"),
    ("tree", "[[3,1.5e2,-8],[2,[4,6]]]", "[FEN \"[[3,5],[2,9]]\"] 0 1"),
];
const SPLINTERS: [&str; 30] = [
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "\"",
    "\\",
    "\n",
    "\r",
    " ",
    "-",
    "x",
    ":",
    ",",
    ".",
    "/",
    "=",
    "*",
    "0",
    "99999999999",
    "é",
    "İ",
    "–",
    "“",
    "\u{feff}",
    "\0",
    "…",
    "\n[Event \"",
    "K",
];

fn damage(text: &str, random: &mut Random) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let mut below = |limit: usize| random.bits() as usize % limit;
    for _ in 0..=below(4) {
        let start = below(bytes.len() + 1);
        let end = (start + below(3) * below(8)).min(bytes.len());
        let from = below(text.len());
        let patch = match below(5) {
            0 => Vec::new(),
            1 => vec![below(256) as u8],
            2 => text.bytes().skip(from).take(below(30)).collect(),
            _ => SPLINTERS[below(SPLINTERS.len())].into(),
        };
        bytes.splice(start..end, patch);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Gives a game a position, some moves and a file, and says whether it could read the file.
type Trial = dyn Fn(&str, &str, &str) -> bool;
struct Tried(Box<Trial>);

impl Host for Tried {
    fn host<G: Game>(definition: Definition<G>) -> Self {
        Self(Box::new(move |position, moves, file| {
            if let Ok(mut state) = definition.read_position(position) {
                let again = definition.read_position(&definition.write_position(&state)).unwrap();
                assert_eq!(again.legal_moves(), state.legal_moves(), "{position}");
                let _ = definition.play_moves(&mut state, moves);
            }
            let clean = clean_forms(&definition, file);
            assert_eq!(clean_forms(&definition, &clean.concat()), clean, "{file}");
            !clean.is_empty()
        }))
    }
}

fn clean_forms<G: Game>(definition: &Definition<G>, file: &str) -> Vec<String> {
    let clean = |mut record: Record| {
        definition.replay(&mut record);
        record.fault.is_none().then(|| record.to_string())
    };
    definition.records(file.as_bytes()).map(Result::unwrap).filter_map(clean).collect()
}

#[test]
fn damaged_text_never_panics_and_what_is_read_is_read_again() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (families, mut random) = (plywise_games::all(), Random::new(setting("FUZZ_SEED", 0)));
    for (name, position, file) in SAMPLES {
        let spec: Spec = name.parse().unwrap();
        let family = families.iter().find(|family| family.name() == spec.name()).unwrap();
        let Tried(trial) = family.create(&spec).unwrap();
        assert!(trial(position, "", file), "{name}");
        let moves = &file[file.rfind(']').map_or(0, |at| at + 1)..];
        for _ in 0..setting("FUZZ_ROUNDS", 1000) {
            let mut damaged = |text| damage(text, &mut random);
            let _ = damaged(name).parse().map(|spec| family.create(&spec));
            trial(&damaged(position), "", &damaged(file));
            trial("start", &damaged(moves), "");
        }
    }
}
