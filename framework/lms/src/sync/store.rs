//! `pulled/`: each attempt's files, as they were sent. An LMS may keep only the latest.

use crate::api::{Api, RemoteAttempt};
use anyhow::{Context, Result, ensure};
use ludus_course::{FileTree, MOST_UNPACKED_BYTES, Person, Results, Submission};
use ludus_grader::internal::{digest, uninterrupted};
use ludus_student::clipped;
use std::fs;
use std::path::PathBuf;

const FOLDER: &str = "pulled";

/// Most file systems refuse a longer name.
const LONGEST_NAME: usize = 200;

/// The folder for an attempt's files. A group's members may each list the attempt, and then share the folder.
pub(super) fn folder_of(attempt: &RemoteAttempt) -> String {
    let mut versions: Vec<String> = attempt.files.iter().map(|file| file.version.clone()).collect();
    versions.sort();
    versions.extend(versions.is_empty().then(|| format!("{:?}", attempt.sender)));
    format!("{FOLDER}/{}-{}", attempt.time.strftime("%Y-%m-%dT%H%M%SZ"), &digest(versions)[..12])
}

/// Downloads an attempt into its folder, whole or not at all.
pub(super) fn download(api: &dyn Api, attempt: &RemoteAttempt, results: &Results) -> Result<()> {
    let folder = results.folder().join(folder_of(attempt));
    if folder.exists() {
        return Ok(());
    }
    let size = attempt.files.iter().fold(0, |sum: u64, file| sum.saturating_add(file.size));
    ensure!(
        size <= MOST_UNPACKED_BYTES,
        "it is over the limit of {} MB",
        MOST_UNPACKED_BYTES / 1_000_000
    );
    // Only one process pulls at a time, so what is here was left by one that was killed.
    let partial = results.working()?.join("pulling");
    fs::remove_dir_all(&partial).ok();
    fs::create_dir(&partial)?;
    for (file, number) in attempt.files.iter().zip(1..) {
        let mut path = partial.join(safe_path(&file.path));
        if path.exists() {
            path = partial.join(format!("copy {number}")).join(safe_path(&file.path));
        }
        fs::create_dir_all(path.parent().unwrap_or(&partial))?;
        api.download(file, &path).with_context(|| {
            format!("can't download `{}`", clipped(file.path.trim_matches('/')))
        })?;
    }
    fs::create_dir_all(results.folder().join(FOLDER))?;
    Ok(uninterrupted(|| fs::rename(&partial, &folder))?)
}

/// The files in one of those folders, as a submission whose sender is not known yet.
pub(super) fn submission(results: &Results, folder: &str) -> Submission {
    Submission {
        entries: vec![FileTree::at(&results.folder().join(folder))],
        download: FOLDER.into(),
        is_from_lms: true,
        ..Submission::new(Person::default(), folder.to_string())
    }
}

/// A path that a student chose, made to stay inside its folder. A long name keeps its end, which says what it is.
fn safe_path(path: &str) -> PathBuf {
    let names = path.split('/').filter(|name| !["", ".", ".."].contains(name));
    let safe = |name: &str| {
        let start =
            name.char_indices().map(|(at, _)| at).find(|at| name.len() - at <= LONGEST_NAME);
        name[start.unwrap_or_default()..].replace(char::is_control, "_")
    };
    let path: PathBuf = names.map(safe).collect();
    if path.as_os_str().is_empty() { "unnamed".into() } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_inside_its_folder() {
        let long = format!("{}.rs", "é".repeat(300));
        let short = format!("{}.rs", "é".repeat(98));
        for (path, safe) in [
            ("/../../src/./lib.rs", "src/lib.rs"),
            ("..", "unnamed"),
            ("a\0b", "a_b"),
            (&long, &short),
        ] {
            assert_eq!(safe_path(path), PathBuf::from(safe));
        }
    }
}
