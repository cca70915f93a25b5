//! Numbered trees and answers, as worksheets and the grader write them.

use plywise::teach::Answer;
use plywise::teach::grading::Task;
use plywise::teach::tree::Tree;
use plywise_dynamic::figures::json_number;
use serde_json::{Map, Value, json};

/// The fields `tree` and, for the table task, `shared`.
pub fn tree_json(tree: &Tree, task: Task) -> Map<String, Value> {
    let mut fields: Map<_, _> =
        serde_json::from_str(&tree.to_json()).expect("our trees are shallow");
    if task == Task::Table {
        fields.entry("shared").or_insert(json!({}));
    }
    fields
}

pub fn answer_json(answer: &Answer) -> Value {
    json!({"value": json_number(answer.value), "move": answer.mv, "visited": answer.visited})
}
