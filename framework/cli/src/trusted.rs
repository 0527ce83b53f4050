//! The folders that are known to be this user's own, and not a student's. They are listed in the
//! cache, where no submission can put anything.

use crate::prompt;
use anyhow::{Result, ensure};
use ludus_course::looks_like_a_submission;
use ludus_grader::internal::{cache_folder, digest, make_private_folder, write_whole};
use std::path::{self, Path, PathBuf};

/// Notes that a folder is the user's own. If the cache is read-only, they are only asked again.
pub(crate) fn remember(folder: &Path) {
    let _ = note_about(folder).and_then(|note| write_whole(&note, b""));
}

/// Asks a person, once, before programs from a folder are run. A student can send an exact likeness
/// of a course, so only whoever went into the folder knows whose it is.
pub(crate) fn confirm_programs(folder: &Path) -> Result<()> {
    confirm(folder, "has code or a toolchain of its own, which would run with your rights")
}

/// Sees that the folder for a command's output did not come with the work, forged results and all.
pub(crate) fn claim_output(out: &Path, submitted: &[PathBuf]) -> Result<()> {
    let typed = path::absolute(out)?;
    // Its parent counts as well, since it may be a link of the student's that leads elsewhere.
    let places: Vec<PathBuf> = typed.ancestors().take(2).flat_map(Path::canonicalize).collect();
    let mut submitted = submitted.iter().flat_map(|path| path.canonicalize());
    let Some(around) = submitted.find(|work| places.iter().any(|place| place.starts_with(work)))
    else {
        return Ok(());
    };
    if typed.symlink_metadata().is_ok() && !is_known(out) {
        ensure!(
            !looks_like_a_submission(&around),
            "{} is inside the submission, so the student may have made it; choose another folder with --out",
            out.display()
        );
        return confirm(out, "is among the work that is being graded");
    }
    make_private_folder(out)?;
    remember(out);
    Ok(())
}

fn confirm(folder: &Path, doubt: &str) -> Result<()> {
    if is_known(folder) || !prompt::is_interactive() {
        return Ok(());
    }
    let shown = ludus_student::clipped(&folder.display().to_string());
    let question = format!("{shown} {doubt}.\nIs it yours or a colleague's, and not a student's?");
    ensure!(prompt::agrees(&question)?, "nothing in {shown} was used");
    remember(folder);
    Ok(())
}

fn is_known(folder: &Path) -> bool {
    note_about(folder).is_ok_and(|note| note.exists())
}

/// Another folder may later have the same path, so the time at which it was made counts too.
fn note_about(folder: &Path) -> Result<PathBuf> {
    let folder = Path::new(".").join(folder).canonicalize()?;
    let made = format!("{:?}", folder.metadata()?.created().ok());
    let name = digest([folder.as_os_str().as_encoded_bytes(), made.as_bytes()]);
    Ok(cache_folder()?.join("trusted").join(name))
}
