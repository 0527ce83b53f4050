//! Reading `course.toml`.

use super::assignment_table::AssignmentTable;
use super::clock::DateOrder;
use super::{Clock, Course, FeedbackPolicy, LatePolicy, Scale, own_assignments};
use crate::Assignment;
use crate::text::Encoding;
use anyhow::{Context, Result, anyhow};
use jiff::tz::TimeZone;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::ops::Range;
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

/// A mistake, and the bytes of the file that it is in.
pub(super) struct Mistake(Range<usize>, String);

pub(super) fn mistake<T>(at: &Spanned<T>, what: impl Display) -> Mistake {
    Mistake(at.span(), what.to_string())
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Mistake {
        Mistake(error.span().unwrap_or_default(), error.message().to_string())
    }
}

impl Course {
    /// Reads the course in a folder. It may set only its own assignments, and those that are `known`.
    pub fn open(folder: &Path, known: &'static [Assignment]) -> Result<Course> {
        Course::open_with(folder, &Vec::from_iter(known))
    }

    /// The same, for a list that is made while the program runs.
    pub fn open_with(folder: &Path, known: &[&'static Assignment]) -> Result<Course> {
        let path = folder.join(COURSE_FILE);
        let bytes = fs::read(&path)
            .with_context(|| format!("can't read {}; `ludus init` writes one", path.display()))?;
        let read = |encoding: Encoding| {
            let decoded = encoding.decode(&bytes);
            let text = &decoded.text;
            let course = Course::parse(text, folder, known).map_err(|Mistake(span, what)| {
                let line = text.bytes().take(span.start).filter(|byte| *byte == b'\n').count();
                let written = text.lines().nth(line).unwrap_or_default().trim();
                anyhow!("{}, line {}: {what}\n    {written}", path.display(), line + 1)
            })?;
            anyhow::Ok(Course { notices: Vec::from_iter(decoded.notice(COURSE_FILE)), ..course })
        };
        // The file may be in the encoding that it names.
        let course = read(Encoding::default())?;
        if course.notices.is_empty() { Ok(course) } else { read(course.encoding) }
    }

    fn parse(text: &str, folder: &Path, known: &[&'static Assignment]) -> Result<Course, Mistake> {
        // A newer format may have keys that we would otherwise complain of first.
        #[derive(Deserialize)]
        struct Versioned {
            format: Option<Spanned<u32>>,
        }
        if let Some(format) =
            toml::from_str::<Versioned>(text)?.format.filter(|format| *format.get_ref() > FORMAT)
        {
            return Err(mistake(&format, "this format is from a newer Ludus; upgrade to read it"));
        }
        let file: CourseFile = toml::from_str(text)?;
        let zone = |name: &Spanned<String>| {
            TimeZone::get(name.get_ref())
                .map_err(|_| mistake(name, "that is not a time zone, such as Europe/London"))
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
            return Err(mistake(server, "that is not an address, such as http://lab.example:8080"));
        }
        let encoding = |name: &Spanned<String>| {
            Encoding::named(name.get_ref()).ok_or_else(|| {
                mistake(name, "that is not an encoding, such as windows-1250 or shift_jis")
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

pub(super) fn read_late(
    late: Option<Spanned<LatePolicy>>,
    has_scale: bool,
) -> Result<Option<LatePolicy>, Mistake> {
    let Some(late) = late else { return Ok(None) };
    check_late(late.get_ref(), has_scale).map_err(|what| mistake(&late, what))?;
    Ok(Some(late.into_inner()))
}

fn check_late(late: &LatePolicy, has_scale: bool) -> Result<(), &'static str> {
    match (late.percent_a_day, &late.steps) {
        (Some(_), Some(_)) => Err("choose `percent_a_day` or `steps`, not both"),
        (Some(daily), _) if !(0.0..=100.0).contains(&daily) => {
            Err("`percent_a_day` is from 0 to 100")
        }
        (_, Some(_)) if !has_scale => Err("`steps` needs a `scale` of letter grades"),
        (_, Some(steps)) if steps.is_empty() || !steps.is_sorted() => {
            Err("`steps` is a rising list of days, such as [3]")
        }
        _ if late.grace_minutes > 366 * 24 * 60 => Err("`grace_minutes` is over a year"),
        _ => Ok(()),
    }
}
