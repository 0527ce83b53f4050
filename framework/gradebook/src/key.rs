//! The names of the things that can be said about a student. A shared comment's key is just its id.

/// Followed by a criterion's name.
pub const CRITERION: &str = "criterion:";
/// Followed by a manual part's name.
pub const PART: &str = "part:";
/// Followed by an id.
pub const NOTE: &str = "note:";
/// A bonus or a deduction. A marker who gives several adds `:` and an id.
pub const BONUS: &str = "bonus";
pub const OVERRIDE: &str = "override";
pub const DONE: &str = "done";
