//! The methods of a [`Bag`](super::Bag) as questions.

use super::rolls::Rolls;
use super::script::Script;
use super::{Bags, Start};
use ludus_protocol::Questions;
use std::sync::Arc;

/// The questions that can be asked of a solution.
pub fn questions(solution: Arc<dyn Bags>) -> Questions {
    Questions::about(solution)
        .with("run BAG DICE STEPS", "run table 125 add 3 show", |bags, script: Script| {
            script.run(bags)
        })
        .with("roll BAG DICE", "roll table 125", |bags, start: Start| Rolls::of(&start, bags))
        .finish()
}
