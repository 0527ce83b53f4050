use super::{CLASSIC, opening, turn};
use crate::positions;
use ludus_games::hexapawn::{Cup, Hexapawn, Move, Position};
use std::str::FromStr;

/// Which positions have cups. Each layout goes by its number of cups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// White never opens with the left pawn, as the mirror image serves: 30 cups.
    Classroom,
    /// Every position that Black can face: 37 cups.
    Complete,
    /// Mirror images share a cup: 19 cups.
    Mirrored,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Layout; 3] = [Layout::Classroom, Layout::Complete, Layout::Mirrored];

    /// The moves that White may make against a machine with this layout.
    pub fn white_moves(self, position: &Position) -> Vec<Move> {
        let mut moves = positions::moves(CLASSIC.rules, position);
        if self == Layout::Classroom && *position == opening() {
            moves.retain(|mv| mv.from.col != 0);
        }
        moves
    }

    /// The cups before any candy is eaten, those for the start of a game first.
    pub fn full_cups(self) -> Vec<Cup> {
        let start = opening();
        let openings = self.white_moves(&start).into_iter().map(|mv| CLASSIC.after(&start, mv));
        let faced = openings.flat_map(|position| CLASSIC.faced(&position));
        let mut cups = Vec::new();
        for label in faced.map(|position| self.label(&position)) {
            cups = CLASSIC.fill(&cups, &label, &positions::moves(CLASSIC.rules, &label));
        }
        cups.sort_by_key(|cup| turn(&cup.position));
        cups
    }

    /// The position that is drawn on the cup for this one: itself, or its mirror image.
    pub fn label(self, position: &Position) -> Position {
        match self {
            Layout::Mirrored => CLASSIC.mirror(position).min(position.clone()),
            Layout::Classroom | Layout::Complete => position.clone(),
        }
    }

    /// Turns a move in a position into the candy that stands for it, or a candy into its move. The
    /// two differ when the cup shows the mirror image.
    pub fn translate(self, mv: Move, position: &Position) -> Move {
        if self.label(position) == *position {
            mv
        } else {
            CLASSIC.mirror_move(mv, position.cols())
        }
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(cups: &str) -> Result<Layout, String> {
        let named = |layout: &Layout| layout.full_cups().len().to_string() == cups;
        let layout = Layout::ALL.into_iter().find(named);
        layout.ok_or_else(|| format!("a machine has 30, 37 or 19 cups, not `{cups}`"))
    }
}
