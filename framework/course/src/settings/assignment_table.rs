//! Reading one `[assignments.NAME]` of `course.toml`.

use super::misprint::{Misprint, misprint, read_late};
use super::{Course, Drafts, Policy, QUIZ_PART, QUIZ_QUESTIONS, is_assignment_name};
use ludus_gradebook::{AttemptPolicy, LatePolicy, ManualPart};
use ludus_grader::Entry;
use ludus_grader::internal::{Changes, Edition};
use ludus_student::{MOST_CASES, MOST_POINTS};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Spanned, Value};

/// The most that one check or part can be worth, before the total is scaled.
const MOST_POINTS_FOR_ONE: u32 = 1_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AssignmentTable {
    based_on: Option<Spanned<String>>,
    variant: Option<Spanned<Value>>,
    rules: BTreeMap<String, Spanned<Value>>,
    leave_out: Vec<Spanned<Value>>,
    points_for: BTreeMap<Spanned<String>, Spanned<Value>>,
    give: Vec<String>,
    max_cases: Option<Spanned<usize>>,
    points: Option<Spanned<f64>>,
    manual: BTreeMap<String, Spanned<f64>>,
    quiz_threshold: Option<Spanned<f64>>,
    markers: Vec<String>,
    deadline: Option<Spanned<Value>>,
    returned: Option<Spanned<Value>>,
    late: Option<Spanned<LatePolicy>>,
    attempt: AttemptPolicy,
    groups: bool,
    drafts: Drafts,
}

impl AssignmentTable {
    /// A course's own assignment may be missing from `built`. Its rules and checks are then left to
    /// the command that has its code.
    pub(super) fn into_policy(
        self,
        name: &Spanned<String>,
        course: &Course,
        built: &[Entry],
        has_zone: bool,
    ) -> Result<Policy, Misprint> {
        let base = self.base(name, course)?;
        let (mut rules, mut changes) = Default::default();
        if let Some(assignment) = built.iter().find(|assignment| assignment.name == base) {
            rules = self.rules(assignment)?;
            changes = self.changes(assignment, &rules)?;
        }
        let typed_checks = self.typed_checks(&base);
        let time = |value: Spanned<Value>| {
            if !has_zone {
                return Err(misprint(&value, "a time needs a `time_zone`, at the top of the file"));
            }
            course.clock.read(&as_typed(value.get_ref())).map_err(|what| misprint(&value, what))
        };
        let points = |points: Spanned<f64>| match *points.get_ref() {
            sound if (0.01..=MOST_POINTS).contains(&sound) => Ok(sound),
            _ => Err(misprint(
                &points,
                format!("points must be more than 0: from 0.01 to {MOST_POINTS}"),
            )),
        };
        let quiz_threshold = self.quiz_threshold.map(|least| match *least.get_ref() {
            _ if self.manual.contains_key(QUIZ_PART) => {
                Err(misprint(&least, "a quiz has a threshold or is a `manual` part, but not both"))
            }
            sound if (0.0..=QUIZ_QUESTIONS as f64).contains(&sound) => Ok(sound),
            _ => Err(misprint(
                &least,
                format!("the threshold is from 0 to {} questions", QUIZ_QUESTIONS),
            )),
        });
        let mut manual: Vec<_> = self.manual.into_iter().collect();
        manual.sort_by_key(|(_, points)| points.span().start);
        let part = |(name, most)| Ok(ManualPart { name, points: points(most)?, threshold: None });
        Ok(Policy {
            based_on: self.based_on.map(Spanned::into_inner),
            rules,
            changes,
            typed_checks,
            give: self.give,
            points: self.points.map(points).transpose()?,
            manual: manual.into_iter().map(part).collect::<Result<_, Misprint>>()?,
            quiz_threshold: quiz_threshold.transpose()?,
            markers: self.markers,
            deadline: self.deadline.map(time).transpose()?,
            returned: self.returned.map(time).transpose()?,
            late: read_late(self.late, course.scale.is_some())?,
            attempt: self.attempt,
            groups: self.groups,
            drafts: self.drafts,
        })
    }

