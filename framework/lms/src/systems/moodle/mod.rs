//! Moodle: its download of submissions, its offline grading worksheet, its feedback files and its web services.

mod api;
mod html;
mod upload;
mod words;

pub(super) use api::MoodleGateway;

use crate::lms::{Label, Lms};
use crate::person_row::{GROUP, PersonRow};
use crate::{Upload, UploadOptions};
use anyhow::{Result, anyhow};
use ludus_course::sheet::{Sheet, SheetRow};
use ludus_course::{Clock, Grades, Key, Listing, Person, Sent, State, folded, is_number, squashed};
use ludus_gradebook::Reach;
use words::MARKER;

pub(super) struct Moodle;

impl Lms for Moodle {
    fn name(&self) -> &'static str {
        Key::MOODLE
    }

    /// `Ada Sample_12_assignsubmission_file`, perhaps followed by `_` or `_lib.rs`. The name and the
    /// number may be a group's, and the default group has no number.
    fn read_name(&self, text: &str) -> Option<Label> {
        let (who, what) = text.split_once(MARKER)?;
        let (name, number) = match who.rsplit_once('_') {
            Some((name, number)) if is_number(number) => (name, Some(number)),
            _ => (who, None),
        };
        let (_plugin, file) = what.split_once('_').unwrap_or_default();
        let name = Some(name.to_string()).filter(|name| !matches!(&**name, "" | "Participant"));
        let sender = Person { name, participant: number.map(String::from), ..Person::default() };
        let key = Key::new(self.name(), number.unwrap_or(who));
        Some(Label::new(sender, key, text.strip_suffix(file)?, file))
    }

    fn spell_group(&self, name: &str) -> String {
        // Moodle escapes a name for HTML before it cleans it, so `R&D` is `Ramp;D`.
        let name = name.replace("amp;", "").replace("lt;", "").replace("gt;", "");
        folded(&name.replace('_', " ").replace(|letter| "&<>\"`|':\\/".contains(letter), ""))
    }

    fn headings(&self) -> &'static [&'static str] {
        words::IDENTIFIER
    }

    fn has_sheet(&self, sheet: &Sheet) -> bool {
        let is_headed = [words::IDENTIFIER, words::SENT, words::MAXIMUM].map(|it| sheet.column(it));
        is_headed.iter().any(Option::is_some)
            && sheet.rows.first().is_none_or(|row| participant(sheet, row).is_some())
    }

    fn read_row(&self, sheet: &Sheet, row: &SheetRow, clock: &Clock) -> Result<Option<PersonRow>> {
        let number =
            participant(sheet, row).ok_or_else(|| anyhow!("it has no participant number"))?;
        let mut read =
            PersonRow::usual(sheet, row).with_logins(sheet, row, &["username", "id number"]);
        (read.person.login, read.person.participant) = (None, Some(number.to_string()));
        // Everybody without a group is in the default one, whether or not they worked together.
        let is_default =
            |group: &str| words::DEFAULT_GROUP.iter().any(|it| squashed(it) == squashed(group));
        let column = sheet.column(GROUP);
        let is_a_strangers =
            |other: &SheetRow| other.line != row.line && other.text(column) == row.text(column);
        read.person
            .group
            .take_if(|group| is_default(group) && sheet.rows.iter().any(is_a_strangers));
        // Where a group is required, the cell of a student who has none is a sentence about that.
        read.person.group.take_if(|group| group.ends_with('.') && group.split(' ').count() > 5);
        read.listing = listing(sheet, row, clock);
        Ok(Some(read))
    }

    fn fill(&self, grades: &Grades, sheet: Sheet, options: &UploadOptions) -> Result<Upload> {
        upload::fill(self, grades, sheet, options)
    }
}

/// The identifier is a word and a number, whatever the language calls the two.
fn participant<'a>(sheet: &Sheet, row: &'a SheetRow) -> Option<&'a str> {
    let identifier = row.text(sheet.column(words::IDENTIFIER).or(Some(0)))?;
    identifier.rsplit(|letter: char| !letter.is_ascii_digit()).next().filter(|it| !it.is_empty())
}

/// Law 5: what is not recognised is a doubt about this one student.
fn listing(sheet: &Sheet, row: &SheetRow, clock: &Clock) -> Listing {
    let mut doubts = Vec::new();
    let mut doubt = |reach: Reach, what: String, cure: &str| {
        doubts.push(reach.doubt(format!("In the worksheet, {what}. Download it again in English, or fill in `{cure}` in extensions.csv.")));
    };
    let cell = |row: &SheetRow, names| {
        row.text(sheet.column(names)).filter(|cell| *cell != "-").map(String::from)
    };
    // The status joins several facts: "Submitted for grading - Extension granted until: DATE".
    let status = cell(row, words::STATUS).unwrap_or_default();
    let extension =
        status.split(" - ").flat_map(str::lines).find_map(|fact| extension(fact, clock));
    let [sent, overridden] =
        [words::SENT, words::DUE].map(|names| cell(row, names).map(|text| clock.read_sent(&text)));
    let sent = sent.and_then(|time| time.map_err(|why| doubt(Reach::Time, why, "submitted")).ok());
    let dues = extension
        .into_iter()
        .chain(overridden)
        .filter_map(|time| time.map_err(|why| doubt(Reach::Penalty, why, "deadline")).ok());
    let due = dues.max_by_key(|due| clock.instant(*due));

    let states = [
        (words::DRAFT, State::Draft),
        (words::NOTHING, State::Nothing),
        (words::REOPENED, State::Reopened),
        (words::SUBMITTED, State::Submitted),
    ];
    let state = states
        .into_iter()
        .find(|(words, _)| words.iter().any(|word| folded(&status).starts_with(word)))
        .map(|(_, state)| state);
    if state.is_none() && !status.is_empty() {
        doubt(
            Reach::Work,
            format!("the status `{}` is not known", status.split(" - ").next().unwrap_or_default()),
            "submitted",
        );
    }
    let column = sheet.column(words::DUE);
    if row.text(column).is_none()
        && column.is_some()
        && sheet.rows.iter().any(|other| other.text(column).is_some())
    {
        doubts.push(Reach::Penalty.doubt(
            "An override in Moodle leaves their due date blank, so it may be switched off. In extensions.csv, set `waived` if it is, \
             and otherwise give them 0 `days`.",
        ));
    }
    let (has_times, by_groups) =
        (sheet.column(words::SENT).is_some(), sheet.column(GROUP).is_some());
    Listing {
        state: state.or(sent.map(|_| State::Submitted)),
        sent,
        due,
        has_times,
        by_groups,
        doubts,
        ..Listing::default()
    }
}

/// In any language, an extension is the only fact of a status that has a time of day.
fn extension(fact: &str, clock: &Clock) -> Option<Result<Sent, String>> {
    let (words, time) = fact.split_once(':')?;
    (time.contains(':') || words.starts_with("Extension")).then(|| clock.read_sent(time))
}
