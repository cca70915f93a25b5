//! The page's files, built into the binary.

use super::reply::{self, Reply};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "analysis.js",
    "api.js",
    "board.css",
    "board.js",
    "dom.js",
    "icon.svg",
    "index.html",
    "levels.js",
    "main.js",
    "moves.js",
    "page.css",
    "panels.css",
    "records.js",
    "rules.js",
    "seats.js",
    "session.js",
    "table.js",
];

/// The file that is served at `path`.
pub fn find(path: &str) -> Option<Reply> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix("/assets/")? };
    let (_, text) = FILES.iter().find(|(other, _)| *other == name)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(reply::whole(media_type, *text))
}
