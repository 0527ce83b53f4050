//! The learning management systems, each in one module behind [`Lms`].

mod blackboard;
mod brightspace;
mod canvas;
mod git;
mod gradescope;
mod moodle;

pub use gradescope::{Metadata, ResultsFile};

use crate::api::Gateway;
use crate::lms::{Label, Lms};
use crate::person_row::{EMAIL, ID, LAST_NAME, NAME};
use crate::{Upload, UploadOptions};
use anyhow::{Context, Result};
use gradescope::Gradescope;
use ludus_course::sheet::Sheet;
use ludus_course::{Grades, Key, Naming};
use std::path::Path;

/// Every system. Those whose names and sheets have the least to know them by come last.
pub(crate) const ALL: [&dyn Lms; 6] = [
    &git::Git,
    &Gradescope,
    &moodle::Moodle,
    &blackboard::Blackboard,
    &brightspace::Brightspace,
    &canvas::Canvas,
];

/// Those that Ludus can reach over the network.
pub(crate) const GATEWAYS: [&dyn Gateway; 2] = [&moodle::MoodleGateway, &canvas::CanvasGateway];

/// Reads a name that any LMS wrote.
pub(crate) fn read_label(name: &str) -> Option<Label> {
    ALL.iter().find_map(|lms| lms.read_name(name))
}

/// The LMS with this name.
pub(crate) fn named(name: &str) -> Option<&'static dyn Lms> {
    ALL.into_iter().find(|lms| lms.name() == name)
}

/// The LMS that has a system of keys. Any plain folder may be a clone.
fn of_system(system: &str) -> &'static dyn Lms {
    named(system).unwrap_or(&git::Git)
}

/// The LMS that wrote a sheet, if one did.
pub(crate) fn of_sheet(sheet: &Sheet) -> Option<&'static dyn Lms> {
    ALL.into_iter().find(|lms| lms.has_sheet(sheet))
}

/// All of them, for a course to ask.
pub struct Systems;

impl Naming for Systems {
    fn key_in(&self, name: &str) -> Option<Key> {
        Some(read_label(name)?.key)
    }

    fn spell_group(&self, system: &str, name: &str) -> String {
        of_system(system).spell_group(name)
    }

    fn numbers_a_member(&self, system: &str) -> bool {
        of_system(system).numbers_a_member()
    }

    fn before_username(&self, system: &str) -> Option<char> {
        of_system(system).before_username()
    }
}

/// The headings of which any list of people has at least one.
pub(crate) fn headings() -> Vec<&'static str> {
    let own = ALL.iter().flat_map(|lms| lms.headings());
    [ID, NAME, EMAIL, LAST_NAME].into_iter().flatten().chain(own).copied().collect()
}

/// Fills in a sheet that was downloaded from the LMS with this name, in lower case.
pub fn fill_sheet(
    grades: &Grades,
    lms: &str,
    sheet: &Path,
    options: &UploadOptions,
) -> Result<Upload> {
    let lms = named(lms).with_context(|| format!("there is no LMS `{lms}`"))?;
    let mut notes = Vec::new();
    let sheet = grades.course.read_sheet(sheet, &headings(), &mut notes)?;
    let mut upload = lms.fill(grades, sheet, options)?;
    notes.push("Does the LMS have a late penalty of its own? If so, switch it off first: these marks are final.".into());
    upload.notes.append(&mut notes);
    Ok(upload)
}
