//! The methods of a [`Bag`](super::Bag) as questions.

use super::Bags;
use super::rolls::{Rolling, Rolls};
use super::script::Script;
use ludus_protocol::Questions;
use std::sync::Arc;

/// The questions that can be asked of a solution.
pub fn questions(solution: Arc<dyn Bags>) -> Questions {
    Questions::about(solution)
        .with("run BAG DICE STEPS", "run table 125 add 3 show", |bags, script: Script| {
            script.run(bags)
        })
        .with("roll BAG DICE", "roll table 125", |bags, Rolling(start)| Rolls::of(&start, bags))
        .finish()
}
