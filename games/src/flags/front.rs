use super::heap::read_count;
use super::scene::{meant, scene};
use super::variant::LARGEST_HEAP;
use super::{Flags, Heap, Variant};
use ludus_core::search::{Budget, Oracle, Solver, Unsolved};
use ludus_core::text::{
    About, Count, Factory, Game, GameError, Opening, ParsePositionError, Progress, Scene,
    SettingError, Settings,
};
use ludus_core::{BySeat, Outcome, Seat, Seeded};
use std::sync::Arc;

/// The questions that a solution must answer before it can be played.
pub const NEEDED_TO_PLAY: &[&str] = &["legal"];

/// The game that a solution's rules make. The settings give the [`OPEN_RULES`](super::OPEN_RULES).
pub fn game(
    solution: Arc<dyn Flags>,
    settings: &Settings,
) -> Result<Box<dyn Factory>, SettingError> {
    Ok(Box::new(FlagsGame::new(solution, Variant::read(settings)?)))
}

/// A game of flags for front ends. A position is the number of flags.
#[derive(Clone)]
pub struct FlagsGame {
    solution: Arc<dyn Flags>,
    variant: Variant,
    oracle: fn(&Variant) -> Box<dyn Oracle<Heap>>,
    counter: Option<fn(&Variant) -> u64>,
}

impl FlagsGame {
    /// A variant, played by a solution's `legal_takes`.
    pub fn new(solution: Arc<dyn Flags>, variant: Variant) -> FlagsGame {
        FlagsGame {
            solution,
            variant,
            oracle: |_| Box::new(Solver::keyed_by(|heap: &Heap| heap.count)),
            counter: None,
        }
    }

    /// The same game, with a quicker way of solving it.
    #[must_use]
    pub fn solved_by(self, oracle: fn(&Variant) -> Box<dyn Oracle<Heap>>) -> FlagsGame {
        FlagsGame { oracle, ..self }
    }

    /// The same game, with a quicker way of counting the losers from the floor to the start.
    #[must_use]
    pub fn counted_by(self, counter: fn(&Variant) -> u64) -> FlagsGame {
        FlagsGame { counter: Some(counter), ..self }
    }

    /// Counts the losers by asking the oracle about each count.
    fn ask_each(&self) -> Result<u64, Unsolved> {
        let Variant { floor, start, .. } = self.variant;
        let (mut oracle, mut heap, mut losing) = (self.oracle(), self.heap(start), 0);
        // Going upwards, every search finds the counts below it already solved.
        for count in floor..=start {
            heap.count = count;
            let outcome = oracle.outcome(&heap, &mut Budget::unlimited())?;
            losing += u64::from(outcome != Outcome::Win(heap.mover));
        }
        Ok(losing)
    }

    fn heap(&self, count: u32) -> Heap {
        let game = Arc::new(self.variant.game(count));
        Heap { solution: Arc::clone(&self.solution), game, count, mover: Seat::First }
    }
}

impl Game for FlagsGame {
    type State = Heap;

    fn about(&self) -> About {
        About::new("Flags", BySeat::new("Player 1", "Player 2"), self.variant.in_words())
            .typed_as("Type a move as `take 2`.")
            .written_as(
                "A move is written `take 2`. A position is the number of flags that are left.",
            )
    }

    fn opening(&self, _: &mut Seeded) -> Opening<Heap> {
        Opening { state: self.heap(self.variant.start), story: Some(self.variant.in_words()) }
    }

    fn read(&self, position: &str) -> Result<Heap, ParsePositionError> {
        match read_count(position) {
            Some(count @ ..=LARGEST_HEAP) => Ok(self.heap(count)),
            _ => Err(ParsePositionError(format!(
                "`{position}` is not a number of flags, up to {LARGEST_HEAP}"
            ))),
        }
    }

    fn write(&self, heap: &Heap) -> String {
        heap.count.to_string()
    }

    fn scene(&self, heap: &Heap, _: Seat) -> Option<Scene> {
        Some(scene(heap, self.variant.start))
    }

    fn meant(&self, heap: &Heap, clicks: &[String]) -> Option<String> {
        meant(heap, clicks)
    }

    fn oracle(&self) -> Box<dyn Oracle<Heap>> {
        (self.oracle)(&self.variant)
    }

    fn census(&self, _: Progress) -> Result<Vec<Count>, GameError> {
        let Variant { floor, start, .. } = self.variant;
        let losing = match self.counter {
            Some(counter) => counter(&self.variant),
            None => self.ask_each()?,
        };
        Ok(vec![Count::new(
            "losing",
            losing,
            format!("of the counts from {floor} to {start} lose"),
        )])
    }
}
