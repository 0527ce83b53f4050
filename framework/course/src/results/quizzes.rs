//! The pages of quizzes, which are kept in `quizzes/STUDENT/`.

use super::{Results, read_format};
use ludus_grader::internal::names_in;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs;

/// The version of a stored page that this release writes.
pub const QUIZ_FORMAT: u32 = 1;

/// As much of a page as its marker needs.
#[derive(Deserialize, Serialize)]
pub struct QuizKey {
    label: String,
    is_practice: bool,
    questions: Vec<Answer>,
}

#[derive(Deserialize, Serialize)]
struct Answer {
    key: Option<char>,
    notes: Vec<String>,
}

impl Results {
    /// The key of every different page that a student may have sat.
    pub fn quiz_keys(&self, student: &str) -> Vec<QuizKey> {
        let mut keys: Vec<QuizKey> = self.quiz_pages(student);
        keys.retain(|key| !key.is_practice && !key.questions.is_empty());
        keys.sort_by(|a, b| a.label.cmp(&b.label));
        keys.dedup_by(|a, b| a.label == b.label);
        keys
    }

    /// How many questions a student was asked. Where they may have sat several pages, it is the most.
    pub fn quiz_length(&self, student: &str) -> Option<usize> {
        self.quiz_keys(student).iter().map(|key| key.questions.len()).max()
    }

    /// Every page that has been made for a student.
    pub fn quiz_pages<Page: DeserializeOwned>(&self, student: &str) -> Vec<Page> {
        let folder = format!("quizzes/{student}");
        let names = names_in(&self.folder().join(&folder));
        names.iter().filter_map(|name| self.quiz_page(&format!("{folder}/{name}"))).collect()
    }

    pub fn quiz_page<Page: DeserializeOwned>(&self, path: &str) -> Option<Page> {
        read_format(&fs::read_to_string(self.folder().join(path)).ok()?, QUIZ_FORMAT).ok()
    }
}
