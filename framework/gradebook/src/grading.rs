//! The one function that decides a mark.

use crate::assessor::assess;
use crate::facts::Timing;
use crate::late::Late;
use crate::release::keep_released;
use crate::{
    Assessment, AttemptFacts, AttemptPolicy, Doubt, Earned, Facts, Grade, Reach, Reasoned, Release,
    Scheme, Sourced,
};
use jiff::{Timestamp, ZonedDateTime};
use ludus_student::{points, rounded};

/// One student's grade. `now` tells whether their extension has ended, and dates what may be released.
pub fn grade(facts: &Facts, scheme: &Scheme, now: Timestamp) -> Grade {
    let mut grade = Grade { out_of: scheme.total(), ..Grade::default() };

    // Law 1: the latest of all deadlines counts, and `best` compares attempts after their penalties.
    let is_later = |it: &&Sourced<ZonedDateTime>| Some(&it.value) > scheme.deadline.as_ref();
    let extension = facts.extensions.iter().filter(is_later).max();
    let deadline = extension.map(|it| &it.value).or(scheme.deadline.as_ref());
    let waiver = facts.waivers.iter().min();
    let late =
        |sent: Option<Timestamp>| scheme.late.lateness(sent?, deadline?, scheme.returned.as_ref());
    let charged = |sent| late(sent).filter(|_| waiver.is_none());
    let counted = choose(facts, scheme, charged);
    let sent = counted.map(AttemptFacts::when).unwrap_or_default();

    // Laws 2 and 3: the decisions about this student and this work, which all apply.
    let assessment = assess(facts, scheme, counted);
    add_work(&mut grade, scheme, counted, &assessment);
    let (raw, is_whole) = (grade.sum(), grade.lines.iter().all(|line| line.amount.is_some()));
    let penalty = scheme.penalty(raw, charged(sent.from));
    (grade.late, grade.is_waived) = (late(sent.from), waiver.is_some());
    if let (Some(lateness), Some(attempt)) = (grade.lateness(), counted) {
        let source =
            waiver.or(attempt.stated.as_ref().map(|it| &it.source)).unwrap_or(&attempt.source);
        grade.add("penalty", is_whole.then_some(-penalty), lateness, source);
    }
    let unadjusted = grade.sum();
    for Sourced { value: Reasoned { points, reason }, source } in &assessment.adjustments {
        grade.add(if *points < 0.0 { "deduction" } else { "bonus" }, Some(*points), reason, source);
    }
    grade.limit();

    // Law 5: a doubt holds the mark if it might change it.
    let mut doubts: Vec<Doubt> = [&facts.doubts, &assessment.doubts, &assessment.hurdles]
        .into_iter()
        .chain(counted.map(|it| &it.doubts))
        .flatten()
        .cloned()
        .collect();
    let [least, most] =
        [sent.from, sent.until].map(|sent| scheme.penalty(grade.out_of, charged(sent)));
    if let Some(attempt) = counted.filter(|_| least != most) {
        doubts.push(Reach::Time.doubt(match &attempt.stated {
            Some(stated) => format!(
                "{}: the penalty depends on the time of day, so give that too.",
                stated.source
            ),
            None if attempt.is_called_late => CALLED_LATE.to_string(),
            None => NO_TIME.to_string(),
        }));
    }
    if counted.is_none() && extension.is_some_and(|it| now < it.value.timestamp()) {
        doubts.push(
            Reach::Work.doubt("They have sent nothing yet, but their extension has not ended."),
        );
    }
    let could_be_charged =
        counted.is_some() && deadline.is_some() && scheme.late.has_penalty() && waiver.is_none();
    doubts.retain(|doubt| match doubt.reach {
        Reach::Any => true,
        _ if assessment.final_mark.is_some() => false,
        Reach::Work => true,
        Reach::Time => could_be_charged,
        Reach::Penalty => most > 0.0,
    });
    doubts.sort();
    doubts.dedup();

    // Law 2: a final mark overrules the rest, whose lines stay to show what it hides.
    let is_known = is_whole && doubts.is_empty();
    if let Some(Sourced { value, source }) = &assessment.final_mark {
        grade.bring_to(value.points, "set by staff", &value.reason, source);
        grade.waits_for.clear();
    }
    grade.mark =
        (is_known || assessment.final_mark.is_some() && doubts.is_empty()).then(|| grade.sum());
    grade.holds = doubts.into_iter().map(|doubt| doubt.reason).collect();

    (grade.raw, grade.unadjusted, grade.penalty) =
        (is_whole.then_some(raw), is_known.then_some(unadjusted), is_known.then_some(penalty));
    (grade.counted, grade.sent) = (counted.map(|it| it.number), sent.from.and(sent.until));
    (grade.deadline, grade.extension) =
        (deadline.map(ZonedDateTime::timestamp), extension.map(|it| it.source.clone()));
    grade.attempts =
        facts.attempts.iter().map(|it| it.earned(scheme, charged(it.when().from))).collect();
    grade.attempts.sort_by_key(|earned| earned.number);
    grade.assessment = assessment;
    let timing = Timing {
        extension: facts.extensions.iter().map(|it| it.value.timestamp()).max(),
        is_waived: waiver.is_some(),
        stated: counted.and_then(|it| Some(it.stated.as_ref()?.value)),
    };
    grade.release = grade.mark.map(|mark| Release {
        at: now,
        mark,
        out_of: grade.out_of,
        attempts: grade.attempts.last().map_or(0, |last| last.number),
        work: counted.and_then(|it| it.work.first().cloned()),
        deadline: grade.deadline,
        timing,
        penalty,
        decisions: grade.assessment.decisions.clone(),
    });

    // Law 4: what was released stays, unless staff excuse the student or withhold the mark.
    if let Some(Sourced { value: reason, source }) = facts.withholdings.iter().min() {
        grade.holds.push(format!("{source} withholds their mark: {reason}"));
        (grade.mark, grade.release) = (None, None);
    } else if let Some(Sourced { value: reason, source }) = facts.excuses.iter().min() {
        grade.notes.push(format!("{source} excuses them."));
        (grade.mark, grade.release, grade.excuse) = (None, None, Some(reason.clone()));
        (grade.holds, grade.waits_for) = Default::default();
    } else if let Some(released) = facts.releases.iter().max_by_key(|release| release.at) {
        keep_released(&mut grade, released, counted, scheme);
    }
    (grade.letter, grade.raw_letter) = (scheme.letter(grade.mark), scheme.letter(grade.raw));
    grade
}

