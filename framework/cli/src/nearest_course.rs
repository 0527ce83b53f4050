//! Finding the course around the current folder, which may be inside a student's submission.

use crate::trusted;
use anstream::eprintln;
use anyhow::{Result, bail};
use ludus_course::{COURSE_FILE, looks_like_a_submission, own_assignments};
use ludus_student::clipped;
use std::env;
use std::path::{Path, PathBuf};

/// The course folder, as a path from the current one. `submitted` are the paths that are being graded.
pub(crate) fn find(submitted: &[PathBuf]) -> Result<Option<PathBuf>> {
    let Ok(here) = env::current_dir() else { return Ok(None) };
    let submitted: Vec<PathBuf> = submitted.iter().flat_map(|path| path.canonicalize()).collect();
    let course = choose(&here, &submitted)?;
    for folder in candidates(&here).filter(|folder| Some(*folder) != course) {
        let file = clipped(&folder.join(COURSE_FILE).display().to_string());
        eprintln!("Note: {file} is not used, as it is in a submission.");
    }
    let Some(course) = course else { return Ok(None) };
    if has_programs(course) {
        trusted::confirm_programs(course)?;
    }
    Ok(Some(here.strip_prefix(course)?.components().map(|_| "..").collect()))
}

/// The folders that have a `course.toml`, the nearest first.
fn candidates(here: &Path) -> impl Iterator<Item = &Path> {
    here.ancestors().filter(|folder| folder.join(COURSE_FILE).exists())
}

/// The one candidate that is not a student's. Where that is in doubt, staff must say.
fn choose<'a>(here: &'a Path, submitted: &[PathBuf]) -> Result<Option<&'a Path>> {
    let is_graded = |folder: &Path| submitted.iter().any(|path| path == folder);
    let is_a_students = |folder: &Path| {
        let is_inside = submitted.iter().any(|path| folder != path && folder.starts_with(path));
        is_inside || is_graded(folder) && looks_like_a_submission(folder)
    };
    let (suspects, courses): (Vec<&Path>, Vec<&Path>) = candidates(here)
        .filter(|folder| !is_a_students(folder))
        .partition(|folder| is_graded(folder) || looks_like_a_submission(folder));
    match (&courses[..], &suspects[..]) {
        ([], []) => Ok(None),
        ([course], _) if suspects.iter().all(|folder| folder.starts_with(course)) => {
            Ok(Some(course))
        }
        ([inner, outer, ..], _) | ([inner], [.., outer]) => bail!(
            "both {} and {} have a {COURSE_FILE}, and one may be a student's; name yours with --course",
            inner.display(),
            outer.display()
        ),
        ([], [folder, ..]) | ([folder], []) => bail!(
            "{} holds students' work, so its {COURSE_FILE} may be a student's; name your course with --course",
            folder.display()
        ),
    }
}

/// Whether a course's folder could make rustup or cargo run a program.
fn has_programs(course: &Path) -> bool {
    let has = |folder: &Path, names: [&str; 2]| names.iter().any(|name| folder.join(name).exists());
    !own_assignments(course).is_empty()
        || has(course, ["Cargo.toml", ".cargo"])
        || course.ancestors().any(|folder| has(folder, ["rust-toolchain", "rust-toolchain.toml"]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ludus_grader::internal::{Files, write_files};

    /// The course that is chosen in a folder, among some files, while some paths are graded.
    fn chosen(files: &str, here: &str, graded: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        let files: Files = files.split(' ').map(|path| (path.into(), String::new())).collect();
        write_files(root.path(), &files).unwrap();
        let graded: Vec<_> =
            graded.split_terminator(' ').map(|path| root.path().join(path)).collect();
        match choose(&root.path().join(here), &graded) {
            Ok(Some(course)) => course.strip_prefix(&root).unwrap().display().to_string(),
            Ok(None) => "none".into(),
            Err(_) => "ask".into(),
        }
    }

    #[test]
    fn a_students_course_file_is_never_chosen() {
        let plain = "in/ada/course.toml in/ada/src/lib.rs";
        let wrapped = "in/ada/course.toml in/ada/work/lib.rs";
        for (files, graded, expected) in [
            (plain, "in/ada", "none"),
            (plain, "in", "none"),
            (plain, "", "ask"),
            (wrapped, "in", "none"),
            (wrapped, "in/ada", "ask"),
        ] {
            assert_eq!(chosen(files, "in/ada", graded), expected, "{files}, grading {graded}");
        }
        let in_a_course = |files: &str| format!("c/course.toml {}", files.replace("in/", "c/in/"));
        for (files, graded, expected) in [
            (plain, "c/in/ada", "c"),
            (plain, "", "c"),
            (wrapped, "c/in/ada", "c"),
            (wrapped, "c/in", "c"),
            (wrapped, "", "ask"),
        ] {
            let found = chosen(&in_a_course(files), "c/in/ada", graded);
            assert_eq!(found, expected, "{files}, grading {graded}");
        }
    }

    #[test]
    fn a_course_is_found_from_any_folder_in_it() {
        for here in ["c", "c/in", "c/in/ada/src"] {
            assert_eq!(chosen("c/course.toml c/in/ada/src/lib.rs", here, "c/in"), "c");
        }
    }
}
