//! Evaluators and players may differ. These are the questions on which all good ones agree.

use crate::Solution;
use ludus_core::{BySeat, Seat, State};
use ludus_games::acey_deucey::{PIECES, POINTS, Place, Position, Strategy};

/// The lead in pips that makes a race clear.
pub(crate) const CLEAR_LEAD: u32 = 40;

pub(crate) fn admit(question: &str) -> Result<(), String> {
    match (question.split(' ').next(), right_answers(question)) {
        (Some("ahead"), None) => Err(format!(
            "good evaluators may disagree about that position. Ask about a finished game, or about a race in which \
             one side leads by {CLEAR_LEAD} pips and has no more pieces left than the other"
        )),
        (Some("turn"), None) => {
            Err("good players may disagree about that turn. Ask about one that can win the game"
                .into())
        }
        _ => Ok(()),
    }
}

pub(crate) fn right_answers(question: &str) -> Option<Vec<String>> {
    let mut words = question.split(' ');
    let (name, position): (_, Position) = (words.next()?, words.next()?.parse().ok()?);
    match name {
        "ahead" => {
            clear_leader(&position).map(|seat| vec![BySeat::new("1", "2")[seat].to_string()])
        }
        "turn" => Some(winning_turns(&position)).filter(|turns| !turns.is_empty()),
        _ => None,
    }
}

/// The winner, or the seat that is far ahead when no piece can be hit any more.
pub(crate) fn clear_leader(position: &Position) -> Option<Seat> {
    let last = |seat| {
        let occupied = Place::all().filter(|&place| position.count(seat, place) > 0);
        occupied.map(|place| place.to_go(seat)).max().unwrap_or(0)
    };
    let is_race = last(Seat::First) + last(Seat::Second) <= POINTS;
    let leads = |&seat: &Seat| {
        Solution.pips(position, seat) + CLEAR_LEAD <= Solution.pips(position, seat.other())
            && position.count(seat, Place::Off) >= position.count(seat.other(), Place::Off)
    };
    position.winner().or(Seat::ALL.into_iter().filter(|_| is_race).find(leads))
}

/// Each way for the mover to win with the dice that it has, as its moves with commas between them.
pub(crate) fn winning_turns(position: &Position) -> Vec<String> {
    // The longest turn is a 1, a 2 and a double.
    if PIECES - position.count(position.mover(), Place::Off) > 6 {
        return Vec::new();
    }
    let beginning_with = |mv| match position.after(&mv) {
        next if next.winner().is_some() => vec![format!("{mv}")],
        next => winning_turns(&next).iter().map(|rest| format!("{mv}, {rest}")).collect(),
    };
    position.moves().into_iter().flat_map(beginning_with).collect()
}
