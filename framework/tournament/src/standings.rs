//! What the games add up to.

use crate::entrant::Hindrance;
use crate::log::{LoggedForfeit, LoggedGame};
use crate::{Pair, Tournament, rating};
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;

/// The result of a tournament.
#[derive(Debug, Serialize)]
pub struct Standings {
    pub games: usize,
    /// How many of those are still to be played. Until none are, there is no ranking.
    pub unplayed: usize,
    /// The best player first.
    pub ranking: Vec<Standing>,
    /// Those who took no part.
    pub absent: Vec<Absentee>,
}

/// How one player did.
#[derive(Debug, Default, Serialize)]
pub struct Standing {
    /// Its place, from 1. Equal ratings share one.
    pub rank: usize,
    /// The names of its students, or of a staff player.
    pub name: String,
    /// What it is called on a page that hides those.
    pub nickname: String,
    /// The ids of its students. A staff player has none.
    pub students: Vec<String>,
    /// Its strength, on a scale where the last of the staff's players has 1000.
    pub rating: i64,
    /// The 95% interval for that.
    pub interval: [i64; 2],
    pub wins: u32,
    pub draws: u32,
    /// Those that it lost, forfeits included.
    pub losses: u32,
    /// Those that it lost by making no legal move.
    pub forfeits: u32,
    /// Its place among the entrants.
    #[serde(skip)]
    pub(crate) entrant: usize,
    /// By each opponent's place among the entrants.
    #[serde(skip)]
    pub(crate) meetings: BTreeMap<usize, Meeting>,
    #[serde(skip)]
    pub(crate) first_forfeit: Option<(GameId, LoggedForfeit)>,
}

/// A pair's place in the schedule, and a game's place in the pair.
pub(crate) type GameId = (usize, usize);

/// A player's games against one opponent.
#[derive(Debug, Default)]
pub(crate) struct Meeting {
    pub(crate) score: f64,
    pub(crate) games: u32,
    /// The first that it won, the first that it drew, and the first that it lost without a forfeit.
    pub(crate) win: Option<GameId>,
    pub(crate) draw: Option<GameId>,
    pub(crate) loss: Option<GameId>,
}

/// A student or a group who took no part.
#[derive(Debug, Serialize)]
pub struct Absentee {
    pub name: String,
    /// What they are called on a page that hides those.
    pub nickname: String,
    pub students: Vec<String>,
    pub reason: Hindrance,
    /// More about that, such as the compiler's message.
    pub detail: String,
}

impl Standing {
    fn add(&mut self, opponent: usize, id: GameId, game: &LoggedGame, score: f64) {
        let meeting = self.meetings.entry(opponent).or_default();
        (meeting.score, meeting.games) = (meeting.score + score, meeting.games + 1);
        meeting.win = meeting.win.or((score == 1.0).then_some(id));
        meeting.draw = meeting.draw.or((score == 0.5).then_some(id));
        meeting.loss = meeting.loss.or((score == 0.0 && game.forfeit.is_none()).then_some(id));
        self.wins += u32::from(score == 1.0);
        self.draws += u32::from(score == 0.5);
        self.losses += u32::from(score == 0.0);
        if let Some(forfeit) = game.forfeit.as_ref().filter(|_| score == 0.0) {
            self.forfeits += 1;
            self.first_forfeit.get_or_insert_with(|| (id, forfeit.clone()));
        }
    }
}

impl Tournament<'_> {
    /// The standings, from all that any run has logged.
    pub fn standings(&self) -> Result<Standings> {
        let results = self.log.results(|_| false)?;
        let played: Vec<_> =
            self.pairs.iter().filter_map(|pair| Some((pair, results.get(&pair.key)?))).collect();
        let absent = self.absentees.iter().map(|(who, why)| Absentee {
            name: who.name.clone(),
            nickname: who.nickname.clone(),
            students: who.students.clone(),
            reason: why.reason,
            detail: why.detail.clone(),
        });
        let (games, unplayed) = (2 * self.pairs.len(), 2 * (self.pairs.len() - played.len()));
        let ranking = if unplayed == 0 { self.ranking(&played) } else { Vec::new() };
        Ok(Standings { games, unplayed, ranking, absent: absent.collect() })
    }

    fn ranking(&self, played: &[(&Pair, &[LoggedGame; 2])]) -> Vec<Standing> {
        let scored =
            played.iter().map(|(pair, [one, two])| (pair.entrants, one.score + 1.0 - two.score));
        let ratings = rating::ratings(
            self.entrants.len(),
            &Vec::from_iter(scored),
            self.player.seed(&[&self.seed]),
        );
        let standing = |(entrant, (rating, interval)): (usize, (f64, [f64; 2]))| Standing {
            name: self.entrants[entrant].name.clone(),
            nickname: self.entrants[entrant].nickname.clone(),
            students: self.entrants[entrant].students.clone(),
            rating: rating.round() as i64,
            interval: interval.map(|bound| bound.round() as i64),
            entrant,
            ..Standing::default()
        };
        let mut ranking: Vec<_> = ratings.into_iter().enumerate().map(standing).collect();
        for (at, (pair, games)) in played.iter().enumerate() {
            for (number, game) in games.iter().enumerate() {
                let (first, second) = (pair.entrants[number], pair.entrants[1 - number]);
                ranking[first].add(second, (at, number), game, game.score);
                ranking[second].add(first, (at, number), game, 1.0 - game.score);
            }
        }
        // Ties are not left in the order of the students' ids, which would hint at who they are.
        ranking.sort_by_key(|it| (-it.rating, it.nickname.clone()));
        for at in 0..ranking.len() {
            ranking[at].rank = 1 + ranking.partition_point(|it| it.rating > ranking[at].rating);
        }
        ranking
    }
}
