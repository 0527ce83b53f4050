//! Blackboard: its assignment file download, and its Grade Center.

use crate::column::Column;
use crate::filling::{Filling, Maximum};
use crate::lms::{Label, Lms};
use crate::person_row::PersonRow;
use crate::{Upload, UploadOptions};
use anyhow::{Context, Result, ensure};
use csv::QuoteStyle;
use jiff::civil::DateTime;
use ludus_course::sheet::{self, Sheet, SheetRow};
use ludus_course::{Clock, Grades, Key, Person, Sent, Submission};
use std::collections::{BTreeSet, HashSet};

const TIME: &str = "%Y-%m-%d-%H-%M-%S";
const POINTS: &str = "[Total Pts:";

pub(super) struct Blackboard;

impl Lms for Blackboard {
    fn name(&self) -> &'static str {
        "blackboard"
    }

    /// `Flip_ada_attempt_2030-01-31-23-59-00_lib.rs`. Both the title and the username may hold
    /// underscores, so one name can't tell where the username begins, and the key has both.
    fn read_name(&self, name: &str) -> Option<Label> {
        name.match_indices("_attempt_").find_map(|(at, marker)| {
            let (origin, rest) =
                name.split_at_checked(at + marker.len() + "2030-01-31-23-59-00".len())?;
            let time = &origin[at + marker.len()..];
            // The parser forgives spaces and signs, which Blackboard never writes.
            let is_exact = |sent: &DateTime| sent.strftime(TIME).to_string() == time;
            let sent = DateTime::strptime(TIME, time).ok().filter(is_exact)?;
            let file = if matches!(rest, "" | ".txt") { "" } else { rest.strip_prefix('_')? };
            let login = name[..at].rsplit('_').next().map(String::from);
            let sender = Person { login, ..Person::default() };
            let label = Label::new(sender, Key::exact(self.name(), &name[..at]), origin, file);
            Some(Label { sent: Some(Sent::Local(sent)), ..label })
        })
    }

    fn revise(&self, download: &mut Vec<Submission>) -> Result<()> {
        let key =
            |attempt: &Submission| attempt.key.clone().filter(|it| it.system() == self.name());
        let keys: BTreeSet<Key> = download.iter().filter_map(key).collect();
        let title = shared_title(&keys);
        for attempt in download.iter_mut().filter(|_| !title.is_empty()) {
            if let Some(key) = key(attempt) {
                attempt.senders[0].login = key.id().strip_prefix(title).map(String::from);
            }
        }
        // An attempt that is only a receipt is dropped, unless the student has no other: they may
        // have pasted their work into the comment box.
        let is_receipt = |name: &String| {
            name.ends_with(".txt") && self.read_name(name).is_some_and(|it| it.file.is_empty())
        };
        let has_files = |attempt: &Submission| !attempt.names.iter().all(is_receipt);
        let sent_files: HashSet<Key> =
            download.iter().filter(|it| has_files(it)).filter_map(key).collect();
        download.retain(|it| has_files(it) || key(it).is_none_or(|key| !sent_files.contains(&key)));
        for attempt in download.iter_mut().filter(|it| has_files(it)) {
            attempt.entries.retain(|entry| !is_receipt(&entry.name));
        }
        Ok(())
    }

    fn before_username(&self) -> Option<char> {
        Some('_')
    }

    fn has_sheet(&self, sheet: &Sheet) -> bool {
        let has_marks = sheet.header.iter().any(|heading| heading.contains(POINTS));
        sheet.column(&["username"]).is_some()
            && (has_marks || sheet.column(&["last access"]).is_some())
    }

    fn read_row(&self, sheet: &Sheet, row: &SheetRow, _: &Clock) -> Result<Option<PersonRow>> {
        let mut read =
            PersonRow::usual(sheet, row).with_logins(sheet, row, &["username", "student id"]);
        let availability = row.text(sheet.column(&["availability"]));
        read.listing.is_inactive = availability.is_some_and(|it| it.eq_ignore_ascii_case("no"));
        Ok(read.person.login.is_some().then_some(read))
    }

    fn columns<'a>(&self, sheet: &'a Sheet) -> Vec<Column<'a>> {
        Column::all(sheet, |heading| {
            let (title, rest) = heading.split_once(POINTS)?;
            // A total is worked out by Blackboard, and is out of "up to" so many.
            (!rest.contains("up to")).then_some((title, rest.rsplit_once('|')?.1))
        })
    }

    fn awaits_a_mark(&self, cell: &str) -> bool {
        ["needs grading", "needs marking"]
            .iter()
            .any(|words| cell.to_lowercase().starts_with(words))
    }

    /// An upload is keyed on the username and on the id in the column's heading.
    fn fill(&self, grades: &Grades, sheet: Sheet, options: &UploadOptions) -> Result<Upload> {
        let path = sheet.path.display().to_string();
        ensure!(self.has_sheet(&sheet), "{path} is not a download from Blackboard's Grade Center");
        let column = Column::choose(
            &sheet,
            &self.columns(&sheet),
            (&grades.course, &grades.assignment),
            options,
        )?;
        let heading = &sheet.header[column];
        let inside = heading.split_once(POINTS).and_then(|(_, rest)| rest.split_once(']'));
        let points = inside.and_then(|(inside, _)| inside.trim().strip_suffix("Score"));
        let points = points.with_context(|| {
            format!(
                "{path}: `{heading}` is not shown as a score; change that, and download it again"
            )
        })?;
        let maximum = Maximum::read(points.trim(), &path)?;

        let mut filling = Filling::new(grades, self, sheet, column, |_| None)?;
        let mut upload = filling.write_marks(|_, _| Ok(maximum))?;
        let people = ["last name", "first name", "username", "student id"];
        let kept = people.iter().filter_map(|name| filling.sheet.column(&[name])).chain([column]);
        upload.sheet =
            sheet::write_with(filling.table(&Vec::from_iter(kept)), b',', QuoteStyle::Always)?;
        Ok(upload)
    }
}

/// The start that all the ids share, up to an underscore. What follows is the username, which keeps
/// `a_sample` and `b_sample` apart.
fn shared_title(keys: &BTreeSet<Key>) -> &str {
    let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return "" };
    let mut starts = first.id().rmatch_indices('_').map(|(at, _)| &first.id()[..=at]);
    starts.find(|start| last.id().starts_with(start)).unwrap_or_default()
}
