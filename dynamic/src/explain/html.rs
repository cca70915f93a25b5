//! Searches as one offline page. The page does its own layout, since subtrees fold.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use plywise::teach::trace::{Event, Look, Step, Value as Worth, window_text};
use serde_json::{Value, json};

use super::Explanation;
use super::card;
use crate::picture::{Sprites, escape, svg};

const BODY: &str = include_str!("../../assets/explain/body.html");
const STYLE: &str = include_str!("../../assets/explain/style.css");
const MODULES: [(&str, &str); 6] = [
    ("explain/camera.js", include_str!("../../assets/explain/camera.js")),
    ("explain/draw.js", include_str!("../../assets/explain/draw.js")),
    ("explain/layout.js", include_str!("../../assets/explain/layout.js")),
    ("explain/main.js", include_str!("../../assets/explain/main.js")),
    ("explain/pane.js", include_str!("../../assets/explain/pane.js")),
    ("explain/search.js", include_str!("../../assets/explain/search.js")),
];
/// What would end a URL, or the element that holds it.
const ENCODED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

pub fn page(searches: &[Explanation]) -> String {
    let mut sprites = Sprites::default();
    let data: Value = searches.iter().map(|search| data(search, &mut sprites)).collect();
    // No text of a game may close the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    let title =
        searches.iter().map(|search| escape::xml(&search.title)).collect::<Vec<_>>().join("; ");
    let (definitions, import_map) = (svg::definitions(&sprites, "s"), import_map());
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{BODY}<svg class="sprites" aria-hidden="true">{definitions}</svg>
<script id="searches" type="application/json">{data}</script>
<script type="importmap">{import_map}</script>
<script type="module">import "explain/main.js";</script>
</body>
</html>
"#
    )
}

/// Each module as a `data:` URL, so that the page is one file. Such a module has no folder, and so
/// imports the others by these names, not by relative paths.
fn import_map() -> Value {
    let url = |source| format!("data:text/javascript,{}", utf8_percent_encode(source, ENCODED));
    let imports: Value = MODULES.iter().map(|&(name, source)| (name, url(source))).collect();
    json!({"imports": imports})
}

/// As `search.js` describes it.
fn data(search: &Explanation, sprites: &mut Sprites) -> Value {
    let trace = &search.trace;
    let cards = card::cards(trace).into_iter().map(|mut card| {
        let mut object = json!(card);
        // A mean changes from step to step, so its box needs room for a long one.
        if !trace.simulations.is_empty() {
            card.value = format!("{:0<7}", card.value);
        }
        (object["size"], object["room"]) = (json!(card.size()), json!(card.room()));
        object
    });
    let boards = trace.looks.iter().map(|look| match look {
        Look::Board(board) => sprites.board(board),
        _ => Vec::new(),
    });
    json!({
        "title": search.title,
        "summary": search.summary(),
        "omission": search.omission(),
        "legend": search.legend(),
        "sampled": search.is_sampled(),
        "simulations": trace.first_simulations().iter().map(|it| json!([it.path, it.reward])).collect::<Vec<_>>(),
        "roots": trace.roots,
        "cards": cards.collect::<Vec<_>>(),
        "boards": boards.collect::<Vec<_>>(),
        "steps": trace.steps().iter().map(step).collect::<Vec<_>>(),
    })
}

fn step(Step { node, event, sentence, .. }: &Step) -> Value {
    let name = match *event {
        Event::Improve(score, window) => {
            let best = Worth { score, bound: plywise::search::Bound::Exact }.to_string();
            return json!([node, "improve", sentence, best, window.map(window_text)]);
        }
        Event::Enter => "enter",
        Event::Read => "read",
        Event::Cut => "cut",
        Event::Leave => "leave",
        Event::Select => "select",
        Event::Expand => "expand",
        Event::PlayOut => "playout",
        Event::BackUp => "backup",
        _ => "keep",
    };
    json!([node, name, sentence])
}
