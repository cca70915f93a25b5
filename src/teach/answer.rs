use super::trace::{Kind, Trace};

/// What a search of a numbered tree found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The value of the root.
    pub value: f64,
    /// The index of the root's best child.
    pub mv: Option<usize>,
    /// The leaves that were read, in order, each as its path of child indices.
    pub visited: Vec<Vec<usize>>,
}

impl Answer {
    /// An answer of these parts.
    pub fn new(value: f64, mv: Option<usize>, visited: Vec<Vec<usize>>) -> Self {
        Self { value, mv, visited }
    }

    /// The answer in the whole trace of a numbered tree.
    pub(super) fn of(trace: &Trace) -> Self {
        let index = |id: usize| trace.nodes[id].mv.as_ref()?.parse().ok();
        let path = |leaf| {
            let upwards = std::iter::successors(Some(leaf), |&id: &usize| trace.nodes[id].parent);
            let mut path: Vec<usize> = upwards.filter_map(index).collect();
            path.reverse();
            path
        };
        let leaves =
            (0..trace.nodes.len()).filter(|&id| matches!(trace.nodes[id].kind, Kind::Leaf(_)));
        let best = trace.nodes[0].children.iter().find(|&&child| trace.nodes[child].on_best_line);
        Self::new(
            trace.report.score.to_number(),
            best.and_then(|&id| index(id)),
            leaves.map(path).collect(),
        )
    }
}
