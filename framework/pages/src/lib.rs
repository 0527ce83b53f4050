//! What people are shown: the feedback, the report, `grades.csv` and the marking page.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod feedback;
mod layout;
mod listing;
mod marking_page;
mod name_filter;
mod publish;
mod report;
mod table;

pub use feedback::{
    FeedbackPages, early_findings, explanation, explanation_of_grade, feedback_text, folded_under,
    mistake, ration_in_words,
};
pub use layout::templates;
pub use marking_page::{marking_routes, marking_secret};
pub use publish::{publish, publish_if_out_of_date};
pub use report::namesakes;
pub use table::{Moved, grades_csv};
