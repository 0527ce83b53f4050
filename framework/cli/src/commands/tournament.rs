//! `tournament`.

use super::Trust;
use super::options::Rules;
use super::trust::private;
use crate::misuse::Misuse;
use crate::output::progress;
use crate::{Catalog, say, trusted};
use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use ludus_course::{Collector, Course, Import, Results, Shard};
use ludus_gradebook::AttemptPolicy;
use ludus_grader::internal::Autograder;
use ludus_lms::{Systems, find_submissions, read_roster};
use ludus_student::clipped;
use ludus_tournament::Standings;
use ludus_ui::{columns, grouped};
use rayon::ThreadPoolBuilder;
use std::num::NonZero;
use std::path::PathBuf;

/// Have the students' players play each other, and rank them; no mark changes
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludus tournament acey-deucey download.zip --out tournament\n  \
    ludus tournament acey-deucey results --out tournament --names\n\n\
    Run it again at any time: only the games that are missing are played."
)]
pub(super) struct Tournament {
    /// An assignment in which students write a player
    assignment: String,
    /// A folder that `ludus grade` wrote, or any submissions that it takes
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the games, the page and the ranking
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    rules: Rules,
    /// The most games for each player; all play all if that is enough
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(4..=100_000))]
    games: u32,
    /// Put students' names on the page, in this run and in later ones
    #[arg(long)]
    names: bool,
    /// Go back to nicknames, which are the default
    #[arg(long, conflicts_with = "names")]
    nicknames: bool,
    /// Play only the Ith of N shares of the games; all N may write to one folder at once
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Decides the schedule and every roll [default: the folder's own secret does]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    trust: Trust,
    /// Print JSON: {"games", "unplayed", "ranking", "absent"}
    #[arg(long)]
    json: bool,
}

impl Tournament {
    pub(super) fn run(mut self, catalog: &Catalog) -> Result<()> {
        self.rules.course.submitted.clone_from(&self.paths);
        let (course, edition) = self.rules.edition(catalog, &self.assignment)?;
        if edition.entry.player.is_none() {
            return Err(Misuse::of(format!("students write no player in {}", &edition.name)));
        }
        trusted::claim_output(&self.out, &self.paths)?;
        let private = private(&course, &self.paths, &self.out)?;
        let autograder = self.trust.autograder(catalog, &course, edition, &private, 0)?;
        let shows_names = (self.names || self.nicknames).then_some(self.names);
        let mut tournament =
            ludus_tournament::Tournament::open(&autograder, &self.out, self.seed, shows_names)?;
        autograder.prove()?;
        let results = self.results(&course, &autograder)?;

        let pool =
            ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZero::get)).build()?;
        let (played, standings) = pool.install(|| {
            tournament.enter(&results, &progress("Building"))?;
            tournament.schedule(self.games as usize)?;
            let played = tournament.play(self.shard, &progress("Playing"))?;
            anyhow::Ok((played, tournament.standings()?))
        })?;
        if standings.unplayed == 0 {
            tournament.publish(&standings, &course)?;
        }
        if self.json {
            return Ok(say!("{}", serde_json::to_string(&standings)?)?);
        }
        let [played, games, unplayed] =
            [played, standings.games, standings.unplayed].map(|it| grouped(it as u64));
        if standings.unplayed > 0 {
            return Ok(say!(
                "Played {played} of the {games} games. The other shards have {unplayed} to go."
            )?);
        }
        say!(
            "{}\n\nPlayed {played} of the {games} games in this run.",
            table(&standings, tournament.shows_names())
        )?;
        let page = self.out.join(ludus_tournament::Tournament::PAGE);
        Ok(say!(
            "Open {}. Beside it are ranking.csv, and a note for each student in feedback/.",
            page.display()
        )?)
    }

    /// The results that hold everybody's work. A download is first collected in some, as `grade` would.
    fn results(&self, course: &Course, autograder: &Autograder) -> Result<Results> {
        if let [path] = &self.paths[..]
            && Results::is_at(path)
        {
            return Results::open(path);
        }
        let (name, submissions) =
            (&autograder.edition().name, find_submissions(&self.paths, course.encoding)?);
        ensure!(!submissions.is_empty(), "there are no submissions in {}", self.paths[0].display());
        let results = Results::create(&self.out.join("entries"), name)?;
        let mut import =
            Import::new(course, name, read_roster(course, name, None)?, submissions, &Systems);
        // Without scores there is no best attempt, so the last stands in for that.
        if import.policy.attempt == AttemptPolicy::Best {
            import.policy.attempt = AttemptPolicy::Last;
        }
        import.receive(&results)?.check(
            &Collector(autograder),
            &results,
            self.jobs.map_or(0, NonZero::get),
            |_| {},
        )?;
        Ok(results)
    }
}

fn table(standings: &Standings, shows_names: bool) -> String {
    let shown = |name: &str, nickname: &str| clipped(if shows_names { name } else { nickname });
    let heading = ["Rank", "Player", "Rating", "95% interval", "Won", "Drawn", "Lost", "Forfeits"];
    let rows = standings.ranking.iter().map(|it| {
        let [wins, draws, losses, forfeits] =
            [it.wins, it.draws, it.losses, it.forfeits].map(|it| it.to_string());
        let name =
            shown(&it.name, &it.nickname) + if it.students.is_empty() { " (staff)" } else { "" };
        let interval = format!("{} to {}", it.interval[0], it.interval[1]);
        [it.rank.to_string(), name, it.rating.to_string(), interval, wins, draws, losses, forfeits]
    });
    let table =
        columns([heading.map(String::from)].into_iter().chain(rows), &[0, 2, 3, 4, 5, 6, 7]);
    let absent = standings
        .absent
        .iter()
        .map(|it| format!("\nDid not play: {}: {}", shown(&it.name, &it.nickname), it.reason));
    [table, absent.collect()].join("\n").trim_end().to_string()
}
