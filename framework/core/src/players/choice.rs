//! The two steps that the searching players share: listing the moves, and finding the best.

use crate::search::{Unsolved, trying};
use crate::{Board, Seat, Seeded};
use rand::seq::SliceRandom;

/// How many positions a player may look at for one move: about a second's work.
pub(super) const POSITIONS_A_MOVE: u64 = 1_000_000;

/// The mover and its moves, unless there are none. They are shuffled, so that ties are broken at random.
/// One that wins at once comes first, so even a player with no time to search makes it.
pub(super) fn candidates<B: Board + Clone>(
    board: &B,
    rng: &mut Seeded,
) -> Option<(Seat, Vec<B::Move>)> {
    let (seat, mut moves, mut board) = (board.turn().seat()?, board.moves(), board.clone());
    moves.shuffle(rng);
    moves.sort_by_cached_key(|mv| trying(&mut board, mv, |it| Ok(it.winner())) != Ok(Some(seat)));
    (!moves.is_empty()).then_some((seat, moves))
}

/// The first of the moves after which the board is worth most, unless the search gives up.
pub(super) fn best<'m, B: Board + Clone, Worth: PartialOrd>(
    board: &B,
    moves: &'m [B::Move],
    mut search: impl FnMut(&mut B) -> Result<Worth, Unsolved>,
) -> Option<&'m B::Move> {
    if let [forced] = moves {
        return Some(forced);
    }
    let (mut board, mut best) = (board.clone(), None);
    for mv in moves {
        let worth = trying(&mut board, mv, &mut search).ok()?;
        if best.as_ref().is_none_or(|(so_far, _)| worth > *so_far) {
            best = Some((worth, mv));
        }
    }
    best.map(|(_, mv)| mv)
}
