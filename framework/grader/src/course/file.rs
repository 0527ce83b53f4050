//! Reading `course.toml`.

use super::clock::DateOrder;
use super::{Clock, Course, Detail, Drafts, LatePolicy, ManualPart, Policy, Scale, Which};
use crate::Assignment;
use crate::results::MOST_POINTS;
use crate::text::Encoding;
use anyhow::{Context, Result, anyhow};
use jiff::tz::TimeZone;
use ludus_core::text::Settings;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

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
    feedback: FeedbackTable,
    #[serde(default)]
    assignments: BTreeMap<Spanned<String>, AssignmentTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FeedbackTable {
    before_deadline: Detail,
    after_deadline: Detail,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AssignmentTable {
    variant: Option<Spanned<Value>>,
    rules: BTreeMap<String, Spanned<Value>>,
    points: Option<Spanned<f64>>,
    manual: BTreeMap<String, Spanned<f64>>,
    deadline: Option<Spanned<Value>>,
    returned: Option<Spanned<Value>>,
    attempt: Which,
    groups: bool,
    drafts: Drafts,
}

/// A mistake, and the bytes of the file that it is in.
struct Mistake(Range<usize>, String);

fn mistake<T>(at: &Spanned<T>, what: impl Display) -> Mistake {
    Mistake(at.span(), what.to_string())
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Mistake {
        Mistake(error.span().unwrap_or_default(), error.message().to_string())
    }
}

impl Course {
    /// Reads the course in a folder. It may set only assignments that are `known`.
    pub fn open(folder: &Path, known: &'static [Assignment]) -> Result<Course> {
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

    fn parse(text: &str, folder: &Path, known: &'static [Assignment]) -> Result<Course, Mistake> {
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
        if let Some(late) = &file.late {
            check_late(late.get_ref(), file.scale.is_some()).map_err(|what| mistake(late, what))?;
        }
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
        let mut policies = BTreeMap::new();
        for (name, table) in file.assignments {
            let Some(assignment) =
                known.iter().find(|assignment| assignment.name == name.get_ref())
            else {
                let names: Vec<&str> = known.iter().map(|assignment| assignment.name).collect();
                return Err(mistake(
                    &name,
                    format!("there is no assignment `{name}`; choose from {}", names.join(", ")),
                ));
            };
            policies.insert(name.into_inner(), table.into_policy(assignment, clock.as_ref())?);
        }
        Ok(Course {
            folder: Some(folder.to_path_buf()),
            name: file.name,
            server: file.server.map(Spanned::into_inner),
            clock: clock.unwrap_or_default(),
            roster: file.roster.map(|path| folder.join(path)),
            late: file.late.map(Spanned::into_inner).unwrap_or_default(),
            scale: file.scale,
            feedback_before: file.feedback.before_deadline,
            feedback_after: file.feedback.after_deadline,
            encoding: file.encoding.as_ref().map(encoding).transpose()?.unwrap_or_default(),
            notices: Vec::new(),
            policies,
            known: known.iter().map(|assignment| assignment.name).collect(),
        })
    }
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

impl AssignmentTable {
    fn into_policy(
        self,
        assignment: &'static Assignment,
        clock: Option<&Clock>,
    ) -> Result<Policy, Mistake> {
        let variant = |name| {
            assignment
                .variant(&as_typed(Spanned::get_ref(name)))
                .map_err(|error| mistake(name, error))
        };
        let mut rules = self
            .variant
            .as_ref()
            .map(variant)
            .transpose()?
            .map_or(Vec::new(), |variant| variant.rules);
        for (key, value) in &self.rules {
            let rule = format!("{key}={}", as_typed(value.get_ref()));
            let term = Settings::parse(assignment.keys, &[&rule])
                .and_then(|settings| (assignment.term)(&settings));
            term.map_err(|error| mistake(value, error))?;
            rules.push(rule);
        }
        let time = |value: Spanned<Value>| {
            let clock = clock.ok_or_else(|| {
                mistake(&value, "a time needs a `time_zone`, at the top of the file")
            })?;
            clock.read(&as_typed(value.get_ref())).map_err(|what| mistake(&value, what))
        };
        let points = |points: Spanned<f64>| match *points.get_ref() {
            sound if (0.01..=MOST_POINTS).contains(&sound) => Ok(sound),
            _ => Err(mistake(
                &points,
                format!("points must be more than 0: from 0.01 to {MOST_POINTS}"),
            )),
        };
        let mut manual: Vec<_> = self.manual.into_iter().collect();
        manual.sort_by_key(|(_, points)| points.span().start);
        let part = |(name, most)| Ok(ManualPart { name, points: points(most)? });
        Ok(Policy {
            rules,
            points: self.points.map(points).transpose()?,
            manual: manual.into_iter().map(part).collect::<Result<_, Mistake>>()?,
            deadline: self.deadline.map(time).transpose()?,
            returned: self.returned.map(time).transpose()?,
            attempt: self.attempt,
            groups: self.groups,
            drafts: self.drafts,
        })
    }
}

/// A value as it would be typed on the command line, so that quotes are never a matter of luck.
fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Boolean(flag) => if *flag { "yes" } else { "no" }.to_string(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
