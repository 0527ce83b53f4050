use super::{Budget, Verdict};
use crate::{BySeat, Move, Outcome, Seat, Seeded, State, Turn};
use rand::seq::IndexedRandom;

/// How much a move's being little tried counts in its favour, against its results so far.
const CURIOSITY: f64 = 1.4;
/// The share of a result's worth that fades with distance, so that a win is hurried and a loss put off.
const HASTE: f64 = 0.1;
/// A random game that is still going after this many moves is called a draw.
const LONGEST_PLAYOUT: u32 = 10_000;

/// Chooses a move by Monte Carlo tree search, if a seat has one. It needs no evaluator, so it plays
/// any game, with or without chance.
///
/// Each playout walks down the tree of positions that have been tried, adds one more, finishes the
/// game at random, and tells every position on its way how that came out. So a playout costs one
/// position of the budget. Moves that do well are tried more, and the most tried is chosen.
pub fn monte_carlo<S: State>(state: &S, rng: &mut Seeded, budget: &mut Budget) -> Option<S::Move> {
    let mover = state.turn().seat()?;
    let mut root = Node::new();
    // The root's own visit is free, so that the smallest of budgets still yields a move.
    root.playouts = 1;
    loop {
        root.explore(state, 0, rng);
        if budget.spend(0).is_err() || budget.is_spent() {
            break;
        }
    }
    let standing = |child: &Node<S::Move>| (child.playouts, child.average(mover));
    let children = root.children.into_iter();
    let best = children.reduce(|a, b| if standing(&b.1) > standing(&a.1) { b } else { a });
    best.map(|(mv, _)| mv)
}

/// What the playouts through one position have found.
struct Node<M> {
    playouts: u32,
    /// The sum of their worth to each seat. Keeping both lets a seat move twice in a row.
    worth: BySeat<f64>,
    children: Vec<(M, Node<M>)>,
}

impl<M: Move> Node<M> {
    fn new() -> Self {
        Node { playouts: 0, worth: BySeat::default(), children: Vec::new() }
    }

    fn average(&self, seat: Seat) -> f64 {
        self.worth[seat] / f64::from(self.playouts)
    }

    /// Makes one playout through this position, which is `plies` moves from the root. It returns how the
    /// game came out, and after how many moves.
    fn explore<S: State<Move = M>>(
        &mut self,
        state: &S,
        plies: u32,
        rng: &mut Seeded,
    ) -> (Outcome, u32) {
        let next = match state.turn() {
            _ if self.playouts == 0 => None,
            Turn::Over(_) => None,
            Turn::Chance(odds) => Some(odds.draw(rng).clone()),
            Turn::Seat(mover) => self.select(state.moves(), mover),
        };
        let (outcome, length) = match next {
            Some(mv) => self.child(&mv).explore(&state.after(&mv), plies + 1, rng),
            None => finish_at_random(state.clone(), plies, rng),
        };
        self.playouts += 1;
        let weight = 1.0 - HASTE + HASTE / f64::from(length.max(1));
        for seat in Seat::ALL {
            self.worth[seat] += weight * Verdict::of(outcome, seat).worth();
        }
        (outcome, length)
    }

    /// Each move once, in order; from then on, the one that may well be the mover's best.
    fn select(&self, moves: Vec<M>, mover: Seat) -> Option<M> {
        let promise = |child: &Node<M>| {
            let doubt = (f64::from(self.playouts).ln() / f64::from(child.playouts)).sqrt();
            child.average(mover) + CURIOSITY * doubt
        };
        moves.into_iter().nth(self.children.len()).or_else(|| {
            let best = self.children.iter().max_by(|a, b| promise(&a.1).total_cmp(&promise(&b.1)));
            best.map(|(mv, _)| mv.clone())
        })
    }

    fn child(&mut self, mv: &M) -> &mut Node<M> {
        let known = self.children.iter().position(|(tried, _)| tried == mv);
        let index = known.unwrap_or_else(|| {
            self.children.push((mv.clone(), Node::new()));
            self.children.len() - 1
        });
        &mut self.children[index].1
    }
}

fn finish_at_random<S: State>(mut state: S, plies: u32, rng: &mut Seeded) -> (Outcome, u32) {
    for length in plies..LONGEST_PLAYOUT {
        let mv = match state.turn() {
            Turn::Over(outcome) => return (outcome, length),
            Turn::Chance(odds) => Some(odds.draw(rng).clone()),
            Turn::Seat(_) => state.moves().choose(rng).cloned(),
        };
        let Some(mv) = mv else { break };
        state = state.after(&mv);
    }
    (Outcome::Draw, LONGEST_PLAYOUT)
}
