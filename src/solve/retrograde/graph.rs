//! Retrograde analysis on a graph that is held whole, with positions known by number.

use super::state_space::before_move;
use crate::{Player, Score};

const NO_EDGE: u32 = u32::MAX;

struct Node {
    mover: Player,
    /// A draw until it is known to be something else.
    score: Score<i32>,
    /// The moves that are not yet known to lose.
    undecided_moves: u32,
    /// The head of a linked list of the moves that lead here.
    last_edge: u32,
}

struct Edge {
    from: u32,
    previous: u32,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Graph {
    /// Adds a position, with its score if that is known without looking at its moves.
    pub fn add_position(&mut self, mover: Player, score: Option<Score<i32>>) -> u32 {
        let score = score.unwrap_or(Score::Value(0));
        self.nodes.push(Node { mover, score, undecided_moves: 0, last_edge: NO_EDGE });
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub fn add_move(&mut self, from: u32, to: u32) {
        self.nodes[from as usize].undecided_moves += 1;
        let edge = self.edges.len() as u32;
        let previous = std::mem::replace(&mut self.nodes[to as usize].last_edge, edge);
        self.edges.push(Edge { from, previous });
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    /// Every position's score.
    pub fn solve(mut self) -> Vec<Score<i32>> {
        let mut by_distance = Vec::new();
        for (node, id) in self.nodes.iter().zip(0..) {
            schedule(&mut by_distance, node.score, id);
        }
        // In order of distance, the first win to arrive is the fastest and the last loss the
        // slowest.
        let mut plies = 0;
        while let Some(decided) = by_distance.get_mut(plies).map(std::mem::take) {
            for id in decided {
                let Node { mover, score, last_edge: mut edge, .. } = self.nodes[id as usize];
                while let Some(&Edge { from, previous }) = self.edges.get(edge as usize) {
                    let parent = &mut self.nodes[from as usize];
                    let score = before_move(score, parent.mover == mover);
                    parent.undecided_moves -= 1;
                    let decides = matches!(score, Score::Win(_)) || parent.undecided_moves == 0;
                    if decides && parent.score == Score::Value(0) {
                        parent.score = score;
                        schedule(&mut by_distance, score, from);
                    }
                    edge = previous;
                }
            }
            plies += 1;
        }
        drop(self.edges);
        self.nodes.iter().map(|node| node.score).collect()
    }
}

fn schedule(by_distance: &mut Vec<Vec<u32>>, score: Score<i32>, id: u32) {
    if let Some(plies) = score.plies() {
        by_distance.resize_with(by_distance.len().max(plies as usize + 1), Vec::new);
        by_distance[plies as usize].push(id);
    }
}
