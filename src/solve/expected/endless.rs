//! Play that can go on for ever.
//!
//! In a circle of moves, each position's bound rests on the next one's, so iteration never moves
//! them. But if one player can keep play inside a set of positions, an end component, then the
//! other gets no more than the best way out of it, or 0 for staying.

use foldhash::HashMap;

use super::components::Components;
use super::graph::{Graph, Kind, is_better};
use crate::Player;
use crate::limits::{NodeCounter, Stopped};

/// Stands for a child that is no member.
const OUTSIDE: u32 = u32::MAX;

/// Improves the bound of the player with the index `side` in the end components among `members`,
/// and tells whether any moved.
pub fn narrow(
    graph: &mut Graph,
    members: &[u32],
    side: usize,
    clock: &mut NodeCounter,
) -> Result<bool, Stopped> {
    let keeper = Player::BOTH[side];
    let places: HashMap<u32, u32> = members.iter().copied().zip(0..).collect();
    let place_of = |id: &u32| places.get(id).copied().unwrap_or(OUTSIDE);
    let moves = |&id: &u32| moves_to_try(graph, id, keeper).iter().map(place_of).collect();
    let mut moves: Vec<Vec<u32>> = members.iter().map(moves).collect();
    let is_chance =
        |place: u32| !matches!(graph.node(members[place as usize]).kind, Kind::Choice(_));
    let (components, groups) = end_components(&mut moves, &is_chance, clock)?;

    let mut has_moved = false;
    for component in components.iter().filter(|it| !moves[it[0] as usize].is_empty()) {
        let group = groups[component[0] as usize];
        let stays = |child: &u32| groups.get(place_of(child) as usize) == Some(&group);
        let ids = component.iter().map(|&place| members[place as usize]);
        let leavers =
            ids.clone().filter(|&id| graph.node(id).kind == Kind::Choice(keeper.opponent()));
        let exits = leavers.flat_map(|id| graph.children(id)).filter(|child| !stays(child));
        let worst = exits
            .map(|&exit| graph.node(exit).bounds[side])
            .fold(0.0, |worst, exit| if is_better(side, worst, exit) { exit } else { worst });
        for id in ids {
            let choice = graph.children(id).iter().position(stays).unwrap_or(0);
            has_moved |= graph.narrow(id, side, worst, choice as u32);
        }
    }
    Ok(has_moved)
}

/// The keeper is held to the moves that may turn out best, or the set would include positions to
/// which the keeper would never go, and with them the opponent's ways out.
fn moves_to_try(graph: &Graph, id: u32, keeper: Player) -> Vec<u32> {
    let (mut children, side) = (graph.children(id).to_vec(), keeper.index());
    if graph.node(id).kind == Kind::Choice(keeper) {
        let hope = |child: &u32| graph.node(*child).bounds[1 - side];
        let best = children.iter().map(hope).reduce(if side == 0 { f64::max } else { f64::min });
        children.retain(|child| Some(hope(child)) == best);
    }
    children
}

/// Drops moves until each that is left stays in its component, and nature cannot leave one.
/// Returns the components, and the index of each node's.
fn end_components(
    moves: &mut [Vec<u32>],
    is_chance: &dyn Fn(u32) -> bool,
    clock: &mut NodeCounter,
) -> Result<(Components, Vec<usize>), Stopped> {
    let mut groups = vec![0; moves.len()];
    loop {
        let components = Components::of(0..moves.len() as u32, |place| &moves[place as usize]);
        for (group, component) in components.iter().enumerate() {
            component.iter().for_each(|&place| groups[place as usize] = group);
        }
        let mut has_dropped = false;
        // Children come first, so that one round drops a whole chain of dead ends.
        for &place in components.iter().flatten() {
            clock.visit()?;
            let (own, group) = (&moves[place as usize], groups[place as usize]);
            let stays = |&to: &u32| {
                groups.get(to as usize) == Some(&group) && !moves[to as usize].is_empty()
            };
            if !own.iter().all(stays) {
                let kept =
                    own.iter().copied().filter(|to| !is_chance(place) && stays(to)).collect();
                (moves[place as usize], has_dropped) = (kept, true);
            }
        }
        if !has_dropped {
            return Ok((components, groups));
        }
    }
}
