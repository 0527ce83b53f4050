use crate::{IllegalMove, Move, MoveError, Outcome, Piece, Seat, Turn, moves};

/// A game in progress, which changes in place and remembers how it got here.
///
/// This is the wide trait: it offers all that a driver, a player or a front end might want, and
/// asks much of whoever implements it. Most games implement [`State`](crate::State) instead, and
/// let [`History`](crate::History) do the rest.
pub trait Board {
    /// What can be done in this game.
    type Move: Move;
    /// What stands on the table.
    type Piece: Piece;

    /// Who acts next, or how the game came out.
    fn turn(&self) -> Turn<Self::Move>;

    /// The moves open to the seat whose turn it is. There are none when it is no seat's turn.
    fn moves(&self) -> Vec<Self::Move>;

    /// Makes a move, a seat's or chance's. A refused move leaves the board as it was.
    fn push(&mut self, mv: Self::Move) -> Result<(), IllegalMove<Self::Move>>;

    /// Takes back the last move, if there was one.
    fn pop(&mut self) -> Option<Self::Move>;

    /// The moves made so far, oldest first.
    fn played(&self) -> &[Self::Move];

    /// The pieces on the table.
    fn pieces(&self) -> Vec<Self::Piece>;

    /// A drawing for people to look at.
    fn draw(&self) -> String;

    /// Makes a move that somebody typed.
    fn push_text(&mut self, text: &str) -> Result<(), MoveError<Self::Move>> {
        let mv = moves::parse(text).map_err(MoveError::Unreadable)?;
        self.push(mv).map_err(MoveError::Illegal)
    }

    /// The last move, if there was one.
    fn peek(&self) -> Option<&Self::Move> {
        self.played().last()
    }

    /// Takes back every move.
    fn reset(&mut self) {
        while self.pop().is_some() {}
    }

    /// How the game came out, once it is over.
    fn outcome(&self) -> Option<Outcome> {
        match self.turn() {
            Turn::Over(outcome) => Some(outcome),
            Turn::Seat(_) | Turn::Chance(_) => None,
        }
    }

    /// The seat that has won, if one has.
    fn winner(&self) -> Option<Seat> {
        self.outcome()?.winner()
    }

    /// The pieces that belong to one seat.
    fn pieces_of(&self, seat: Seat) -> Vec<Self::Piece> {
        let mut pieces = self.pieces();
        pieces.retain(|piece| piece.owner() == Some(seat));
        pieces
    }

    /// The legal moves, as a player would type them.
    fn describe_moves(&self) -> Vec<String> {
        self.moves().iter().map(ToString::to_string).collect()
    }
}
