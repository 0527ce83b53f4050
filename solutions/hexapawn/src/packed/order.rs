//! Which move to try first. A bad guess costs time, but never changes an answer.
//!
//! One good move ends the search of a position, so the best to try is one that is likely to win and
//! leaves few replies to refute. The weights come from hill-climbing on the number of positions
//! searched, under the usual rules, on boards of up to 40 squares.

use super::board::{Board, Pawns};

impl Board {
    /// How promising a move is, from `before` to `after`, which the opponent sees as `turned`. The
    /// game must not be over.
    pub(super) fn promise(&self, before: Pawns, after: Pawns, turned: Pawns) -> i32 {
        let to = after.ours & !before.ours;
        let off_centre = (2 * (to.ilog2() % self.cols) + 1).abs_diff(self.cols) as i32;
        let the_move = 42 * count(to & before.theirs) + 3 * self.rows_to_go(to) - 2 * off_centre;
        the_move + self.prospects(after) - self.danger(turned)
    }

    /// What a side has gained, having just moved.
    fn prospects(&self, pawns: Pawns) -> i32 {
        let steps = self.up(pawns.ours) & !(pawns.ours | pawns.theirs);
        let unopposed = pawns.ours & !self.and_below(pawns.theirs);
        // Steps count against it, because a blocked position is soon searched to its end.
        20 * self.runner_progress(pawns) + 8 * self.rows_to_go(pawns.ours) + 6 * count(unopposed)
            - 10 * count(steps)
    }

    /// How much trouble a side can make, with the move.
    fn danger(&self, pawns: Pawns) -> i32 {
        let empty = !(pawns.ours | pawns.theirs);
        let we_guard = self.beside(self.up(pawns.ours));
        let they_guard = self.beside(self.down(pawns.theirs));
        let (steps, captures) = (self.up(pawns.ours) & empty, we_guard & pawns.theirs);
        // Whoever runs out of safe steps first must give a pawn away.
        let (mut spare_steps, mut front) = (0, pawns.ours);
        while front != 0 {
            front = self.up(front) & empty & !they_guard;
            spare_steps |= front;
        }
        14 * count(steps)
            + 15 * count(steps & (we_guard | !they_guard))
            + 3 * count(spare_steps)
            + 7 * count(captures)
            + 29 * count(captures & !they_guard)
            + 40 * self.runner_progress(pawns)
            - 16 * self.rows_to_go(pawns.ours)
    }

    /// From 1 to 7 as our best unstoppable pawn nears the far row, or 0 if there is none.
    fn runner_progress(&self, pawns: Pawns) -> i32 {
        match self.runners(pawns) {
            0 => 0,
            runners => 8 - self.rows_to_go(runners),
        }
    }
}

fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}
