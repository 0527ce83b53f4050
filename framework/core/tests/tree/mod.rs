//! A game written out as a tree, so that a test can have any shape of game that it needs.

use ludus_core::{NoPiece, Odds, Outcome, Seat, State, Turn};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tree {
    /// The seat chooses a branch, by its index.
    Choice(Seat, Vec<Tree>),
    /// Chance chooses a branch, each as likely as the next.
    Toss(Vec<Tree>),
    End(Outcome),
}

pub const FIRST_WINS: Tree = Tree::End(Outcome::Win(Seat::First));
pub const SECOND_WINS: Tree = Tree::End(Outcome::Win(Seat::Second));
pub const DRAWN: Tree = Tree::End(Outcome::Draw);

pub fn first<const N: usize>(branches: [Tree; N]) -> Tree {
    Tree::Choice(Seat::First, branches.into())
}

pub fn second<const N: usize>(branches: [Tree; N]) -> Tree {
    Tree::Choice(Seat::Second, branches.into())
}

impl State for Tree {
    type Move = usize;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<usize> {
        match self {
            Tree::Choice(seat, _) => Turn::Seat(*seat),
            Tree::Toss(branches) => Turn::Chance(Odds::new((0..branches.len()).map(|i| (i, 1)))),
            Tree::End(outcome) => Turn::Over(*outcome),
        }
    }

    fn moves(&self) -> Vec<usize> {
        match self {
            Tree::Choice(_, branches) => (0..branches.len()).collect(),
            Tree::Toss(_) | Tree::End(_) => Vec::new(),
        }
    }

    fn after(&self, branch: &usize) -> Tree {
        match self {
            Tree::Choice(_, branches) | Tree::Toss(branches) => branches[*branch].clone(),
            Tree::End(_) => panic!("a move after the end"),
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
