//! One attempt at an assignment.

use super::error::IntakeError;
use super::limits::Quota;
use super::search::search;
use super::tree::Storage;
use super::work::{part_among, work_among};
use super::{FileTree, layout, names};
use crate::{Course, Key, Person, Profile, Sent};
use ludus_grader::internal::{Evaluation, Files, Work};
use ludus_student::MOST_SOURCE_BYTES;
use ludus_ui::Encoding;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What a student or a group sent at one time, not yet read.
#[derive(Clone, Debug)]
pub struct Submission {
    /// Who sent it, as far as the download says. There is at least one.
    pub senders: Vec<Person>,
    /// When it was sent, if the download says. The time of a file never counts.
    pub sent: Option<Sent>,
    pub flagged_late: bool,
    /// Its unique name in the download, wherever that is kept.
    pub origin: String,
    /// Who sent it, if an LMS wrote that into its name.
    pub key: Option<Key>,
    /// Whether an LMS says that something was handed in.
    pub is_from_lms: bool,
    /// What else the LMS said, if this was pulled from it and not downloaded.
    pub pull: Option<Pull>,
    /// A number from the LMS that is higher for later work.
    pub serial: Option<u64>,
    /// The download that it is in, and the names of its files and folders at the top of that.
    pub download: PathBuf,
    pub names: Vec<String>,
    pub encoding: Encoding,
    pub entries: Vec<FileTree>,
}

/// What an LMS's API says of a submission. Unlike a name in a download, it leaves nothing to guess.
#[derive(Clone, Debug)]
pub struct Pull {
    pub senders: Vec<Profile>,
    pub is_draft: bool,
}

impl Submission {
    /// The folder, archive or source file at a path that is known to be one submission.
    pub fn at(path: &Path) -> Submission {
        Submission::plain(FileTree::at(path))
    }

    /// The same submission, whose files are in a course's encoding if they are not Unicode.
    pub fn in_course(self, course: &Course) -> Submission {
        Submission { encoding: course.encoding, ..self }
    }

    /// Reads the work, or gives the marks of a submission that can't be marked.
    pub fn open(&self) -> Result<Work, Evaluation> {
        self.inspect().map(|(work, _)| work)
    }

    /// The same, with a few other files that might be work too.
    pub fn inspect(&self) -> Result<(Work, Vec<String>), Evaluation> {
        let found = search(&self.entries, self.encoding)
            .and_then(|files| work_among(&files, self.encoding));
        let (work, mut others) = found.map_err(IntakeError::into_evaluation)?;
        others.extend(
            self.entries.iter().any(has_other_branches).then(|| "another git branch".to_string()),
        );
        Ok((work, others))
    }

    /// Reads staff's fix, which may have only some of the files of a solution.
    pub(crate) fn open_fix(&self) -> Result<Work, Evaluation> {
        let found = search(&self.entries, self.encoding);
        found
            .and_then(|found| part_among(&found, self.encoding))
            .map_err(IntakeError::into_evaluation)
    }

    /// Every source in it by its path there, as far as the limits allow.
    pub(crate) fn all_sources(&self) -> Files {
        let mut room = Quota::new(MOST_SOURCE_BYTES, "source");
        let found = search(&self.entries, self.encoding).unwrap_or_default();
        let sources =
            found.iter().filter(|it| layout::is_source(&it.file.name) && !it.file.is_link());
        let sources = sources.take(100).take_while(|it| room.spend(it.file.size()).is_ok());
        sources.filter_map(|it| Some((it.path(), it.file.text(self.encoding).ok()?))).collect()
    }

    /// The text of a "submission" that is really a file of the LMS's own.
    pub fn text(&self) -> Option<String> {
        self.entries.first()?.text(self.encoding).ok()
    }

    pub fn new(sender: Person, origin: String) -> Submission {
        Submission {
            senders: vec![sender],
            sent: None,
            flagged_late: false,
            origin,
            key: None,
            is_from_lms: false,
            pull: None,
            serial: None,
            download: PathBuf::new(),
            names: Vec::new(),
            encoding: Encoding::default(),
            entries: Vec::new(),
        }
    }

    /// A submission that is named after its sender.
    pub fn plain(entry: FileTree) -> Submission {
        let login = if entry.is_folder() { &entry.name } else { names::stem(&entry.name) };
        let sender = Person { login: Some(login.into()), ..Person::default() };
        let unfilled = Submission::new(sender, login.into());
        Submission { names: vec![entry.name.clone()], entries: vec![entry], ..unfilled }
    }
}

/// Whether a folder is a clone whose branches are not all at one commit. Git is never run on it.
fn has_other_branches(entry: &FileTree) -> bool {
    let Storage::Folder(folder) = &entry.content else { return false };
    let files = ["refs/heads", "refs/remotes", "packed-refs"]
        .map(|inner| WalkDir::new(folder.join(".git").join(inner)).follow_root_links(false));
    let files =
        files.into_iter().flatten().flatten().take(1_000).map(|file| FileTree::at(file.path()));
    let texts: Vec<String> = files
        .filter(|file| file.size() < MOST_SOURCE_BYTES)
        .flat_map(|file| file.text(Encoding::default()))
        .collect();
    let lines =
        texts.iter().flat_map(|text| text.lines()).filter(|line| !line.contains("refs/tags/"));
    let commits: HashSet<&str> = lines
        .filter_map(|line| line.get(..40))
        .filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .collect();
    commits.len() > 1
}
