//! Searches as one offline page. The page does its own layout, since subtrees fold.

use plywise::teach::trace::{Event, Look, Step, Value as Worth, window_text};
use serde_json::{Value, json};

use super::Explanation;
use super::card;
use crate::picture::{Sprites, escape, svg};

const BODY: &str = include_str!("../../assets/explain/body.html");
const STYLE: &str = include_str!("../../assets/explain/style.css");
/// Each after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("../../assets/explain/search.js"),
    include_str!("../../assets/explain/layout.js"),
    include_str!("../../assets/explain/draw.js"),
    include_str!("../../assets/explain/camera.js"),
    include_str!("../../assets/explain/pane.js"),
    include_str!("../../assets/explain/main.js"),
];

pub fn page(searches: &[Explanation]) -> String {
    let mut sprites = Sprites::default();
    let data: Value = searches.iter().map(|search| data(search, &mut sprites)).collect();
    // No text of a game may close the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    let title =
        searches.iter().map(|search| escape::xml(&search.title)).collect::<Vec<_>>().join("; ");
    let (definitions, script) = (svg::definitions(&sprites, "s"), script());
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
<script type="module">
{script}
</script>
</body>
</html>
"#
    )
}

/// The modules as one, because a page that is a single file can import none.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let lines = lines.filter(|line| !line.starts_with("import "));
    lines.map(|line| line.trim_start_matches("export ")).collect::<Vec<_>>().join("\n")
}

/// As `search.js` describes it.
fn data(search: &Explanation, sprites: &mut Sprites) -> Value {
    let trace = &search.trace;
    let cards = card::cards(trace).into_iter().map(|card| {
        let mut object = json!(card);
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
        _ => "keep",
    };
    json!([node, name, sentence])
}
