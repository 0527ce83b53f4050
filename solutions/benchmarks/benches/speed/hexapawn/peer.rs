//! Hexapawn for the `minimax` crate, as a competent user of it would write the game.

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

/// A square board. Bit `8 * row + col` is a square, so that swapping the bytes turns it over.
struct Hexapawn<const SIZE: u32>;

/// A position as its mover sees it: `ours` go up the board.
#[derive(Clone, Copy)]
struct Pawns {
    ours: u64,
    theirs: u64,
}

impl<const SIZE: u32> Hexapawn<SIZE> {
    const HOME_ROW: u64 = (1 << SIZE) - 1;
    const SQUARES: u64 = (Self::HOME_ROW * 0x0101_0101_0101_0101) >> (64 - 8 * SIZE);

    fn turned(pawns: u64) -> u64 {
        pawns.swap_bytes() >> (64 - 8 * SIZE)
    }

    /// For captures and then steps: how many bits a pawn moves, and where it may land. Below 8
    /// columns, there is a spare one to stop a capture from wrapping round.
    fn targets(&Pawns { ours, theirs }: &Pawns) -> [(u8, u64); 3] {
        let empty = Self::SQUARES & !(ours | theirs);
        [(7, ours << 7 & theirs), (9, ours << 9 & theirs), (8, ours << 8 & empty)]
    }
}

impl<const SIZE: u32> Game for Hexapawn<SIZE> {
    type S = Pawns;
    type M = (u8, u8);

    fn generate_moves(pawns: &Pawns, moves: &mut Vec<(u8, u8)>) -> Option<Winner> {
        if pawns.theirs & Self::HOME_ROW != 0 {
            return Some(Winner::PlayerJustMoved);
        }
        for (stride, mut targets) in Self::targets(pawns) {
            while let Some(to) = targets.checked_ilog2() {
                targets ^= 1 << to;
                moves.push((to as u8 - stride, to as u8));
            }
        }
        moves.is_empty().then_some(Winner::PlayerJustMoved)
    }

    fn apply(pawns: &mut Pawns, (from, to): (u8, u8)) -> Option<Pawns> {
        let (ours, theirs) = (pawns.ours ^ 1 << from ^ 1 << to, pawns.theirs & !(1 << to));
        Some(Pawns { ours: Self::turned(theirs), theirs: Self::turned(ours) })
    }

    fn get_winner(pawns: &Pawns) -> Option<Winner> {
        let is_stuck = Self::targets(pawns).iter().all(|&(_, targets)| targets == 0);
        (is_stuck || pawns.theirs & Self::HOME_ROW != 0).then_some(Winner::PlayerJustMoved)
    }

    fn zobrist_hash(pawns: &Pawns) -> u64 {
        mix(mix(pawns.ours) ^ pawns.theirs)
    }
}

/// The finaliser of SplitMix64.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl<const SIZE: u32> Evaluator for Hexapawn<SIZE> {
    type G = Self;

    /// Only won and lost matter to a proof, and equal scores give alpha-beta its earliest cut-offs.
    fn evaluate(&self, _: &Pawns) -> Evaluation {
        0
    }
}

/// Whether the first player wins, by iterative deepening with a table of about this many bytes.
pub fn first_player_wins<const SIZE: u32>(table_bytes: usize) -> bool {
    let home_row = Hexapawn::<SIZE>::HOME_ROW;
    let opening = Pawns { ours: home_row, theirs: Hexapawn::<SIZE>::turned(home_row) };
    let options = IterativeOptions::new().with_table_byte_size(table_bytes);
    let mut search = IterativeSearch::new(Hexapawn::<SIZE>, options);
    // No game is this long, and the search stops at the first depth that proves a result.
    search.set_max_depth(99);
    search.choose_move(&opening);
    search.root_value() > 0
}
