//! Numbered textbook trees. The game itself is part of the framework, whose worksheets and grader
//! use it: see [`plywise::teach::tree`].

use plywise::plugin::{Family, Host};
use plywise::teach::tree::TreeGame;

/// The game `tree`.
pub fn family<H: Host>() -> Family<H> {
    let summary = "A numbered textbook tree, given as the position: [[3,5],[2,9]]";
    Family::new("tree", summary, |_| Ok(H::host(TreeGame::definition()))).minor()
}
