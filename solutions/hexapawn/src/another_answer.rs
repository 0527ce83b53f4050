//! Hexapawn as another student might write it: moves found by trying a whole row, lists in
//! other orders, a search that never stops early, and a draw that uses the generator differently.

use ludus_core::Seeded;
use ludus_games::hexapawn::{Cup, Hexapawn, Move, Position, Side, Square};
use rand::RngExt;

pub struct Rules {
    pub stuck_wins: bool,
    pub must_capture: bool,
    pub diagonal_steps: bool,
}

const THIS_TERM: Rules = Rules { stuck_wins: false, must_capture: false, diagonal_steps: false };

#[derive(Default)]
pub struct Solution {}

impl Hexapawn for Solution {
    fn moves(&self, position: &Position) -> Vec<Move> {
        let (mut steps, mut captures) = (Vec::new(), Vec::new());
        if arrived(position).is_some() {
            return steps;
        }
        let forward = if position.mover == Side::White { 1 } else { -1 };
        let (step_across, capture_across) = if THIS_TERM.diagonal_steps { (1, 0) } else { (0, 1) };
        for from in position.pawns(position.mover) {
            let row = from.row.wrapping_add_signed(forward);
            for to in (0..position.cols()).rev().map(|col| Square { row, col }) {
                let across = to.col.abs_diff(from.col);
                match position[to] {
                    None if across == step_across => steps.push(Move { from, to, captures: false }),
                    Some(side) if side != position.mover && across == capture_across => {
                        captures.push(Move { from, to, captures: true })
                    }
                    _ => {}
                }
            }
        }
        if captures.is_empty() || !THIS_TERM.must_capture {
            captures.append(&mut steps);
        }
        captures
    }

    fn after(&self, position: &Position, mv: Move) -> Position {
        let mut board = position.board.clone();
        board[mv.to.row][mv.to.col] = board[mv.from.row][mv.from.col].take();
        Position { mover: position.mover.other(), board }
    }

    fn winner(&self, position: &Position) -> Option<Side> {
        let has_pawns = position.board.concat().contains(&Some(position.mover));
        match arrived(position) {
            Some(side) => Some(side),
            None if !self.moves(position).is_empty() => None,
            None if has_pawns && THIS_TERM.stuck_wins => Some(position.mover),
            None => Some(position.mover.other()),
        }
    }

    fn is_won(&self, position: &Position) -> bool {
        let mut won = self.winner(position) == Some(position.mover);
        for mv in self.moves(position) {
            won |= !self.is_won(&self.after(position, mv));
        }
        won
    }

    fn mirror(&self, position: &Position) -> Position {
        let board = position.board.iter().map(|row| row.iter().rev().copied().collect());
        Position { mover: position.mover, board: board.collect() }
    }

    fn mirror_move(&self, mut mv: Move, cols: usize) -> Move {
        mv.from.col = cols - mv.from.col - 1;
        mv.to.col = cols - mv.to.col - 1;
        mv
    }

    fn faced(&self, start: &Position) -> Vec<Position> {
        let (moves, mut found) = (self.moves(start), Vec::new());
        if start.mover == Side::Black && !moves.is_empty() {
            found.push(start.clone());
        }
        for mv in moves {
            for later in self.faced(&self.after(start, mv)) {
                if !found.contains(&later) {
                    found.push(later);
                }
            }
        }
        found
    }

    fn fill(&self, cups: &[Cup], position: &Position, moves: &[Move]) -> Vec<Cup> {
        if cups.iter().any(|cup| &cup.position == position) {
            return cups.to_vec();
        }
        let candies = moves.iter().rev().copied().collect();
        [&[Cup { position: position.clone(), candies }], cups].concat()
    }

    fn draw(&self, candies: &[Move], rng: &mut Seeded) -> Option<Move> {
        candies.iter().copied().max_by_key(|_| rng.random::<u64>())
    }

    fn learn(&self, cups: &[Cup], drawn: &[(Position, Move)], won: bool) -> Vec<Cup> {
        let mut taught = Vec::new();
        for Cup { position, candies } in cups.iter().rev().cloned() {
            let kept = |mv: &Move| won || drawn.last() != Some(&(position.clone(), *mv));
            let candies = candies.into_iter().filter(kept).collect();
            taught.push(Cup { position, candies });
        }
        taught
    }
}

fn arrived(position: &Position) -> Option<Side> {
    if position.board[0].contains(&Some(Side::Black)) {
        Some(Side::Black)
    } else if position.board[position.rows() - 1].contains(&Some(Side::White)) {
        Some(Side::White)
    } else {
        None
    }
}
