use super::scene::{meant, scene};
use super::table::SEATS;
use super::{Die, Flip, Position, Table, census};
use ludus_core::search::{Budget, Oracle, Solver, Unsolved};
use ludus_core::text::{
    About, Count, Factory, Game, GameError, Opening, ParsePositionError, Progress, RuleKey, Scene,
    SettingError, Settings,
};
use ludus_core::{BySeat, Outcome, Seat, Seeded};
use rand::RngExt;
use std::sync::Arc;

/// The one rule that a [`Flip`] needn't know: how many dice are rolled.
pub const DICE: RuleKey =
    RuleKey { name: "dice", default: "5", about: "how many dice each player rolls: 1 to 6" };

/// The rules that a student can vary without changing their code.
pub const OPEN_RULES: &[RuleKey] = &[DICE];

/// The questions that a solution must answer before it can be played.
pub const NEEDED_TO_PLAY: &[&str] = &["flip", "play", "take-backs", "take", "moves", "lost"];

/// The game that a solution's rules make. The settings give the [`OPEN_RULES`].
pub fn game(
    solution: Arc<dyn Flip>,
    settings: &Settings,
) -> Result<Box<dyn Factory>, SettingError> {
    Ok(Box::new(FlipGame::new(solution, settings)?))
}

/// The most dice that a position may have if it is to be played or solved.
const MOST_DICE_IN_PLAY: usize = 40;
const MATCH_TO: u32 = 50;

/// Flip for front ends, with the opening roll and the match, under anybody's rules.
#[derive(Clone)]
pub struct FlipGame {
    rules: Arc<dyn Flip>,
    referee: Arc<dyn Referee>,
    dice: usize,
}

/// What a [`FlipGame`] can do better when it is told more than [`Flip`] says.
pub trait Referee: Send + Sync {
    /// The rules, in a few lines.
    fn summary(&self) -> String {
        "The rules are those of README.md, as your own code has them.".to_string()
    }

    /// What makes a position impossible under these rules in particular, if anything does.
    fn objection(&self, _position: &Position) -> Option<String> {
        None
    }

    /// Who solves the game.
    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        Box::new(Solver::keyed_by(key))
    }

    /// Whether the mover wins with each of these hands against each, in rows by the mover's hand,
    /// if there is a quicker way to tell than asking the oracle about one after another.
    fn openings_won(
        &self,
        _hands: &[Vec<u8>],
        _progress: Progress,
    ) -> Option<Result<Vec<bool>, Unsolved>> {
        None
    }
}

struct Bystander;

impl Referee for Bystander {}

impl FlipGame {
    /// A game by these rules. The settings give [`DICE`].
    pub fn new(rules: Arc<dyn Flip>, settings: &Settings) -> Result<FlipGame, SettingError> {
        Ok(FlipGame {
            rules,
            referee: Arc::new(Bystander),
            dice: settings.number(DICE.name, 1..=6)?,
        })
    }

    /// The same game, with a referee.
    #[must_use]
    pub fn refereed_by(self, referee: impl Referee + 'static) -> FlipGame {
        FlipGame { referee: Arc::new(referee), ..self }
    }

    fn table(&self, position: Position, mover: Seat) -> Table {
        Table::new(Arc::clone(&self.rules), position, mover)
    }

    /// What [`Referee::openings_won`] says, found by asking the oracle.
    fn ask_each(&self, hands: &[Vec<u8>], progress: Progress) -> Result<Vec<bool>, Unsolved> {
        let hand = |roll: &[u8]| roll.iter().copied().map(Die::free).collect();
        let (mut oracle, mut won) = (self.oracle(), Vec::new());
        for ours in hands {
            for theirs in hands {
                let opening =
                    Position { mover: hand(ours), opponent: hand(theirs), ..Position::default() };
                let table = self.table(opening, Seat::First);
                let outcome = oracle.outcome(&table, &mut Budget::unlimited())?;
                won.push(outcome == Outcome::Win(Seat::First));
            }
            progress(won.len() as u64, hands.len().pow(2) as u64);
        }
        Ok(won)
    }
}

impl Game for FlipGame {
    type State = Table;

