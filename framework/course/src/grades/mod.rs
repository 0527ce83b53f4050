//! Gathering the facts of each grade: the records, what staff have typed, and what Ludus has noted.
//!
//! A grade is worked out afresh each time, so a regrade can't overwrite a manual mark, and a new extension needs no regrade.

mod class_grades;
mod edits;
mod facts;
mod notes;
mod noting;
mod rows;
mod sheets;
mod student_grade;

pub use class_grades::Grades;
pub use edits::GRADES_FILE;
pub use noting::Rulings;
pub use student_grade::StudentGrade;
