//! Work that is alike, side by side.

use crate::listing::Room;
use ludus_course::{Grades, Likeness, Passage};
use ludus_grader::internal::Files;
use serde::Serialize;
use std::collections::HashMap;

/// Two pieces of work that are alike.
#[derive(Serialize)]
pub(super) struct Pair {
    /// For each, the places in the gradebook of all who share it.
    pub(super) students: [Vec<usize>; 2],
    percent: usize,
    #[serde(skip)]
    passages: Vec<[Passage; 2]>,
}

/// The lines of one passage, each with its number.
#[derive(Serialize)]
pub(super) struct Excerpt {
    file: String,
    lines: Vec<(usize, String)>,
}

/// Those whose students are all still in the class.
pub(super) fn pairs(grades: &Grades) -> Vec<Pair> {
    let places: HashMap<_, _> =
        grades.rows.iter().map(|row| &row.record.student).zip(0..).collect();
    let pair = |Likeness { students, percent, passages }: Likeness| {
        let [one, other] =
            students.map(|ids| ids.iter().map(|id| places.get(id).copied()).collect::<Option<_>>());
        Some(Pair { students: [one?, other?], percent, passages })
    };
    grades.results.likenesses().into_iter().filter_map(pair).collect()
}

impl Pair {
    /// The name of its page.
    pub(super) fn page_name(&self, grades: &Grades) -> String {
        format!("{}.html", grades.rows[self.students[1][0]].record.student)
    }

    pub(super) fn excerpts(&self, grades: &Grades) -> Vec<[Excerpt; 2]> {
        let work = |places: &Vec<usize>| grades.results.work_in(&grades.rows[places[0]].record);
        let sources = self.students.each_ref().map(|it| work(it).unwrap_or_default().sources);
        let mut room = Room::default();
        let both = |passages: &[Passage; 2]| {
            [0, 1].map(|side| excerpt(&passages[side], &sources[side], &mut room))
        };
        self.passages.iter().map(both).collect()
    }
}

fn excerpt(
    Passage { file, lines: [first, last] }: &Passage,
    sources: &Files,
    room: &mut Room,
) -> Excerpt {
    let lines = sources.get(file).into_iter().flat_map(|text| text.split_inclusive('\n'));
    let text: String = lines.take(*last).skip(first - 1).collect();
    Excerpt {
        file: file.clone(),
        lines: (*first..).zip(room.take(&text).lines().map(String::from)).collect(),
    }
}
