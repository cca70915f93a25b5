//! Worksheets as printable pages, and students' programs as the grader's students.

mod page;
mod print;
mod submission;

pub use page::Page;
pub use print::{html, is_ours, latex};
pub use submission::{Submission, answer_json, tree_json};
