//! What happens in a game, in the words for the person in one seat.

use ludus_core::text::{About, Entry, View};
use ludus_core::{Ending, Event, Outcome, Seat};

#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    pub(super) seat: Seat,
    /// What the other player is called: `Computer (medium)`.
    pub(super) opponent: &'a str,
}

impl Voice<'_> {
    pub(super) fn name(&self, seat: Seat) -> &str {
        if seat == self.seat { "You" } else { self.opponent }
    }

    /// A sentence about a seat, from the verb's forms for "you" and for somebody else.
    pub(super) fn says(&self, seat: Seat, [own, other]: [&str; 2]) -> String {
        format!("{} {}.", self.name(seat), if seat == self.seat { own } else { other })
    }

    pub(super) fn event(&self, event: &Event<String>) -> String {
        let wins = |seat| self.says(seat, ["win", "wins"]);
        match *event {
            Event::Moved(seat, ref mv) => format!("{}: {mv}", self.name(seat)),
            Event::Chanced(ref mv) => format!("Chance: {mv}"),
            Event::Undid(_, 1) => "Took back 1 move.".to_string(),
            Event::Undid(_, moves) => format!("Took back {moves} moves."),
            Event::Ended(Ending::Finished(Outcome::Win(seat))) => wins(seat),
            Event::Ended(Ending::Finished(Outcome::Draw)) => "It is a draw.".to_string(),
            Event::Ended(Ending::Resigned(seat)) => {
                format!("{} {}", self.says(seat, ["resign", "resigns"]), wins(seat.other()))
            }
            Event::Ended(Ending::Quit(seat)) => self.says(seat, ["leave", "leaves"]),
        }
    }

    /// How the round has ended, if it has.
    pub(super) fn result(&self, view: &View) -> Option<String> {
        let round = self.event(&Event::Ended(view.ending?));
        let champion =
            view.match_winner.map(|seat| self.says(seat, ["win the match", "wins the match"]));
        Some([round].into_iter().chain(champion).collect::<Vec<_>>().join(" "))
    }

    pub(super) fn score(&self, view: &View, about: &About) -> String {
        let (own, other) = (view.score[self.seat], view.score[self.seat.other()]);
        let target = about.match_to.map(|points| format!(" The match is to {points}."));
        format!("Score: You {own}, {} {other}.{}", self.opponent, target.unwrap_or_default())
    }

    pub(super) fn actor(&self, entry: &Entry) -> &str {
        entry.by.map_or("Chance", |seat| self.name(seat))
    }
}
