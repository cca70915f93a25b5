//! The endgame index. A position with White to move is turned round, so that Black always moves.
//!
//! A rank has four digits: the mover's men, the opponent's men, the mover's kings and the
//! opponent's kings. Men are numbered on their own 28 squares, so ranks in which two share a
//! square go unused; kings are numbered on the squares that are left.

use plywise::Player;
use plywise::solve::retrograde::{EndgameIndex, Material};

use super::board::{Direction, Squares, packed, unpacked};
use super::{Checkers, Position};
use crate::bit_set::members;
use crate::subsets::{self, Subsets, choose};

const MOST_PIECES: u32 = 6;
/// The squares on which the opponent's men would be kings.
const FIRST_ROW: u32 = 0xf;

static SETS: Subsets<32> = Subsets::new();

/// How many pieces each digit of a rank places, and how many values it has.
#[inline(always)]
fn digits(material: Material) -> ([u32; 4], [u64; 4]) {
    let ([men, kings], [enemy_men, enemy_kings]) = (material.mover(), material.opponent());
    let left = 32 - men - enemy_men;
    let bases = [
        choose(28, men),
        choose(28, enemy_men),
        choose(left, kings),
        choose(left - kings, enemy_kings),
    ];
    ([men, enemy_men, kings, enemy_kings], bases)
}

pub(super) struct Index;

impl EndgameIndex<Checkers> for Index {
    fn rules(&self, game: &Checkers) -> String {
        let duty = if game.compulsory_captures { "compulsory" } else { "optional" };
        format!("checkers:captures={duty}")
    }

    fn materials(&self) -> Vec<Material> {
        let sides = || (1..MOST_PIECES).flat_map(|all| (0..=all).map(move |men| [men, all - men]));
        let pairs = sides().flat_map(|mover| sides().map(move |other| Material::new(mover, other)));
        let pieces = |material: &Material| material.pieces().iter().sum::<u32>();
        let mut materials: Vec<_> = pairs.filter(|it| pieces(it) <= MOST_PIECES).collect();
        // A capture leaves fewer pieces, and a crowning fewer men.
        materials.sort_by_key(|it| (pieces(it), it.mover::<1>()[0] + it.opponent::<1>()[0]));
        materials
    }

    fn size(&self, material: Material) -> u64 {
        digits(material).1.iter().product()
    }

    #[inline(always)]
    fn material(&self, position: &Position) -> Option<Material> {
        let kings = position.crowned();
        let count =
            |pieces: Squares| [(pieces & !kings).count_ones(), (pieces & kings).count_ones()];
        Some(Material::new(count(position.own), count(position.enemy)))
    }

    #[inline(always)]
    fn rank(&self, material: Material, position: &Position) -> u64 {
        let seen = |squares| match position.mover() {
            Player::First => packed(squares),
            Player::Second => packed(squares).reverse_bits(),
        };
        let (own, enemy, kings) =
            (seen(position.own), seen(position.enemy), seen(position.crowned()));
        let (men, bases) = ((own | enemy) & !kings, digits(material).1);
        let mut rank = subsets::rank(own & men, 0);
        rank = rank * bases[1] + subsets::rank(enemy & men, FIRST_ROW);
        rank = rank * bases[2] + subsets::rank(own & kings, men);
        rank * bases[3] + subsets::rank(enemy & kings, men | own)
    }

    #[inline(always)]
    fn position(&self, material: Material, rank: u64) -> Option<(Position, u32)> {
        let (pieces, bases) = digits(material);
        let (of_men, of_kings) = (rank / (bases[2] * bases[3]), rank % (bases[2] * bases[3]));
        let men = SETS.unrank(pieces[0], of_men / bases[1], 0);
        let enemy_men = SETS.unrank(pieces[1], of_men % bases[1], FIRST_ROW);
        if men & enemy_men != 0 {
            return None;
        }
        let kings = SETS.unrank(pieces[2], of_kings / bases[3], men | enemy_men);
        let enemy_kings = SETS.unrank(pieces[3], of_kings % bases[3], men | enemy_men | kings);
        let (own, enemy) = (unpacked(men | kings), unpacked(enemy_men | enemy_kings));
        Some((Position::new(Player::First, own, enemy, unpacked(kings | enemy_kings)), 1))
    }

    #[inline(always)]
    fn predecessors(&self, game: &Checkers, position: &Position, out: &mut Vec<Position>) {
        let (last, kings) = (position.mover().opponent(), position.crowned());
        for (player, pieces) in [(last, position.enemy), (last.opponent(), position.enemy & kings)]
        {
            for direction in Direction::forwards(player) {
                for to in members(pieces & direction.ahead(position.free())) {
                    let step = 1 << to | direction.behind(1 << to);
                    let kings = if kings >> to & 1 == 1 { kings ^ step } else { kings };
                    let before = Position::new(last, position.enemy ^ step, position.own, kings);
                    if !game.compulsory_captures || before.jumpers() == 0 {
                        out.push(before);
                    }
                }
            }
        }
    }
}