    fn about(&self) -> About {
        let rules = format!(
            "{}\n\nThe winner of a round scores the pips that they still hold, and {MATCH_TO} wins \
             the match.",
            self.referee.summary()
        );
        About::new("Flip", SEATS, rules).in_matches_to(MATCH_TO).typed_as(
            "Type `flip 3`, `play 6`, `take 1 2` or `take none`. A locked die has a double edge, \
             and is typed with a dot: `play .6`.",
        )
        .written_as(
            "The moves are written `flip 3`, `play 6`, `take 1 2` and `take none`. A dot marks a locked die, so `.6` is a \
             locked 6. A position such as `1.6/5/124/4` gives the dice of the player to move, then the opponent's, then the \
             middle, and last any die that has just been played.",
        )
    }

    fn opening(&self, rng: &mut Seeded) -> Opening<Table> {
        let mut story = String::new();
        loop {
            let mut roll = |_| (0..self.dice).map(|_| Die::free(rng.random_range(1..=6))).collect();
            let hands: BySeat<Vec<Die>> = BySeat::from_fn(&mut roll);
            let (first, second) = (pips(&hands.first), pips(&hands.second));
            if first == second {
                story += &format!("Both roll {first}, so they roll again. ");
                continue;
            }
            let mover = if first < second { Seat::First } else { Seat::Second };
            story += &format!("The players roll {first} and {second}. The lower total starts.");
            let (ours, theirs) = (hands[mover].clone(), hands[mover.other()].clone());
            let position = Position { mover: ours, opponent: theirs, ..Position::default() };
            return Opening { state: self.table(position, mover), story: Some(story) };
        }
    }

    fn read(&self, position: &str) -> Result<Table, ParsePositionError> {
        let position: Position = position.parse()?;
        let too_many = (position.dice() > MOST_DICE_IN_PLAY).then(|| {
            format!("it has {} dice, and the limit is {MOST_DICE_IN_PLAY}", position.dice())
        });
        match too_many.or_else(|| self.referee.objection(&position)) {
            Some(reason) => Err(ParsePositionError(reason)),
            None => Ok(self.table(position, Seat::First)),
        }
    }

    fn write(&self, table: &Table) -> String {
        table.position().to_string()
    }

    fn scene(&self, table: &Table, viewer: Seat) -> Option<Scene> {
        Some(scene(table, viewer))
    }

    fn meant(&self, table: &Table, clicks: &[String]) -> Option<String> {
        meant(table, clicks)
    }

    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        self.referee.oracle()
    }

    fn census(&self, progress: Progress) -> Result<Vec<Count>, GameError> {
        Ok(census::census(self.dice, |hands| {
            let quickly = self.referee.openings_won(hands, progress);
            quickly.unwrap_or_else(|| self.ask_each(hands, progress))
        })?)
    }

    /// Whoever holds more dice is ahead.
    fn evaluate(&self, table: &Table, seat: Seat) -> f64 {
        let lead = table.hand(seat).len() as f64 - table.hand(seat.other()).len() as f64;
        lead / table.position().dice() as f64
    }

    fn points(&self, table: &Table, winner: Seat) -> u32 {
        pips(table.hand(winner))
    }

    fn with_seats_swapped(&self, table: &Table) -> Option<Table> {
        Some(self.table(table.position().clone(), table.mover().other()))
    }
}

fn pips(hand: &[Die]) -> u32 {
    hand.iter().map(|die| u32::from(die.pips)).sum()
}

/// A position without its order: six bits count the dice of each face in each of the five piles
/// (two hands, locked or not, and the middle), and the played die goes on top.
fn key(table: &Table) -> [u64; 5] {
    let Position { mover, opponent, middle, played } = table.position();
    let one = |pips: u8| 1 << (6 * (pips % 8));
    let mut piles = [0; 5];
    for (hand, dice) in [mover, opponent].into_iter().enumerate() {
        dice.iter().for_each(|die| piles[2 * hand + usize::from(die.locked)] += one(die.pips));
    }
    piles[4] = middle.iter().copied().map(one).sum::<u64>() | u64::from(played.unwrap_or(0)) << 56;
    piles
}
