use crate::{Board, IllegalMove, State, Turn};

/// The adaptor that makes any [`State`] a [`Board`], by keeping every state that the game has
/// passed through. To take a move back is to forget the last one.
#[derive(Clone, Debug)]
pub struct History<S: State> {
    /// One longer than `moves`, because it begins with the state before any move.
    states: Vec<S>,
    moves: Vec<S::Move>,
}

impl<S: State> History<S> {
    /// A board on which nothing has happened since `start`.
    pub fn new(start: S) -> Self {
        History { states: vec![start], moves: Vec::new() }
    }

    /// The present state.
    pub fn state(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// The state before any move.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// Each move so far, between the state that it was made in and the state that it led to.
    pub fn steps(&self) -> impl Iterator<Item = (&S, &S::Move, &S)> {
        self.states.windows(2).zip(&self.moves).map(|(pair, mv)| (&pair[0], mv, &pair[1]))
    }

    fn objection_to(&self, mv: &S::Move) -> Option<String> {
        match self.turn() {
            Turn::Seat(_) if self.state().is_legal(mv) => None,
            Turn::Seat(_) => Some(self.state().why_not(mv)),
            Turn::Chance(odds) if odds.iter().any(|(possible, _)| possible == mv) => None,
            Turn::Chance(_) => Some("chance acts next, and it can't do that".to_string()),
            Turn::Over(_) => Some("the game is over".to_string()),
        }
    }
}

impl<S: State> Board for History<S> {
    type Move = S::Move;
    type Piece = S::Piece;

    fn turn(&self) -> Turn<S::Move> {
        self.state().turn()
    }

    fn moves(&self) -> Vec<S::Move> {
        self.state().moves()
    }

    fn push(&mut self, mv: S::Move) -> Result<(), IllegalMove<S::Move>> {
        if let Some(reason) = self.objection_to(&mv) {
            return Err(IllegalMove { mv, reason });
        }
        self.states.push(self.state().after(&mv));
        self.moves.push(mv);
        Ok(())
    }

    fn pop(&mut self) -> Option<S::Move> {
        let mv = self.moves.pop()?;
        self.states.pop();
        Some(mv)
    }

    fn played(&self) -> &[S::Move] {
        &self.moves
    }

    fn pieces(&self) -> Vec<S::Piece> {
        self.state().pieces()
    }

    fn draw(&self) -> String {
        self.state().to_string()
    }
}
