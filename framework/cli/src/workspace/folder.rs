use super::manifests;
use crate::Sources;
use anyhow::{Result, ensure};
use ludus_grader::internal::{Files, lock, make_private_folder, write_files};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const IGNORED: &str =
    "# Ludus writes these again when it needs them.\n/.ludus/\n/target/\n/Cargo.lock\n";

/// A course folder that no other process is building in.
pub(crate) struct Workspace {
    pub(crate) course: PathBuf,
    _lock: File,
}

impl Workspace {
    /// Waits for any other build, and writes whatever of the workspace is missing or from another Ludus.
    pub(crate) fn open(course: &Path, sources: &Sources) -> Result<Workspace> {
        let course = Path::new(".").join(course);
        let manifest = course.join("Cargo.toml");
        ensure!(
            fs::read_to_string(&manifest).ok().is_none_or(|it| it.contains(".ludus/command")),
            "{} is for some other project; move it away, and Ludus will write the course's",
            manifest.display()
        );
        // It holds every solution, so it is closed to other users.
        make_private_folder(&course.join(".ludus"))?;
        let workspace = Workspace { _lock: lock(&course.join(".ludus/lock"))?, course };
        let mut files = Files::from([
            ("Cargo.toml".into(), manifests::workspace(sources)?),
            (".gitignore".into(), IGNORED.into()),
            (".ludus/.gitignore".into(), "*\n".into()),
        ]);
        files.extend(manifests::command(&workspace.course, &BTreeSet::new())?);
        files.retain(|path, _| !workspace.course.join(path).exists());
        write_files(&workspace.course, &files)?;
        workspace.unpack(sources)?;
        Ok(workspace)
    }

    /// Puts Ludus's sources in `.ludus/source`, and starts the course from Ludus's own lockfile.
    fn unpack(&self, sources: &Sources) -> Result<()> {
        let (folder, lockfile) =
            (self.course.join(".ludus/source"), self.course.join("Cargo.lock"));
        let note = folder.join(".digest");
        let is_fresh = fs::read_to_string(&note).is_ok_and(|digest| digest == sources.digest());
        if !is_fresh || !lockfile.exists() {
            fs::write(lockfile, sources.text("Cargo.lock")?)?;
        }
        if !is_fresh {
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            write_files(&folder, &sources.below(""))?;
            fs::write(note, sources.digest())?;
        }
        Ok(())
    }
}
