use crate::columns;
use crate::report::distance;
use ludus_core::search::Verdict;
use ludus_core::text::{About, Entry, Hint, View};
use ludus_core::{BySeat, Ending, Event, Outcome, Seat};

/// Puts what happens in a game into words.
pub(crate) struct Narrator {
    pub(crate) about: About,
    /// Each seat with its player, as in `White (human)`.
    pub(crate) names: BySeat<String>,
}

impl Narrator {
    pub(crate) fn new(about: About, players: &BySeat<String>) -> Narrator {
        let names = BySeat::from_fn(|seat| format!("{} ({})", about.seats[seat], players[seat]));
        Narrator { about, names }
    }

    pub(crate) fn event(&self, event: &Event<String>) -> String {
        let names = &self.names;
        match *event {
            Event::Moved(seat, ref mv) => format!("{}: {mv}", names[seat]),
            Event::Chanced(ref mv) => format!("Chance: {mv}"),
            Event::Undid(_, 0) => "You have no move to undo.".to_string(),
            Event::Undid(_, 1) => "Took back 1 move.".to_string(),
            Event::Undid(_, moves) => format!("Took back {moves} moves."),
            Event::Ended(Ending::Finished(Outcome::Win(seat))) => format!("{} wins.", names[seat]),
            Event::Ended(Ending::Finished(Outcome::Draw)) => "It is a draw.".to_string(),
            Event::Ended(Ending::Resigned(seat)) => {
                format!("{} resigns, so {} wins.", names[seat], names[seat.other()])
            }
            Event::Ended(Ending::Quit(seat)) => format!("{} leaves the game.", names[seat]),
        }
    }

    pub(crate) fn score(&self, view: &View) -> String {
        let [first, second] =
            Seat::ALL.map(|seat| format!("{} has {}", self.about.seats[seat], view.score[seat]));
        let target = self.about.match_to.map(|points| format!(", in a match to {points}"));
        format!("Score: {first} and {second}{}.", target.unwrap_or_default())
    }

    fn actor(&self, entry: &Entry) -> &'static str {
        entry.by.map_or("Chance", |seat| self.about.seats[seat])
    }

    /// A table of a round's moves.
    pub(crate) fn turns(&self, record: Vec<Entry>) -> String {
        let heading = ["Turn", "Player", "Move", "Position after"].map(String::from);
        let rows = record.into_iter().zip(1..).map(|(entry, number)| {
            [format!("{number}"), self.actor(&entry).to_string(), entry.mv, entry.position]
        });
        columns([heading].into_iter().chain(rows), &[0])
    }

    pub(crate) fn hint(hint: Option<&Hint>) -> String {
        let Some(Hint { mv, verdict, plies, .. }) = hint else {
            return "There is no move.".to_string();
        };
        let distance = distance(*plies);
        match verdict {
            Some(Verdict::Win) => format!("Try `{mv}`: you can force a win{distance}."),
            Some(Verdict::Draw) => format!("Try `{mv}`: you can hold a draw."),
            Some(Verdict::Loss) => format!("Try `{mv}`, and hope: best play beats you{distance}."),
            None => format!("Try `{mv}`. That is a guess, as this position can't be solved."),
        }
    }
}
