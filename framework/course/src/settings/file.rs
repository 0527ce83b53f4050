//! Reading `course.toml`.

use super::assignment_table::AssignmentTable;
use super::misprint::{Misprint, misprint, read_late};
use super::policy::FeedbackPolicy;
use super::{Course, own_assignments};
use crate::Clock;
use crate::clock::DateOrder;
use crate::text::encoding_notice;
use anyhow::{Context, Result, anyhow};
use jiff::tz::TimeZone;
use ludus_gradebook::{LatePolicy, Scale};
use ludus_grader::Entry;
use ludus_ui::Encoding;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use toml::Spanned;

/// The name of the file that makes a folder a course.
pub const COURSE_FILE: &str = "course.toml";

/// The version of its format that this release writes.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    server: Option<Spanned<String>>,
    time_zone: Option<Spanned<String>>,
    dates: Option<DateOrder>,
    encoding: Option<Spanned<String>>,
    roster: Option<PathBuf>,
    scale: Option<Scale>,
    late: Option<Spanned<LatePolicy>>,
    #[serde(default)]
    feedback: FeedbackPolicy,
    #[serde(default)]
    assignments: BTreeMap<Spanned<String>, AssignmentTable>,
}

impl Course {
    /// Reads the course in a folder. It may set only its own assignments, and those that are `known`.
    pub fn open(folder: &Path, known: &[Entry]) -> Result<Course> {
        let path = folder.join(COURSE_FILE);
        let bytes = fs::read(&path)
            .with_context(|| format!("can't read {}; `ludus init` writes one", path.display()))?;
        // The file may be in the encoding that it names, and in any other it may not even be TOML.
        let named = |line: &str| {
            Encoding::named(line.parse::<toml::Table>().ok()?.get("encoding")?.as_str()?)
        };
        let encoding =
            Encoding::default().decode(&bytes).text.lines().find_map(named).unwrap_or_default();
        let decoded = encoding.decode(&bytes);
        let course =
            Course::parse(&decoded.text, folder, known).map_err(|Misprint(span, what)| {
                let line =
                    decoded.text.bytes().take(span.start).filter(|byte| *byte == b'\n').count();
                let written = decoded.text.lines().nth(line).unwrap_or_default().trim();
                let advice = encoding_notice(&decoded, COURSE_FILE)
                    .map(|notice| format!("\n{notice}"))
                    .unwrap_or_default();
                anyhow!("{}, line {}: {what}\n    {written}{advice}", path.display(), line + 1)
            })?;
        Ok(Course { notices: Vec::from_iter(encoding_notice(&decoded, COURSE_FILE)), ..course })
    }

    /// The same course as its folder has it now.
    pub fn read_again(&self) -> Result<Course> {
        self.folder.as_ref().map_or(Ok(self.clone()), |folder| Course::open(folder, &self.entries))
    }

    fn parse(text: &str, folder: &Path, known: &[Entry]) -> Result<Course, Misprint> {
        // A newer format may have keys that we would otherwise complain of first.
        #[derive(Deserialize)]
        struct Versioned {
            format: Option<Spanned<u32>>,
        }
        if let Some(format) =
            toml::from_str::<Versioned>(text)?.format.filter(|format| *format.get_ref() > FORMAT)
        {
            return Err(misprint(&format, "this format is from a newer Ludus; upgrade to read it"));
        }
        let file: CourseFile = toml::from_str(text)?;
        let zone = |name: &Spanned<String>| {
            TimeZone::get(name.get_ref())
                .map_err(|_| misprint(name, "that is not a time zone, such as Europe/London"))
        };
        let clock = file
            .time_zone
            .as_ref()
            .map(zone)
            .transpose()?
            .map(|zone| Clock { zone, order: file.dates });
        let late = read_late(file.late, file.scale.is_some())?;
        let is_a_link = |text: &str| {
            let host = text.strip_prefix("http://").or(text.strip_prefix("https://"));
            host.is_some_and(|host| !host.is_empty() && !host.contains([' ', '<', '>']))
        };
        if let Some(server) = file.server.as_ref().filter(|server| !is_a_link(server.get_ref())) {
            return Err(misprint(
                server,
                "that is not an address, such as http://lab.example:8080",
            ));
        }
        let encoding = |name: &Spanned<String>| {
            Encoding::named(name.get_ref()).ok_or_else(|| {
                misprint(name, "that is not an encoding, such as windows-1250 or shift_jis")
            })
        };
        let (has_zone, own) = (clock.is_some(), own_assignments(folder));
        let built_in = known.iter().map(|it| it.name.to_string()).filter(|it| !own.contains(it));
        let mut course = Course {
            folder: Some(folder.to_path_buf()),
            name: file.name,
            server: file.server.map(Spanned::into_inner),
            clock: clock.unwrap_or_default(),
            roster: file.roster.map(|path| folder.join(path)),
            late: late.unwrap_or_default(),
            scale: file.scale,
            feedback: file.feedback,
            encoding: file.encoding.as_ref().map(encoding).transpose()?.unwrap_or_default(),
            notices: Vec::new(),
            policies: BTreeMap::new(),
            known: built_in.chain(own.iter().cloned()).collect(),
            own,
            entries: known.to_vec(),
        };
        for (name, table) in file.assignments {
            let policy = table.into_policy(&name, &course, known, has_zone)?;
            course.policies.insert(name.into_inner(), policy);
        }
        let set_again = course.policies.iter().filter(|(_, policy)| policy.based_on.is_some());
        course.known.extend(set_again.map(|(name, _)| name.clone()));
        Ok(course)
    }
}
