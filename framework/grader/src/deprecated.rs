//! The names that some items had in an earlier release.

use std::time::Duration;

/// See [`CheckSpec`](crate::CheckSpec).
#[deprecated(note = "renamed to `CheckSpec`")]
pub type Rule = crate::CheckSpec;

/// See [`MistakeKind`](crate::MistakeKind).
#[deprecated(note = "renamed to `MistakeKind`")]
pub type Concern = crate::MistakeKind;

/// See [`StudentGrade`](crate::StudentGrade).
#[deprecated(note = "renamed to `StudentGrade`")]
pub type Standing = crate::StudentGrade;

/// See [`Builder`](crate::Builder).
#[deprecated(note = "renamed to `Builder`")]
pub type Workshop = crate::Builder;

impl crate::Builder {
    /// See [`with_time_limit`](Self::with_time_limit).
    #[deprecated(note = "renamed to `with_time_limit`")]
    #[must_use]
    pub fn with_patience(self, limit: Duration) -> Self {
        self.with_time_limit(limit)
    }
}
