//! The grader protocol: one JSON line each way for each tree.

use std::time::Duration;

use plywise::teach::Answer;
use plywise::teach::grading::{Mishap, Student, Task};
use plywise::teach::tree::Tree;
use plywise::{InputError, Stop};
use plywise_dynamic::figures::json_number;
use serde_json::{Map, Value, json};

use crate::process::{Failure, Process, Program};

/// A program may take this much longer over its first tree.
const START_UP: Duration = Duration::from_secs(2);

const CRASH: &str =
    "The program must answer each line of its input, and end only when the input ends.";
const TIMEOUT: &str = "Read one line at a time, not all of the input, and flush the output after each \
    answer. If that is so already, look for a loop that never ends.";
const STRAY_OUTPUT: &str = "Standard output is for answers alone. Print anything else to standard \
    error: in Python, print(..., file=sys.stderr).";
const BAD_ANSWER: &str = "An answer is one line of JSON, such as \
    {\"value\":3,\"move\":0,\"visited\":[[0,0],[0,1],[1,0]]}. In Python, use json.dumps.";

/// A student's program, which is started when it is first asked.
pub struct Submission<'a> {
    program: &'a Program,
    task: Task,
    time: Duration,
    stop: &'a Stop,
    process: Option<Process>,
}

impl<'a> Submission<'a> {
    pub fn new(program: &'a Program, task: Task, time: Duration, stop: &'a Stop) -> Self {
        Self { program, task, time, stop, process: None }
    }
}

impl Student for Submission<'_> {
    fn answer(&mut self, tree: &Tree) -> Result<Answer, Mishap> {
        let cannot_start = |error| Mishap::new("crash", format!("{error:#}"), "");
        if let Some(line) = self.process.as_mut().and_then(Process::unasked_line) {
            self.process = None;
            let event =
                format!("The program printed {} after its answer.", InputError::quote(&line));
            return Err(Mishap::new("stray-output", event, STRAY_OUTPUT));
        }
        let (mut process, time) = match self.process.take() {
            Some(process) => (process, self.time),
            None => (self.program.start().map_err(cannot_start)?, self.time + START_UP),
        };
        let question = Value::Object(tree_json(tree, self.task)).to_string();
        match process.ask(&question, Some(time), self.stop) {
            Ok(line) => {
                self.process = Some(process);
                read_answer(&line, self.task)
            }
            Err(failure) => Err(mishap(&failure, &process.finish())),
        }
    }

    fn restart(&mut self) {
        self.process = None;
    }
}

fn mishap(failure: &Failure, log: &str) -> Mishap {
    let log =
        if log.is_empty() { String::new() } else { format!(" Its standard error ends:\n{log}") };
    let event = format!("The program {failure}.{log}");
    let mut mishap = match failure {
        Failure::Exited(_) => Mishap::new("crash", event, CRASH),
        Failure::Flood => Mishap::new("stray-output", event, STRAY_OUTPUT),
        Failure::Timeout(_) | Failure::Stopped => Mishap::new("timeout", event, TIMEOUT),
    };
    mishap.is_quick = matches!(failure, Failure::Exited(_));
    mishap
}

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

fn read_answer(line: &str, task: Task) -> Result<Answer, Mishap> {
    let quoted = InputError::quote(line);
    if !(line.starts_with('{')
        && (line.contains("value") || line.contains("visited") || line == "{"))
    {
        let event = format!("The program printed {quoted} in place of an answer.");
        return Err(Mishap::new("stray-output", event, STRAY_OUTPUT));
    }
    let bad = |cause: &str| {
        Mishap::new("bad-answer", format!("The answer {quoted} {cause}."), BAD_ANSWER)
    };
    // Python writes an infinite score as a word that JSON lacks. It is a wrong value all the same.
    let fields: Value =
        serde_json::from_str(&line.replace("Infinity", "1e9")).map_err(|_| bad("is not JSON"))?;
    let value = fields["value"].as_f64().ok_or_else(|| bad("has no number for \"value\""))?;
    // Java's `Double.MIN_VALUE` is not the lowest number but the least above zero.
    let value = if value.abs() < 1e-30 { 0.0 } else { value };
    let mv = fields.get("move").ok_or_else(|| bad("has no \"move\""))?;
    let path = |path: &Value| path.as_array()?.iter().map(index).collect::<Option<Vec<_>>>();
    let visited = fields["visited"].as_array().and_then(|paths| paths.iter().map(path).collect());
    let visited = visited.or((task == Task::Value).then(Vec::new));
    let visited = visited.ok_or_else(|| bad("has no list of paths for \"visited\""))?;
    Ok(Answer::new(value, index(mv), visited))
}

/// `1`, `1.0` or `"1"`.
fn index(field: &Value) -> Option<usize> {
    let number = field.as_f64().or_else(|| field.as_str()?.parse().ok())?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}