    /// It is the same whether or not this program has the assignment's code.
    fn typed_checks(&self, base: &str) -> String {
        let typed = |value: &Spanned<Value>| as_typed(value.get_ref());
        let rules = self.rules.iter().map(|(key, value)| format!("{key}={}", typed(value)));
        let points = self.points_for.iter().map(|(name, value)| format!("{name}:{}", typed(value)));
        let mut all: Vec<String> = self
            .leave_out
            .iter()
            .map(|name| format!("-{}", typed(name)))
            .chain(rules)
            .chain(points)
            .collect();
        all.extend(
            self.variant
                .iter()
                .map(typed)
                .chain(self.max_cases.iter().map(|most| format!("<{most}"))),
        );
        all.extend(self.based_on.iter().map(|_| base.to_string()));
        all.sort();
        all.join(" ")
    }

    /// The name of the assignment that has the code.
    fn base(&self, name: &Spanned<String>, course: &Course) -> Result<String, Misprint> {
        let base = self.based_on.as_ref().unwrap_or(name);
        if !course.knows(base.get_ref()) {
            let names = course.known.join(", ");
            let mut what = format!("there is no assignment `{base}`; choose from {names}");
            if self.based_on.is_none() {
                what += ". To set one of those under this name, add `based_on`";
            }
            return Err(misprint(base, what));
        }
        if self.based_on.is_some() && course.knows(name.get_ref()) {
            return Err(misprint(name, format!("`{name}` is taken; `based_on` needs a new name")));
        }
        if self.based_on.is_some() && !is_assignment_name(name.get_ref()) {
            let what = "a name is lower-case letters, digits and hyphens, such as `resit-2`";
            return Err(misprint(name, what));
        }
        Ok(base.get_ref().clone())
    }

    fn rules(&self, assignment: &Entry) -> Result<Vec<String>, Misprint> {
        let mut rules = Vec::new();
        if let Some(name) = &self.variant {
            let variant = assignment.variant(&as_typed(name.get_ref()));
            rules = variant.map_err(|error| misprint(name, error))?.rules;
        }
        for (key, value) in &self.rules {
            let rule = format!("{key}={}", as_typed(value.get_ref()));
            Edition::new(*assignment, &[&rule]).map_err(|error| misprint(value, error))?;
            rules.push(rule);
        }
        Ok(rules)
    }

    fn changes(&self, assignment: &Entry, rules: &[String]) -> Result<Changes, Misprint> {
        let mut changes = Changes::default();
        if let Some(most) = &self.max_cases {
            if !(1..=MOST_CASES).contains(most.get_ref()) {
                return Err(misprint(most, format!("`max_cases` is from 1 to {MOST_CASES}")));
            }
            changes.max_cases = Some(*most.get_ref());
        }
        let as_name = |it: &Spanned<Value>| Spanned::new(it.span(), as_typed(it.get_ref()));
        let leave_out: Vec<_> = self.leave_out.iter().map(as_name).collect();
        let named = || self.points_for.keys().chain(&leave_out);
        let Some(last) = named().last() else { return Ok(changes) };
        let mut edition =
            Edition::new(*assignment, rules).map_err(|error| misprint(last, error))?;
        let names = Changes::names(&mut edition.term);
        if let Some(unknown) = named().find(|name| !names.contains(name.get_ref())) {
            let names = names.join(", ").replace(", part-", "\n  part-");
            let what = format!("there is no part or check `{unknown}`; choose from\n  {names}\n");
            return Err(misprint(unknown, what));
        }
        changes.leave_out = leave_out.iter().map(|name| name.get_ref().clone()).collect();
        for (name, value) in &self.points_for {
            let points = as_typed(value.get_ref()).parse().ok();
            let points = points.filter(|it| (1..=MOST_POINTS_FOR_ONE).contains(it));
            let what = format!("these points are a whole number from 1 to {MOST_POINTS_FOR_ONE}");
            changes.points_for.insert(name.to_string(), points.ok_or(misprint(value, what))?);
        }
        changes.apply(&mut edition).map_err(|(name, reason)| {
            misprint(named().find(|it| *it.get_ref() == name).unwrap_or(last), reason)
        })?;
        if edition.checks().next().is_none() {
            return Err(misprint(last, "that leaves no check of the student's code"));
        }
        Ok(changes)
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
