//! The files of marking by people: the rubric, and what each marker has decided.

mod markers_files;
mod rubric_file;

pub(crate) use markers_files::MarkersFiles;
pub use markers_files::marker_id;
pub use rubric_file::{BLANK_RUBRIC, rubric_path};
