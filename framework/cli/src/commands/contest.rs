//! `match`.

use super::games::GameChoice;
use crate::misuse::Misuse;
use crate::output::progress_bar;
use crate::{Catalog, say};
use anyhow::{Result, bail};
use clap::{Args, value_parser};
use ludus_core::search::Verdict;
use ludus_core::text::{Factory, GameError, HUMAN, Setup, paired_games};
use ludus_core::{Event, Seat};
use ludus_ui::{BOLD, columns, grouped, paired_interval};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde_json::{Value, json};

const VERDICTS: [(Verdict, &str); 3] =
    [(Verdict::Win, "wins"), (Verdict::Draw, "draws"), (Verdict::Loss, "losses")];

/// Play two computer players against each other, many times over
#[derive(Args)]
#[command(after_help = "Example:\n  ludus match acey-deucey expectiminimax random --games 100")]
pub(super) struct Match {
    #[command(flatten)]
    game: GameChoice,
    /// The player whose results are reported; `ludus list` shows them all
    player: String,
    /// Its opponent
    opponent: String,
    /// How many games; each two have the same dice, with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Start every game from this position
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Decides every roll and every choice, however many jobs there are
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print JSON: {"games", "wins", "draws", "losses", "intervals", "as_first", "as_second"}
    #[arg(long)]
    json: bool,
}

impl Match {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        if self.player == HUMAN || self.opponent == HUMAN {
            return Err(Misuse::of("a match is between computer players; `ludus play` seats you"));
        }
        let game = self.game.make(catalog)?;
        // Each pair has its seed before any is played, so their order can't matter.
        let fixtures: Vec<_> = paired_games(self.seed).take(self.games as usize).collect();

        let bar = progress_bar("Playing", fixtures.len());
        let pool =
            ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from)).build()?;
        let play = |&(seat, seed): &(Seat, u64)| {
            let verdict = self.play(game.as_ref(), seat, seed)?;
            bar.inc(1);
            Ok((seat, verdict))
        };
        let results = pool.install(|| fixtures.par_iter().map(play).collect::<Result<_>>())?;
        drop(bar);

        let tally = Tally(results);
        if self.json {
            return Ok(say!("{}", tally.json())?);
        }
        let Match { player, opponent, seed, .. } = &self;
        let (title, games) = (game.describe().title, grouped(self.games.into()));
        say!("{BOLD}{title}{BOLD:#}: {player} against {opponent}, {games} games, --seed {seed}\n")?;
        Ok(say!("{}", tally.table(player))?)
    }

    /// Plays one game, with the reported player in `seat`.
    fn play(&self, game: &dyn Factory, seat: Seat, seed: u64) -> Result<Verdict> {
        let mut setup = Setup::new(&self.opponent, &self.opponent, seed);
        setup.players[seat] = self.player.clone();
        setup.from = self.from.clone();
        let mut session = match game.session(&setup) {
            Err(GameError::Player(reason)) => return Err(Misuse::of(reason)),
            session => session?,
        };
        loop {
            if let Some(Event::Ended(ending)) = session.step()? {
                let Some(outcome) = ending.outcome() else { bail!("a script ran out of moves") };
                return Ok(Verdict::of(outcome, seat));
            }
        }
    }
}

/// How each game came out for the reported player, with the seat that it had.
struct Tally(Vec<(Seat, Verdict)>);

impl Tally {
    fn count(&self, verdict: Verdict, seats: &[Seat]) -> u64 {
        self.0.iter().filter(|(seat, its)| *its == verdict && seats.contains(seat)).count() as u64
    }

    fn interval(&self, verdict: Verdict) -> [f64; 2] {
        paired_interval(
            &self.0.iter().map(|(_, its)| f64::from(*its == verdict)).collect::<Vec<_>>(),
        )
    }

    fn table(&self, player: &str) -> String {
        let heading = [player, "Games", "Share", "95% interval", "As first", "As second"];
        let rows = VERDICTS.map(|(verdict, name)| {
            let count = self.count(verdict, &Seat::ALL);
            let [low, high] = self.interval(verdict).map(|bound| 100.0 * bound);
            [
                name.to_string(),
                grouped(count),
                format!("{:.1}%", 100.0 * count as f64 / self.0.len() as f64),
                format!("{low:.1}% to {high:.1}%"),
                grouped(self.count(verdict, &[Seat::First])),
                grouped(self.count(verdict, &[Seat::Second])),
            ]
        });
        columns([heading.map(String::from)].into_iter().chain(rows), &[1, 2, 3, 4, 5])
    }

    fn json(&self) -> Value {
        let counts =
            |seats| Value::from_iter(VERDICTS.map(|(it, name)| (name, self.count(it, seats))));
        let mut report = counts(&Seat::ALL[..]);
        report["games"] = self.0.len().into();
        report["intervals"] =
            VERDICTS.iter().map(|&(it, name)| (name, json!(self.interval(it)))).collect();
        report["as_first"] = counts(&[Seat::First]);
        report["as_second"] = counts(&[Seat::Second]);
        report
    }
}
