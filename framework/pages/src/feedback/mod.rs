//! What a student is told, as text and as a page.

mod findings;
mod page;
mod text;

pub use findings::{explanation, folded_under, mistake};
pub use page::FeedbackPages;
pub use text::feedback_text;
pub(crate) use text::summary;
