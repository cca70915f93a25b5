//! A grade, for the student and for scripts.

use plywise::teach::Answer;
use plywise::teach::grading::{Failure, Grade, Task};
use plywise_dynamic::style;
use serde_json::{Value, json};

use crate::homework::{answer_json, tree_json};
use crate::terminal::Table;

/// More leaves than this are not listed side by side.
const MOST_LISTED: usize = 24;

pub fn row(task: Task, grade: &Grade) -> Value {
    let mut row =
        json!({"passed": grade.failure.is_none(), "trees": grade.trees, "right": grade.right});
    if let Some(failure) = &grade.failure {
        row["diagnosis"] = failure.diagnosis.into();
        for (field, value) in tree_json(&failure.tree, task) {
            row[field] = value;
        }
        row["message"] = message(failure).into();
        row["expected"] = answer_json(&failure.expected);
        row["actual"] = json!(failure.actual.as_ref().map(answer_json));
    }
    row
}

pub fn message(failure: &Failure) -> String {
    format!("{} {}", failure.difference, failure.advice).trim_end().to_owned()
}

pub fn in_full(task: Task, grade: &Grade) -> String {
    let Some(failure) = &grade.failure else {
        return format!("{}: all {} trees are right.", style::good("Passed"), grade.trees);
    };
    let Failure { diagnosis, advice, tree, difference, expected, .. } = failure;
    let mut parts = vec![
        format!(
            "{}: {diagnosis}. {} of {} trees are right.",
            style::error("Failed"),
            grade.right,
            grade.trees
        ),
        format!("The smallest failing tree found:\n  {}", Value::Object(tree_json(tree, task))),
    ];
    parts.extend(
        failure.actual.as_ref().map(|actual| side_by_side(task, expected, actual).to_string()),
    );
    parts.push(difference.clone());
    if !advice.is_empty() {
        parts.push(format!("{} {advice}", style::strong("Hint:")));
    }
    if failure.actual.is_some() {
        let agent = task.algorithm();
        parts.push(format!(
            "See it searched: plywise explain tree --position '{tree}' --agent {agent}"
        ));
    }
    parts.join("\n\n")
}

fn side_by_side(task: Task, expected: &Answer, actual: &Answer) -> Table {
    let mut table = Table::new(&["", "Expected", "Actual"]);
    let mut add = |label: &str, cell: &dyn Fn(&Answer) -> String| {
        let cells = [cell(expected), cell(actual)];
        table.row([label.to_owned()].into_iter().chain(cells));
    };
    add("value", &|answer| (answer.value + 0.0).to_string());
    add("move", &|answer| answer.mv.map_or("none".to_owned(), |mv| mv.to_string()));
    if task == Task::Value {
        return table;
    }
    add("leaves read", &|answer| answer.visited.len().to_string());
    for index in 0..expected.visited.len().max(actual.visited.len()).min(MOST_LISTED) {
        let path = |path: &Vec<usize>| format!("{:?}", &path[..path.len().min(12)]);
        add("", &|answer| answer.visited.get(index).map(path).unwrap_or_default());
    }
    table
}
