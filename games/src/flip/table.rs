use super::{Die, Flip, Move, Position, drawing};
use ludus_core::{BySeat, Outcome, Piece, Seat, State, Turn};
use std::fmt;
use std::sync::Arc;

pub(super) const SEATS: BySeat<&str> = BySeat::new("Player 1", "Player 2");

/// A game of Flip as a [`State`]: a position, the seat of its mover, and somebody's rules.
#[derive(Clone)]
pub struct Table {
    rules: Arc<dyn Flip>,
    position: Position,
    mover: Seat,
}

/// A die, and the seat that holds it: none for a die in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held(pub Option<Seat>, pub Die);

impl Table {
    /// A game in which `mover` is to move from `position`.
    pub fn new(rules: Arc<dyn Flip>, position: Position, mover: Seat) -> Table {
        // The checks ask about dice in this order, so rules that pass them play the same game here.
        Table { rules, position: position.sorted(), mover }
    }

    /// The dice, as the mover sees them.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The seat that is to move, or that would be if the game weren't over.
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// One seat's dice.
    pub fn hand(&self, seat: Seat) -> &[Die] {
        if seat == self.mover { &self.position.mover } else { &self.position.opponent }
    }

    pub(super) fn middle(&self) -> Vec<Die> {
        self.position.middle.iter().copied().map(Die::free).collect()
    }

    /// The rules vary, so the reason is worked out from the take-backs that they do allow.
    fn why_not_take(&self, dice: &[u8]) -> String {
        let total = |dice: &[u8]| dice.iter().map(|&pips| u32::from(pips)).sum::<u32>();
        let allowed = self.rules.take_backs(&self.position);
        let largest = allowed.iter().map(|dice| total(dice)).max().unwrap_or(0);
        let longest = allowed.iter().map(Vec::len).max().unwrap_or(0);
        if total(dice) > largest {
            format!("that totals {}, and the most that you can take now is {largest}", total(dice))
        } else if dice.len() > longest {
            format!("that is {} dice, and you may take at most {longest}", dice.len())
        } else {
            format!("that totals {}, and you must take a total of {largest}", total(dice))
        }
    }
}

/// Whether a pile has all of these dice, counting equal ones separately.
fn holds(pile: &[u8], dice: &[u8]) -> bool {
    let count = |dice: &[u8], pips| dice.iter().filter(|other| *other == pips).count();
    dice.iter().all(|pips| count(dice, pips) <= count(pile, pips))
}

/// Why a move makes no sense in a position, whatever this term's rules may be.
pub(super) fn misfit(position: &Position, mv: &Move) -> Option<String> {
    let Position { mover, opponent, middle, played } = position;
    Some(match (mv, played) {
        (Move::Take(_), None) => "no die was just played, so no take-back is due".to_string(),
        (Move::Take(dice), _) if holds(middle, dice) => return None,
        (Move::Take(_), _) => "the middle doesn't hold those dice".to_string(),
        (_, Some(pips)) => format!("a {pips} was just played, so the take-back comes first"),
        (Move::Flip(pips), _) if mover.contains(&Die::free(*pips)) => return None,
        (Move::Flip(pips), _) if mover.contains(&Die::locked(*pips)) => {
            format!("your {pips} is locked")
        }
        (Move::Flip(pips), _) => format!("you have no {pips}, and you flip only your own dice"),
        (Move::Play(_), _) if mover.is_empty() => "you have no dice left".to_string(),
        (Move::Play(die), _) if opponent.contains(die) => return None,
        (Move::Play(die), _) => match opponent.iter().find(|other| other.pips == die.pips) {
            Some(twin) if twin.locked => {
                format!("the opponent's {} is locked, so it is `{twin}`", die.pips)
            }
            Some(twin) => format!("the opponent's {twin} is not locked, so it has no dot"),
            None => format!("the opponent has no {}, and you play only their dice", die.pips),
        },
    })
}

impl State for Table {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        if self.rules.has_lost(&self.position) {
            Turn::Over(Outcome::Win(self.mover.other()))
        } else {
            Turn::Seat(self.mover)
        }
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> =
            self.rules.moves(&self.position).into_iter().map(Move::tidied).collect();
        // A play brings the end nearer, so a search that tries plays first is many times quicker.
        moves.sort_by_cached_key(|mv| (matches!(mv, Move::Flip(_)), mv.clone()));
        moves
    }

    fn after(&self, mv: &Move) -> Table {
        let (position, mover) = match mv {
            Move::Flip(pips) => (self.rules.flip(&self.position, *pips), self.mover.other()),
            Move::Play(die) => (self.rules.play(&self.position, *die), self.mover.other()),
            Move::Take(dice) => (self.rules.take(&self.position, dice), self.mover),
        };
        Table::new(Arc::clone(&self.rules), position, mover)
    }

    fn pieces(&self) -> Vec<Held> {
        let hand = |seat| self.hand(seat).iter().map(move |die| Held(Some(seat), *die));
        let middle = self.middle().into_iter().map(|die| Held(None, die));
        Seat::ALL.into_iter().flat_map(hand).chain(middle).collect()
    }

    fn why_not(&self, mv: &Move) -> String {
        misfit(&self.position, mv).unwrap_or_else(|| match mv {
            Move::Take(dice) => self.why_not_take(dice),
            _ => "the rules in use don't list it".to_string(),
        })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hand = |seat| {
            let note = if self.turn() == Turn::Seat(seat) { "to move" } else { "" };
            drawing::large(SEATS[seat], note, self.hand(seat))
        };
        let played = self.position.played.map(|pips| format!("played {pips}"));
        let middle = drawing::large("Middle", &played.unwrap_or_default(), &self.middle());
        f.write_str(&[hand(Seat::Second), middle, hand(Seat::First)].concat().join("\n"))
    }
}

impl Piece for Held {
    fn owner(&self) -> Option<Seat> {
        self.0
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.1.fmt(f)
    }
}