const CALLED_LATE: &str = "The download marks it late, but does not say when it came. Fill in `submitted` or \
    `waived` in extensions.csv.";

const NO_TIME: &str = "No time is known for their work, and a late penalty could apply. Pass a new worksheet \
    with --worksheet, or fill in `submitted` or `waived` in extensions.csv. If all such work in a download \
    was on time, grade it with --on-time.";

/// The attempt that counts. What is not known of one is taken at its best, so its doubts hold the mark
/// only if it might win.
fn choose<'a>(
    facts: &'a Facts,
    scheme: &Scheme,
    charged: impl Fn(Option<Timestamp>) -> Option<Late>,
) -> Option<&'a AttemptFacts> {
    let worth = |attempt: &AttemptFacts| {
        let with_full_parts = attempt.points(scheme) + scheme.total() - scheme.points;
        rounded(with_full_parts - scheme.penalty(with_full_parts, charged(attempt.when().from)))
    };
    let attempts = facts.attempts.iter();
    match scheme.attempt {
        AttemptPolicy::First => attempts.min_by_key(|it| it.number),
        AttemptPolicy::Last => attempts.max_by_key(|it| it.number),
        AttemptPolicy::Best => attempts.max_by(|a, b| {
            let by_knowledge = a.checks.is_known.cmp(&b.checks.is_known);
            worth(a).total_cmp(&worth(b)).then(by_knowledge).then(b.number.cmp(&a.number))
        }),
    }
}

/// Adds the lines for the work itself: its checks, its parts, and its comments and lints.
fn add_work(
    grade: &mut Grade,
    scheme: &Scheme,
    counted: Option<&AttemptFacts>,
    assessment: &Assessment,
) {
    let out_of = |most| format!("out of {}", points(most));
    match counted {
        None => grade.add("checks", Some(0.0), "nothing was handed in", ""),
        Some(AttemptFacts { checks, given, source, .. }) => {
            let scaled =
                |score: f64| checks.is_known.then(|| score * scheme.points / checks.out_of);
            let mut reason = out_of(scheme.points);
            if checks.is_known && checks.out_of != scheme.points {
                reason +=
                    &format!(", scaled from {} {}", points(checks.score), out_of(checks.out_of));
            }
            grade.add("checks", scaled(checks.score), reason, source);
            for (check, lost) in given {
                grade.add(
                    "given",
                    scaled(*lost),
                    format!("everybody gets the points for `{check}`"),
                    "course.toml",
                );
            }
        }
    }
    grade.checks = grade.lines[0].amount.map(|_| grade.sum());
    for (part, mark) in
        scheme.parts.iter().zip(&assessment.marks).filter(|(part, _)| part.threshold.is_none())
    {
        match mark {
            Some(mark) => {
                grade.add(&part.name, Some(mark.value), out_of(part.points), &mark.source)
            }
            // Nobody will ever mark a report that was not handed in.
            None if counted.is_none() => {}
            None => {
                grade.add(&part.name, None, out_of(part.points), "");
                grade.waits_for.push(part.name.clone());
            }
        }
    }
    for remark in assessment.remarks.iter().filter(|remark| remark.points != 0.0) {
        grade.add("comment", Some(remark.points), &remark.text, &remark.source);
    }
    for (linter, count, cost) in &assessment.lints {
        grade.add(linter.name(), Some(*cost), format!("for its findings: {count}"), "the rubric");
    }
    grade.unlimited = grade.sum();
    if grade.lines.iter().all(|line| line.amount.is_some()) {
        grade.limit();
    }
}

impl AttemptFacts {
    fn points(&self, scheme: &Scheme) -> f64 {
        self.given.values().fold(self.checks.score, |sum, lost| sum + lost) * scheme.points
            / self.checks.out_of
    }

    fn earned(&self, scheme: &Scheme, late: Option<Late>) -> Earned {
        let checks = self.checks.is_known.then(|| rounded(self.points(scheme)));
        Earned { number: self.number, source: self.source.clone(), checks, late }
    }
}
