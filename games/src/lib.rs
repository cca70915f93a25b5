//! The games that come with plywise. They use only its public API, so a game of your own can do
//! all that these do.

pub mod connect4;

use plywise::plugin::{Family, Host};

/// Every bundled game, ready for a program to offer by name.
pub fn all<H: Host>() -> Vec<Family<H>> {
    vec![connect4::family()]
}
