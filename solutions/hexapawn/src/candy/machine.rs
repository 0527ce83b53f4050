use super::{CLASSIC, Layout, opening};
use ludus_core::{Action, History, Outcome, Player, Seat, Seeded, seeded};
use ludus_games::hexapawn::{Cup, Hexapawn, Move, Position, Side, Table};

/// A [`Player`] for Black that knows nothing about winning, and eats a candy whenever it loses.
///
/// It plays in a [`new_game`](super::new_game), against the [`Layout::white_moves`] of its layout.
pub struct CandyComputer {
    pub(super) layout: Layout,
    pub(super) cups: Vec<Cup>,
    pub(super) results: Vec<bool>,
    /// The candies that are out of their cups in this game.
    drawn: Vec<(Position, Move)>,
    rng: Seeded,
}

impl CandyComputer {
    /// A machine that has yet to play. The seed decides its draws.
    pub fn new(layout: Layout, seed: u64) -> CandyComputer {
        let (cups, rng) = (layout.full_cups(), seeded(seed));
        CandyComputer { layout, cups, results: Vec::new(), drawn: Vec::new(), rng }
    }

    /// Which positions have cups.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The cups, with the candies that are left.
    pub fn cups(&self) -> &[Cup] {
        &self.cups
    }

    /// Whether it won, for each game that it has played.
    pub fn results(&self) -> &[bool] {
        &self.results
    }

    /// How many games it has lost.
    pub fn losses(&self) -> usize {
        self.results.iter().filter(|won| !**won).count()
    }

    /// The moves that it might make in a position.
    pub fn choices(&self, position: &Position) -> Vec<Move> {
        self.candies(position).iter().map(|&candy| self.layout.translate(candy, position)).collect()
    }

    /// The chance that White wins from here, if White sees the cups and makes the most of them.
    pub fn risk(&self, position: &Position) -> f64 {
        let risk_after = |mv| self.risk(&CLASSIC.after(position, mv));
        match (CLASSIC.winner(position), position.mover) {
            (Some(Side::White), _) => 1.0,
            (Some(Side::Black), _) => 0.0,
            (None, Side::White) => {
                self.layout.white_moves(position).into_iter().map(risk_after).fold(0.0, f64::max)
            }
            (None, Side::Black) => match self.choices(position) {
                moves if moves.is_empty() => 1.0,
                moves => moves.iter().copied().map(risk_after).sum::<f64>() / moves.len() as f64,
            },
        }
    }

    /// The game after which no line of White's has won against any candy left, if that time has come.
    /// Only a loss changes the cups, so it is the last game that was lost.
    pub fn unbeatable_since(&self) -> Option<usize> {
        let last_loss = self.results.iter().rposition(|won| !won).map_or(0, |index| index + 1);
        (self.risk(&opening()) == 0.0).then_some(last_loss)
    }

    fn candies(&self, position: &Position) -> &[Move] {
        let label = self.layout.label(position);
        self.cups.iter().find(|cup| cup.position == label).map_or(&[], |cup| &cup.candies)
    }
}

impl Player<History<Table>> for CandyComputer {
    fn act(&mut self, board: &History<Table>) -> Action<Move> {
        let position = board.state().position();
        let candies = self.candies(position).to_vec();
        let Some(candy) = CLASSIC.draw(&candies, &mut self.rng) else {
            return Action::Resign;
        };
        self.drawn.push((self.layout.label(position), candy));
        Action::Move(self.layout.translate(candy, position))
    }

    fn hear(&mut self, _: &History<Table>, seat: Seat, outcome: Outcome) {
        let won = outcome == Outcome::Win(seat);
        self.cups = CLASSIC.learn(&self.cups, &self.drawn, won);
        self.drawn.clear();
        self.results.push(won);
    }
}
