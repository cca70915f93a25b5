//! Worksheets as printable pages, and numbered trees as JSON.

mod json;
mod page;
mod print;

pub use json::{answer_json, tree_json};
pub use page::Page;
pub use print::{html, is_ours, latex};
