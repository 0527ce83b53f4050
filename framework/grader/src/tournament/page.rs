//! `tournament.html`: one file, which needs no server.

use super::log::LoggedGame;
use super::standings::GameId;
use super::{Standing, Standings, Tournament};
use crate::course::Course;
use crate::marking::Fault;
use crate::report;
use anyhow::{Context, Result};
use ludus_core::Seat;
use ludus_core::text::{Figure, HUMAN, Setup};
use ludus_ui::web::{BOARD_SCRIPTS, BOARD_STYLE, figure_json};
use minijinja::context;
use minijinja::value::Serde;
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};

/// With more players than this, the page has no grid of who beat whom, and shows fewer games.
const SMALL: usize = 16;

/// Every different figure of the page's boards. A move changes few, so it lists only those, by number.
#[derive(Default)]
struct Figures {
    all: Vec<Value>,
    numbers: HashMap<String, usize>,
}

impl Figures {
    fn number(&mut self, figure: &Figure) -> usize {
        let json = figure_json(figure);
        *self.numbers.entry(json.to_string()).or_insert_with(|| {
            self.all.push(json);
            self.all.len() - 1
        })
    }
}

impl Tournament<'_> {
    pub(super) fn page(
        &self,
        standings: &Standings,
        course: &Course,
        nicknames: bool,
    ) -> Result<String> {
        let ranking = &standings.ranking;
        let shown =
            |name: &String, nickname: &String| if nicknames { nickname } else { name }.clone();
        let row_of: HashMap<usize, usize> = ranking.iter().map(|it| it.entrant).zip(0..).collect();
        let mut chosen = Vec::from_iter(ranking.iter().flat_map(|it| featured(it, &row_of)));
        let mut seen = HashSet::new();
        chosen.retain(|id| seen.insert(*id));
        let number_of: HashMap<GameId, usize> = chosen.iter().copied().zip(0..).collect();

        let keys =
            HashSet::<&str>::from_iter(chosen.iter().map(|(pair, _)| &*self.pairs[*pair].key));
        let (results, mut figures) =
            (self.log.results(|key| keys.contains(key))?, Figures::default());
        let mut games = Vec::new();
        for &(pair, number) in &chosen {
            let pair = &self.pairs[pair];
            let game = &results.get(&pair.key).context("the log has lost a game")?[number];
            games.push(json!({
                "players": ([number, 1 - number].map(|at| row_of[&pair.entrants[at]])),
                "score": game.score,
                "forfeit": game.forfeit.as_ref().map(|it| in_words(it.fault)),
                "steps": self.steps(game, &mut figures)?,
            }));
        }
        let players = ranking.iter().map(|it| {
            let mut meetings = Vec::from_iter(it.meetings.iter().map(|(other, meeting)| {
                (row_of[other], meeting.score, meeting.games, number_of.get(&meeting.example))
            }));
            meetings.sort_by_key(|(row, ..)| *row);
            json!({
                "rank": it.rank, "name": shown(&it.name, &it.nickname), "isStaff": it.students.is_empty(),
                "rating": it.rating, "interval": it.interval, "wins": it.wins, "draws": it.draws, "losses": it.losses,
                "forfeits": it.forfeits, "forfeit": it.first_forfeit.as_ref().map(|(id, _)| number_of[id]),
                "meetings": meetings,
            })
        });
        let mut absent = Vec::from_iter(
            standings.absent.iter().map(|it| (shown(&it.name, &it.nickname), &it.reason)),
        );
        absent.sort();

        let about = self.game.describe();
        let seats = Seat::ALL.map(|seat| about.seats[seat]);
        let data = json!({"players": Value::from_iter(players), "games": games, "figures": figures.all, "seats": seats});
        // A page that opens from disk can't import, so the modules are joined.
        let modules = BOARD_SCRIPTS.into_iter().chain([include_str!("templates/tournament.js")]);
        let script = Vec::from_iter(
            modules.flat_map(str::lines).filter(|line| !line.starts_with("import ")),
        );
        let templates = report::templates(self.marker.edition().assignment.name, course)?;
        let context = context! {
            title => about.title,
            games => ludus_ui::grouped(standings.games as u64),
            players => ranking.len(),
            anchor => self.player.staff.last().copied(),
            has_grid => ranking.len() <= SMALL,
            absent => Serde(absent),
            style => [BOARD_STYLE, include_str!("templates/tournament.css")].concat(),
            // No name can end the element that holds the data.
            data => data.to_string().replace('<', "\\u003c"),
            script => script.join("\n"),
        };
        Ok(templates.render_named_str(
            Self::PAGE,
            include_str!("templates/tournament.html"),
            context,
        )?)
    }

    /// For the opening and each move: the seat that moved, the move, and the board. That is a drawing,
    /// or else its size, how many figures it has, and each one that has changed.
    fn steps(&self, game: &LoggedGame, figures: &mut Figures) -> Result<Vec<Value>> {
        let mut session = self.game.session(&Setup::new(HUMAN, HUMAN, 0))?;
        session.set_up(&game.start, if game.second_starts { Seat::Second } else { Seat::First })?;
        let (mut steps, mut before) = (Vec::new(), Vec::new());
        for mv in [""].into_iter().chain(game.moves.split_terminator(',')) {
            let by = if mv.is_empty() { None } else { session.replay(mv)?.by };
            let board = match session.scene(Seat::First) {
                None => json!(session.view().drawing),
                Some(scene) => {
                    let changed = scene
                        .figures
                        .iter()
                        .enumerate()
                        .filter(|(at, it)| before.get(*at) != Some(*it));
                    let changed = Vec::from_iter(changed.map(|(at, it)| [at, figures.number(it)]));
                    before = scene.figures;
                    json!([scene.size.map(|it| (it * 100.0).round() as u32), before.len(), changed])
                }
            };
            steps.push(json!([by.map(|seat| seat as usize), mv, board]));
        }
        Ok(steps)
    }
}

/// The games that the page keeps for one player: in a small tournament, one against each opponent, and
/// otherwise its best win. Its first forfeit is kept too.
fn featured(standing: &Standing, row_of: &HashMap<usize, usize>) -> Vec<GameId> {
    let mut meetings = Vec::from_iter(&standing.meetings);
    meetings.sort_by_key(|(other, meeting)| (!meeting.has_a_win, row_of[*other]));
    meetings.truncate(if row_of.len() <= SMALL { SMALL } else { 1 });
    meetings
        .iter()
        .map(|(_, it)| it.example)
        .chain(standing.first_forfeit.as_ref().map(|(id, _)| *id))
        .collect()
}

/// A student's own words, such as a panic's message, are kept off a page that others see.
fn in_words(fault: Fault) -> &'static str {
    match fault {
        Fault::IllegalMove => "made no legal move",
        Fault::NotStarted | Fault::Crash => "crashed",
        Fault::OutOfTime | Fault::Stall => "ran out of time",
    }
}
