//! One scale for who wins and how soon, so that one search answers both questions.

/// What best play makes of a position, for its mover. A quicker win is greater, and so is a slower
/// loss. There are no draws.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(pub i8);

/// No game is longer than this. On the board with most room, 8 by 8, each side can make 48 moves
/// before a pawn must cross.
pub(super) const LONGEST_GAME: u32 = 97;

/// The score of a game that is already won. It leaves a gap between the slowest win and zero.
const WON: i32 = 120;

impl Score {
    /// Below every win and above every loss.
    pub const ANY_WIN: Score = Score(0);

    pub fn win_in(plies: i32) -> Score {
        Score((WON - plies) as i8)
    }

    pub fn loss_in(plies: i32) -> Score {
        Score((plies - WON) as i8)
    }

    /// What the opponent must score after our move, to keep us below this.
    pub fn to_deny(self) -> Score {
        // Against a win in n it is a loss in n, as one ply is gone. Against a loss in n it is a win
        // in n - 2: one ply is gone, and the win must come one sooner still.
        if self >= Score::ANY_WIN { Score(-self.0) } else { Score(2 - self.0) }
    }
}
