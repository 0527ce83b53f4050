//! `tournament.html`: one file, which needs no server.

use crate::log::{LoggedForfeit, LoggedGame};
use crate::standings::{GameId, Standing};
use crate::{Standings, Tournament};
use anyhow::{Context, Result};
use ludus_core::Seat;
use ludus_core::text::{Figure, HUMAN, Setup};
use ludus_course::Course;
use ludus_grader::internal::Fault;
use ludus_pages::templates;
use ludus_ui::web::{BOARD_STYLE, DOM_SCRIPT, FIGURES_SCRIPT, figure_json};
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};

/// With more players than this, the page has no grid of who beat whom, and shows fewer games.
const SMALL: usize = 16;

/// What the page's script reads.
#[derive(Serialize)]
struct Data {
    players: Value,
    games: Vec<Replay>,
    figures: Vec<Value>,
    seats: [&'static str; 2],
}

/// A game to step through. These are most of the page, and would be far larger as [`Value`]s.
#[derive(Serialize)]
struct Replay {
    players: [usize; 2],
    score: f64,
    forfeit: Option<String>,
    steps: Vec<Step>,
}

/// The seat that moved, its move, and the board after it.
type Step = (Option<usize>, String, Picture);

#[derive(Serialize)]
#[serde(untagged)]
enum Picture {
    Drawing(String),
    /// Its size, how many figures it has, and the place and number of each one that has changed.
    Scene([u32; 2], usize, Vec<[usize; 2]>),
}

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
    pub(crate) fn page(&self, standings: &Standings, course: &Course) -> Result<String> {
        let ranking = &standings.ranking;
        let shown = |name: &String, nickname: &String| {
            if self.shows_names { name } else { nickname }.clone()
        };
        let row_of: HashMap<usize, usize> = ranking.iter().map(|it| it.entrant).zip(0..).collect();
        let mut chosen: Vec<_> = ranking.iter().flat_map(|it| featured(it, &row_of)).collect();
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
            games.push(Replay {
                players: [number, 1 - number].map(|at| row_of[&pair.entrants[at]]),
                score: game.score,
                forfeit: game.forfeit.as_ref().map(in_words),
                steps: self.steps(game, &mut figures)?,
            });
        }
        let players = ranking.iter().map(|it| {
            let mut meetings: Vec<_> = it.meetings.iter().map(|(other, meeting)| {
                (row_of[other], meeting.score, meeting.games)
            }).collect();
            meetings.sort_by_key(|(row, ..)| *row);
            json!({
                "rank": it.rank, "name": shown(&it.name, &it.nickname), "isStaff": it.students.is_empty(),
                "rating": it.rating, "interval": it.interval, "wins": it.wins, "draws": it.draws, "losses": it.losses,
                "forfeits": it.forfeits, "forfeit": it.first_forfeit.as_ref().map(|(id, _)| number_of[id]),
                "loss": loss(it, &row_of).map(|id| number_of[&id]), "meetings": meetings,
            })
        });
        let mut absent: Vec<_> =
            standings.absent.iter().map(|it| (shown(&it.name, &it.nickname), &it.reason)).collect();
        absent.sort();

        let about = self.referee.game.describe();
        let seats = Seat::ALL.map(|seat| about.seats[seat]);
        let data = Data { players: players.collect(), games, figures: figures.all, seats };
        let templates = templates(&self.autograder.edition().name, course)?;
        let context = context! {
            title => about.title,
            games => ludus_ui::grouped(standings.games as u64),
            players => ranking.len(),
            anchor => self.player.staff.last().copied(),
            has_grid => ranking.len() <= SMALL,
            absent => Serde(absent),
            style => [BOARD_STYLE.1, include_str!("templates/tournament.css")].concat(),
            // No name can end the element that holds the data.
            data => serde_json::to_string(&data)?.replace('<', "\\u003c"),
            script => include_str!("templates/tournament.js"),
            modules => Serde([DOM_SCRIPT, FIGURES_SCRIPT]),
        };
        Ok(templates.render_named_str(
            Self::PAGE,
            include_str!("templates/tournament.html"),
            context,
        )?)
    }

    /// The opening, and then each move.
    fn steps(&self, game: &LoggedGame, figures: &mut Figures) -> Result<Vec<Step>> {
        let mut session = self.referee.game.session(&Setup::new(HUMAN, HUMAN, 0))?;
        session.set_up(&game.start, if game.second_starts { Seat::Second } else { Seat::First })?;
        let (mut steps, mut before) = (Vec::new(), Vec::new());
        for mv in [""].into_iter().chain(game.moves.split_terminator(',')) {
            let by = if mv.is_empty() { None } else { session.replay(mv)?.by };
            let board = match session.scene(Seat::First) {
                None => Picture::Drawing(session.view().drawing),
                Some(scene) => {
                    let changed = scene
                        .figures
                        .iter()
                        .enumerate()
                        .filter(|(at, it)| before.get(*at) != Some(*it));
                    let changed = Vec::from_iter(changed.map(|(at, it)| [at, figures.number(it)]));
                    before = scene.figures;
                    let size = scene.size.map(|it| (it * 100.0).round() as u32);
                    Picture::Scene(size, before.len(), changed)
                }
            };
            steps.push((by.map(|seat| seat as usize), mv.to_string(), board));
        }
        Ok(steps)
    }
}

/// The games that the page keeps for one player: a loss, its first forfeit, and its best win. In a small
/// tournament it keeps a win against each opponent, or else a draw.
fn featured(standing: &Standing, row_of: &HashMap<usize, usize>) -> Vec<GameId> {
    let mut meetings = Vec::from_iter(&standing.meetings);
    meetings.sort_by_key(|(other, meeting)| (meeting.win.is_none(), row_of[*other]));
    meetings.truncate(if row_of.len() <= SMALL { SMALL } else { 1 });
    let best = meetings.iter().filter_map(|(_, meeting)| meeting.win.or(meeting.draw));
    best.chain(loss(standing, row_of))
        .chain(standing.first_forfeit.as_ref().map(|(id, _)| *id))
        .collect()
}

/// The loss that has most to teach: one that was played out, against the weakest player who won.
fn loss(standing: &Standing, row_of: &HashMap<usize, usize>) -> Option<GameId> {
    let losses = standing
        .meetings
        .iter()
        .filter_map(|(other, meeting)| Some((row_of[other], meeting.loss?)));
    losses.max().map(|(_, id)| id).or(standing.first_forfeit.as_ref().map(|(id, _)| *id))
}

/// What the loser did. A student's own words, such as a panic's message, are kept off a page that others see.
fn in_words(LoggedForfeit { fault, reason, refusal, .. }: &LoggedForfeit) -> String {
    match (fault, refusal) {
        (Fault::IllegalMove, Some(refusal)) => format!("tried an illegal move. {refusal}"),
        (Fault::IllegalMove, None) => {
            "answered with something that is not a whole turn of moves".into()
        }
        (Fault::NotStarted | Fault::Crash, _) => {
            "crashed. The message is in that player's own note".into()
        }
        (Fault::OutOfTime | Fault::Stall, _) => format!("ran out of time: {reason}"),
    }
}
