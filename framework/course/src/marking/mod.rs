//! The files of marking by people: the rubric, and what each marker has decided.

mod comment_files;
mod markers_file;
mod rubric_file;
mod student_files;

pub(crate) use comment_files::CommentFiles;
pub use markers_file::marker_id;
pub use rubric_file::{BLANK_RUBRIC, rubric_path};
pub(crate) use student_files::StudentFiles;
