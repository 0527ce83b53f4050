//! Each method of [`Flags`] as a question.

use super::arguments::{Duel, ForStrategy, InNamed, MOST_FLAGS_FOR_PRIMES};
use super::{Asking, Flags, MOST_FLAGS};
use ludus_protocol::{Answer, List, Questions, UpTo};
use std::sync::Arc;

/// The questions that can be asked of a solution.
pub fn questions(solution: Arc<dyn Flags>) -> Questions {
    Questions::about(solution)
        .with("legal COUNT GAME", "legal 3 takes 1-3 floor 1", |flags, asked: Asking| {
            List::from_iter(flags.legal_takes(&asked.game(), asked.count))
        })
        .with("losing COUNT GAME", "losing 21 takes 1-3 floor 1", |flags, asked: Asking| {
            List::from_iter(flags.losing_counts(&asked.game(), asked.count))
        })
        .with("named NAME COUNT", "named last-flag 7", |flags, InNamed(name, count)| {
            flags.named_strategy(name)(count)
        })
        .with(
            "play-out COUNT floor N FIRST SECOND",
            "play-out 10 floor 1 one half",
            |flags, duel: Duel| {
                InTurn(flags.play_out(duel.start, duel.floor, duel.strategy(0), duel.strategy(1)))
            },
        )
        .with("this-term COUNT", "this-term 150", |flags, UpTo::<MOST_FLAGS>(count)| {
            flags.this_terms_take(count)
        })
        .with("go-first COUNT GAME", "go-first 21 takes 1-3 floor 0", |flags, asked: Asking| {
            flags.go_first(&asked.game(), asked.count)
        })
        .with("take COUNT GAME", "take 8 takes 2 7 floor 0", |flags, asked: ForStrategy| {
            flags.strategy_for(&asked.0.game(), asked.start())(asked.0.count)
        })
        .with(
            "prime-losers COUNT",
            "prime-losers 30",
            |flags, UpTo::<MOST_FLAGS_FOR_PRIMES>(up_to)| flags.prime_losers(up_to),
        )
        .finish()
}

/// The takes of a game, in the order in which they were made.
struct InTurn(Vec<u32>);

impl Answer for InTurn {
    fn read(text: &str) -> Result<InTurn, String> {
        let words =
            text.split([' ', ',']).filter(|word| !["", "nothing"].contains(&&*word.to_lowercase()));
        words.map(u32::read).collect::<Result<_, _>>().map(InTurn)
    }

    fn write(&self) -> String {
        let takes: Vec<String> = self.0.iter().map(u32::to_string).collect();
        if takes.is_empty() { "nothing".to_string() } else { takes.join(" ") }
    }
}
