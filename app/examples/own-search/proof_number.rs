use plywise::search::{NodeCounter, SearchError, Stopped};
use plywise::{Game, Limits, Player, Referee, Report, Score, Searcher, Verdict};

const INFINITE: u64 = u64::MAX;

struct Node<M> {
    /// At least this many leaves must still be solved to prove the goal here.
    proof: u64,
    /// And at least this many to disprove it.
    disproof: u64,
    children: Vec<(M, Node<M>)>,
}

/// An attempt to prove that `player` gets `goal` or better.
struct Prover<G: Game> {
    state: Referee<G>,
    player: Player,
    goal: Verdict,
    counter: NodeCounter,
}

impl<G: Game> Prover<G> {
    fn leaf(&self) -> Node<G::Move> {
        let (proof, disproof) = match self.state.outcome() {
            None => (1, 1),
            Some(outcome) if Verdict::of(outcome, self.player) >= self.goal => (0, INFINITE),
            Some(_) => (INFINITE, 0),
        };
        Node { proof, disproof, children: Vec::new() }
    }

    /// Expands the most proving leaf below `node`, and updates the numbers on the way back.
    fn grow(&mut self, node: &mut Node<G::Move>) -> Result<(), Stopped> {
        let is_own_turn = self.state.to_move() == self.player;
        let cost = |child: &Node<_>| if is_own_turn { child.proof } else { child.disproof };
        if let Some((mv, child)) = node.children.iter_mut().min_by_key(|(_, child)| cost(child)) {
            self.state.play_unchecked(*mv);
            self.grow(child)?;
            self.state.undo();
        } else {
            for mv in self.state.legal_moves() {
                self.counter.visit()?;
                self.state.play_unchecked(mv);
                node.children.push((mv, self.leaf()));
                self.state.undo();
            }
        }
        // The side to move needs only one good move, and its opponent an answer to each.
        let proofs = node.children.iter().map(|(_, child)| child.proof);
        let disproofs = node.children.iter().map(|(_, child)| child.disproof);
        (node.proof, node.disproof) = if is_own_turn {
            (proofs.fold(INFINITE, u64::min), disproofs.fold(0, u64::saturating_add))
        } else {
            (proofs.fold(0, u64::saturating_add), disproofs.fold(INFINITE, u64::min))
        };
        Ok(())
    }
}

/// Proof-number search. It tries to prove a win, and failing that a draw.
pub struct ProofNumber;

impl<G: Game> Searcher<G> for ProofNumber {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        _on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        let (player, counter) = (state.to_move(), NodeCounter::start(limits));
        let mut prover = Prover { state: state.clone(), player, goal: Verdict::Win, counter };
        let (mut best, mut result) = (state.legal_moves().first().copied(), Some(Verdict::Loss));
        for goal in [Verdict::Win, Verdict::Draw] {
            prover.goal = goal;
            let mut root = prover.leaf();
            while root.proof > 0 && root.disproof > 0 && prover.grow(&mut root).is_ok() {}
            let easiest = root.children.iter().min_by_key(|(_, child)| child.proof);
            best = easiest.map(|&(mv, _)| mv).or(best);
            if root.disproof > 0 {
                result = (root.proof == 0).then_some(goal);
                break;
            }
        }
        // A proof need not be the shortest, so the score is 1, 0 or -1, with no distance.
        let score = Score::Value(result.map_or(0.0, |it| [-1.0, 0.0, 1.0][it as usize]));
        let mut report = Report::new(best.into_iter().collect(), score);
        report.result = result;
        (report.nodes, report.elapsed) = (prover.counter.nodes(), prover.counter.elapsed());
        Ok(report)
    }
}
