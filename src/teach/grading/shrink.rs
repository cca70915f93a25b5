//! Making a failing tree smaller.

use crate::teach::tree::{Annotation, Node, Tree};

/// Orders trees from the simplest: by leaves, then edges, then the size of their numbers and
/// annotations.
pub fn weight(tree: &Tree) -> (usize, usize, u64) {
    let edges = tree.nodes().iter().map(|node| node.children().len()).sum();
    let size = |number: f64| (2.0 * number.abs()) as u64 + u64::from(number < 0.0);
    let stated = |it: &Annotation| {
        u64::from(it.mover.is_some()) + it.estimate.map_or(0, |guess| 1 + size(guess))
    };
    let sizes = numbers(tree).map(size).chain(tree.annotations().iter().map(stated));
    (numbers(tree).count(), edges, sizes.sum())
}

/// Simplifies `tree` step by step while it `fails`, which is asked at most `questions` times.
pub fn shrink(mut tree: Tree, mut questions: usize, fails: &mut dyn FnMut(&Tree) -> bool) -> Tree {
    while questions > 0 {
        let (now, mut simpler) = (weight(&tree), variants(&tree));
        simpler.retain(|other| weight(other) < now);
        simpler.sort_by_cached_key(weight);
        simpler.dedup();
        let Some(found) = simpler.iter().take(questions).position(&mut *fails) else { return tree };
        questions -= found + 1;
        tree = simpler.swap_remove(found);
    }
    tree
}

fn numbers(tree: &Tree) -> impl Iterator<Item = f64> {
    tree.nodes()
        .iter()
        .filter_map(|node| if let Node::Leaf(number) = node { Some(*number) } else { None })
}

/// The trees that are one edit away.
fn variants(tree: &Tree) -> Vec<Tree> {
    let (nodes, values) = (tree.nodes(), tree.values());
    let renumbered = |root, change: &dyn Fn(f64) -> f64| {
        let changed = |node: &Node| {
            if let Node::Leaf(number) = node { Node::Leaf(change(*number)) } else { node.clone() }
        };
        Tree::annotated(&nodes.iter().map(changed).collect::<Vec<_>>(), tree.annotations(), root)
    };
    let mut ranks: Vec<_> = numbers(tree).collect();
    ranks.sort_by(f64::total_cmp);
    ranks.dedup();
    let rank = |number: f64| ranks.partition_point(|&other| other < number) as f64;
    let ranked = |zero: usize| renumbered(Tree::ROOT, &|number| rank(number) - zero as f64);
    let mut trees: Vec<_> = (0..=ranks.len()).map(ranked).collect();
    // Without shared nodes, a subtree may move up to any depth.
    let may_rise = tree.shared_names().iter().all(Option::is_none);
    for (id, node) in nodes.iter().enumerate() {
        let mut others = Vec::new();
        match node {
            Node::Leaf(number) => {
                others.extend([0.0, 1.0, -1.0, number - number.signum()].map(Node::Leaf))
            }
            Node::Branch(children) => {
                trees.extend([1.0, -1.0].map(|sign| renumbered(id, &|number| sign * number)));
                others.push(Node::Leaf(values[id]));
                for (index, &child) in children.iter().enumerate() {
                    let rest = [&children[..index], &children[index + 1..]].concat();
                    others.extend((!rest.is_empty()).then_some(Node::Branch(rest)));
                    let lower = [child].into_iter().chain(tree.children(child).iter().copied());
                    others.extend(lower.filter(|_| may_rise).map(|lower| nodes[lower].clone()));
                }
            }
        }
        for other in
            others.into_iter().filter(|other| id != Tree::ROOT || !other.children().is_empty())
        {
            let mut edited = nodes.to_vec();
            edited[id] = other;
            trees.push(Tree::annotated(&edited, tree.annotations(), Tree::ROOT));
        }
        let stated @ Annotation { mover, estimate } = tree.annotations()[id];
        let plainer = [(None, estimate), (mover, None), (mover, estimate.map(f64::signum))];
        for other in plainer.map(|(mover, estimate)| Annotation { mover, estimate }) {
            if other != stated {
                let mut edited = tree.annotations().to_vec();
                edited[id] = other;
                trees.push(Tree::annotated(nodes, &edited, Tree::ROOT));
            }
        }
    }
    trees
}
