//! What can be proved of a position without searching it.

use super::board::{Board, Pawns};
use super::score::Score;

impl Board {
    /// Whether the mover scores at least `goal`, if that is plain to see. It always is once the game
    /// is over. `turned` is the same position from the other side.
    pub(super) fn glance(&self, pawns: Pawns, turned: Pawns, goal: Score) -> Option<bool> {
        if let Some(score) = self.ending(pawns) {
            return Some(score >= goal);
        }
        if goal > Score::ANY_WIN && Score::win_in(self.soonest_win(pawns, turned, 1)) < goal {
            return Some(false);
        }
        if goal < Score::ANY_WIN && Score::loss_in(self.soonest_win(turned, pawns, 0)) >= goal {
            return Some(true);
        }
        if let Some(plies) = self.race(pawns, turned, 1) {
            return (Score::win_in(plies) >= goal).then_some(true);
        }
        (Score::loss_in(self.race(turned, pawns, 0)?) < goal).then_some(false)
    }

    /// The score of a game that is over, or that the mover can end by crossing.
    fn ending(&self, pawns: Pawns) -> Option<Score> {
        if pawns.ours == 0 || pawns.theirs & self.home_row != 0 {
            return Some(Score::loss_in(0));
        }
        match self.targets(pawns) {
            0 if self.rules.stuck_wins => Some(Score::win_in(0)),
            0 => Some(Score::loss_in(0)),
            targets => (targets & self.far_row != 0).then(|| Score::win_in(1)),
        }
    }

    /// We can't win in fewer plies than this, even with help. `lead` is 1 if it is our turn, else 0.
    fn soonest_win(&self, pawns: Pawns, turned: Pawns, lead: i32) -> i32 {
        let by_crossing = 2 * self.rows_to_go(pawns.ours) - lead;
        if self.rules.stuck_wins {
            let by_capturing = 2 * pawns.theirs.count_ones() as i32 - lead;
            by_crossing.min(by_capturing).min(self.soonest_stuck(pawns))
        } else {
            // Losing every pawn is one way to have no move.
            by_crossing.min(self.soonest_stuck(turned))
        }
    }

    /// We can't run out of moves in fewer plies than this.
    ///
    /// A ply takes the straight step from at most one pawn: the one that moves, the one that is
    /// captured, or the one that a step blocks. A capture blocks nobody new, as its square was full.
    fn soonest_stuck(&self, pawns: Pawns) -> i32 {
        if self.rules.diagonal_steps {
            return 1;
        }
        ((self.up(pawns.ours) & !(pawns.ours | pawns.theirs)).count_ones() as i32).max(1)
    }

    /// Within how many plies we surely win, by moving nothing but a pawn that can't be stopped.
    fn race(&self, pawns: Pawns, turned: Pawns, lead: i32) -> Option<i32> {
        // A compulsory capture could call us away, and `runners` knows only straight steps.
        if self.rules.must_capture || self.rules.diagonal_steps {
            return None;
        }
        let runners = self.runners(pawns);
        if runners == 0 {
            return None;
        }
        let moves = self.rows_to_go(runners);
        // Everywhere that they might get to meanwhile. Our other pawns stand still, so each blocks
        // its square until it is captured, and then the capturer has been there first.
        let mut reached = pawns.theirs;
        for _ in 0..moves - lead {
            let ahead = self.down(reached);
            reached |= ahead & !pawns.ours | self.beside(ahead) & pawns.ours;
        }
        let plies = 2 * moves - lead;
        let may_stick = self.rules.stuck_wins && self.soonest_stuck(turned) < plies;
        (reached & self.home_row == 0 && !may_stick).then_some(plies)
    }

    /// Our pawns that nothing can ever block or capture, so long as the rest stand still.
    ///
    /// A pawn of ours in a runner's way is no trouble: whatever could stop it would get into the
    /// runner's column, so it is a runner too, and a quicker one.
    pub(super) fn runners(&self, pawns: Pawns) -> u64 {
        let (mut runners, mut hunters) = (pawns.ours, pawns.theirs);
        loop {
            let paths = self.and_below(self.down(hunters));
            // A pawn changes column only by capturing, and then hunts on from its victim's square.
            let victims = pawns.ours & self.beside(paths) & !hunters;
            runners &= !(paths | victims);
            if victims == 0 || runners == 0 {
                return runners;
            }
            hunters |= victims;
        }
    }
}
