use super::Square;
use ludus_core::{Outcome, Piece, Seat, State, Turn};
use std::fmt;

pub(super) const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Who has marked each square, row by row from the top. The first seat plays X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid(pub(super) [Option<Seat>; 9]);

/// A seat's X or O, on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub Seat, pub Square);

impl Grid {
    pub(super) fn mover(&self) -> Seat {
        Seat::ALL[self.0.iter().flatten().count() % 2]
    }

    pub(super) fn has_a_line(&self, seat: Seat) -> bool {
        LINES.iter().any(|line| line.iter().all(|&square| self.0[square] == Some(seat)))
    }
}

impl State for Grid {
    type Move = Square;
    type Piece = Mark;

    fn turn(&self) -> Turn<Square> {
        let last_mover = self.mover().other();
        if self.has_a_line(last_mover) {
            Turn::Over(Outcome::Win(last_mover))
        } else if self.0.contains(&None) {
            Turn::Seat(self.mover())
        } else {
            Turn::Over(Outcome::Draw)
        }
    }

    fn moves(&self) -> Vec<Square> {
        let playing = self.turn().seat().is_some();
        (0..9).filter(|&square| playing && self.0[square].is_none()).map(Square).collect()
    }

    fn after(&self, square: &Square) -> Grid {
        let mut next = *self;
        next.0[square.0] = Some(self.mover());
        next
    }

    fn pieces(&self) -> Vec<Mark> {
        (0..9).filter_map(|square| Some(Mark(self.0[square]?, Square(square)))).collect()
    }

    fn why_not(&self, _: &Square) -> String {
        "that square is taken".to_string()
    }
}

pub(super) fn letter(owner: Option<Seat>) -> char {
    match owner {
        Some(Seat::First) => 'X',
        Some(Seat::Second) => 'O',
        None => '.',
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (row, rank) in self.0.chunks(3).zip([3, 2, 1]) {
            writeln!(f, "{rank}  {} {} {}", letter(row[0]), letter(row[1]), letter(row[2]))?;
        }
        write!(f, "   a b c")
    }
}

impl Piece for Mark {
    fn owner(&self) -> Option<Seat> {
        Some(self.0)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} on {}", letter(self.owner()), self.1)
    }
}
