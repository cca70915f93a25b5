//! The solver's moves: their order, and what they are worth at least and at most.

use num_traits::{PrimInt, Zero};
use plywise::game::{Candidate, Worth};

use super::follow_up::{FollowUp, follow_up};
use super::lines::{has_four, threats};
use super::size::{Bits, Layout, Size};
use super::{Column, Connect4, FullBoard, Position};

/// Room for the widest board.
const MAX_LANES: usize = 9;

/// What all the moves of a position have in common.
struct Scene<B> {
    own: B,
    enemy: B,
    own_threats: B,
    /// The cells where a new threat would win the endgame.
    best_for_threats: B,
    /// The free cells after the move.
    free_count: u32,
    /// The worth of playing on until the board is full.
    full_board: Worth,
    /// Bounds for a safe move about which nothing more is known.
    lower: Worth,
    upper: Worth,
}

/// The board after one move.
#[derive(Clone, Copy)]
struct Outlook<B> {
    threats: B,
    /// The replies that do not lose at once.
    replies: B,
    follow_up: FollowUp<B>,
}

impl<S: Size> Connect4<S> {
    #[inline(always)]
    pub(super) fn list_candidates(
        &self,
        position: &Position<S::Bits>,
        out: &mut Vec<Candidate<Column>>,
    ) {
        let size = self.size;
        let settled = |cells, worth| Candidate::new(self.column_of(cells), 0).exactly(worth);
        let wins = self.winning_cells(position);
        if wins.any() {
            return out.push(settled(wins, Worth::win_in(1)));
        }
        let enemy_threats = threats(size, position.enemy(), position.occupied);
        let mut safe = self.safe_cells(position.occupied, enemy_threats);
        if safe.is_zero() {
            return out.push(settled(self.last_stand(position, enemy_threats), Worth::loss_in(2)));
        }
        let scene = self.scene(position, enemy_threats);
        if safe == safe.lowest() {
            return out.push(self.candidate(&scene, safe, self.outlook(&scene, safe)));
        }

        // One array for each field, and a loop with no branch: this becomes vector instructions.
        let [mut threats, mut replies, mut dangers, mut lines, mut in_play] =
            [[S::Bits::zero(); MAX_LANES]; 5];
        for lane in 0..size.lanes() {
            let outlook = self.outlook(&scene, safe & size.column(lane as u32));
            (threats[lane], replies[lane]) = (outlook.threats, outlook.replies);
            FollowUp { dangers: dangers[lane], lines: lines[lane], in_play: in_play[lane] } =
                outlook.follow_up;
        }
        while safe.any() {
            let cell = safe.lowest();
            let lane = self.column_of(cell).index() as usize;
            let follow_up =
                FollowUp { dangers: dangers[lane], lines: lines[lane], in_play: in_play[lane] };
            let outlook = Outlook { threats: threats[lane], replies: replies[lane], follow_up };
            out.push(self.candidate(&scene, cell, outlook));
            safe = safe ^ cell;
        }
    }

    #[inline(always)]
    fn scene(&self, position: &Position<S::Bits>, enemy_threats: S::Bits) -> Scene<S::Bits> {
        let (size, own, enemy) = (self.size, position.own, position.enemy());
        let free_count = (size.cells() ^ position.occupied).count_ones() - 1;
        let moves_last = free_count.is_multiple_of(2);
        let full_board = match self.full_board {
            FullBoard::Draw => Worth::DRAW,
            FullBoard::Loss if moves_last => Worth::win_in(free_count + 1),
            FullBoard::Loss => Worth::loss_in(free_count + 1),
        };
        let own_rows = if moves_last { size.top_rows() } else { !size.top_rows() };
        let may_make_four = free_count >= 4 && has_four(size, size.cells() ^ enemy);
        Scene {
            own,
            enemy,
            own_threats: threats(size, own, position.occupied),
            best_for_threats: own_rows & size.under(enemy_threats & !own_rows),
            free_count,
            full_board,
            lower: if free_count >= 3 { Worth::loss_in(4) } else { full_board },
            upper: if may_make_four { Worth::win_in(5) } else { full_board },
        }
    }

    #[inline(always)]
    fn outlook(&self, scene: &Scene<S::Bits>, cell: S::Bits) -> Outlook<S::Bits> {
        let (own, enemy) = (scene.own | cell, scene.enemy);
        let threats = threats(self.size, own, own | enemy);
        Outlook {
            threats,
            replies: self.safe_cells(own | enemy, threats),
            follow_up: follow_up(self.size, [own, enemy], threats, scene.free_count % 2 == 1),
        }
    }

    #[inline(always)]
    fn candidate(
        &self,
        scene: &Scene<S::Bits>,
        cell: S::Bits,
        outlook: Outlook<S::Bits>,
    ) -> Candidate<Column> {
        let candidate = Candidate::new(self.column_of(cell), self.priority(scene, cell, &outlook));
        if outlook.replies.is_zero() && scene.free_count >= 2 {
            return candidate.exactly(Worth::win_in(3));
        }
        let lower = if outlook.follow_up.dangers.any() {
            scene.lower
        } else {
            let free = !(scene.own | scene.enemy | cell);
            let plies = outlook.follow_up.plies_to_win(self.size, free);
            plies.map_or(scene.full_board, |plies| Worth::win_in(plies + 1))
        };
        candidate.at_least(lower).at_most(scene.upper)
    }

    /// The weights were fitted to node counts.
    #[inline(always)]
    fn priority(&self, scene: &Scene<S::Bits>, cell: S::Bits, outlook: &Outlook<S::Bits>) -> i32 {
        let count = |cells: S::Bits| cells.count_ones() as i32;
        let (bit, stride) = (cell.trailing_zeros(), self.size.stride());
        let off_centre = |place: u32, length: u32| (2 * place + 1).abs_diff(length) as i32;
        50 * count(outlook.threats) + 50 * count(outlook.threats & scene.best_for_threats)
            - 40 * count(outlook.replies)
            - 400 * count(scene.own_threats & cell << 1_u32)
            - 10 * off_centre(bit / stride, self.size.width())
            - 8 * off_centre(bit % stride, self.size.height())
    }
}
