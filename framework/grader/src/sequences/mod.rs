//! The sequences of calls that a check asks, and the simpler ones that a failure is shrunk to.

mod call;
mod domain;
mod growth;
mod pattern;
mod plan;
mod simpler;

pub use call::Call;
pub use growth::Growth;
pub(crate) use plan::{Condition, Plan, Sequence, results_vary};
pub(crate) use simpler::simpler_sequences;

#[cfg(test)]
mod tests;
