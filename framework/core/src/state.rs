use crate::{Move, Piece, Turn};
use std::fmt::Display;

/// One moment of a game, together with the rules for going on from it.
///
/// This is the narrow trait: three methods make a game. A state never changes, so there is no undo
/// to get wrong; the price is a copy for every move. [`History`](crate::History) widens any state
/// into a [`Board`](crate::Board).
///
/// A state displays as a drawing for people to look at.
pub trait State: Clone + Display {
    /// What can be done in this game.
    type Move: Move;
    /// What stands on the table: [`NoPiece`](crate::NoPiece) if nothing does.
    type Piece: Piece;

    /// Who acts next, or how the game came out.
    fn turn(&self) -> Turn<Self::Move>;

    /// The moves open to the seat whose turn it is: at least one, and each only once. There are
    /// none when chance is to act or the game is over.
    ///
    /// Searches try them in this order, so list the promising ones first.
    fn moves(&self) -> Vec<Self::Move>;

    /// Whether a move is among [`moves`](State::moves). A game may know without listing them all.
    fn is_legal(&self, mv: &Self::Move) -> bool {
        self.moves().contains(mv)
    }

    /// The state that follows a move. Callers pass legal moves only.
    #[must_use]
    fn after(&self, mv: &Self::Move) -> Self;

    /// The pieces on the table.
    fn pieces(&self) -> Vec<Self::Piece> {
        Vec::new()
    }

    /// Explains to a person why a move is not among [`moves`](State::moves).
    fn why_not(&self, _mv: &Self::Move) -> String {
        "it is not one of the legal moves".to_string()
    }
}
