//! What a student is told, as text and as a page.

mod block;
mod early;
mod findings;
mod page;
mod sums;
mod text;

pub use early::{early_findings, ration_in_words};
pub use findings::{explanation, folded_under, mistake};
pub use page::FeedbackPages;
pub use sums::explanation_of_grade;
pub(crate) use sums::summary;
pub use text::feedback_text;
pub(crate) use text::lacks_report;
