//! Law 4: what was released stays.

use crate::late::is_by;
use crate::{Assessment, AttemptFacts, Grade, Release, Scheme, key};
use jiff::Timestamp;
use ludus_student::{points, rounded};

/// Two marks that were each rounded to a hundredth may differ by less than this for no other reason.
const ROUNDING: f64 = 0.015;

/// Raises a grade to what an earlier release leaves it, or gives it that mark if it has none.
pub(crate) fn keep_released(
    grade: &mut Grade,
    then: &Release,
    counted: Option<&AttemptFacts>,
    scheme: &Scheme,
) {
    let released = rounded(then.mark * grade.out_of / then.out_of);
    let least = match &grade.release {
        Some(now) => least(grade, then, now, counted, scheme),
        // A later doubt is reported, and the released mark stands.
        None => Some(released),
    };
    let Some(least) = least.filter(|least| grade.mark.is_none_or(|mark| mark < *least)) else {
        return;
    };
    if let Some(mark) = grade.mark {
        grade.notes.push(format!(
            "Grading again gives {}, but {} was released, so {} stands. To accept the change, grade with --accept-lower.",
            points(mark), points(released), points(least)
        ));
        grade.unreleased = Some(Box::new(grade.clone()));
    }
    let source = format!("the release of {}", then.at.strftime("%Y-%m-%d %H:%M UTC"));
    grade.bring_to(least, "released", "the mark that you were given stands", &source);
    (grade.mark, grade.release) = (Some(least), None);
}

/// The released mark, moved by the decisions since. There is none if nothing else has lowered the mark.
fn least(
    grade: &Grade,
    then: &Release,
    now: &Release,
    counted: Option<&AttemptFacts>,
    scheme: &Scheme,
) -> Option<f64> {
    let is_set_by_staff =
        |release: &Release| release.decisions.keys().any(|name| name.starts_with(key::OVERRIDE));
    let is_other_work = |attempt: &&AttemptFacts| attempt.work.first() != then.work.as_ref();
    let may_lower = |attempt: &AttemptFacts| {
        let is_in_time =
            |deadline: Timestamp| attempt.when().until.is_some_and(|sent| is_by(sent, deadline));
        let is_new = attempt.number > then.attempts;
        if is_new { then.deadline.is_some_and(is_in_time) } else { attempt.is_fix }
    };
    if is_set_by_staff(then)
        || is_set_by_staff(now)
        || counted.filter(is_other_work).is_some_and(may_lower)
    {
        return None;
    }

    // What the decisions since have added: to the work, before its penalty, and after that.
    let scale = now.out_of / then.out_of;
    let only_in = |one: &Release, other: &Release, is_adjustment: bool| -> f64 {
        let own = one.decisions.iter().filter(|(name, _)| !other.decisions.contains_key(*name));
        own.filter(|(name, _)| name.starts_with(key::BONUS) == is_adjustment)
            .map(|(_, points)| points)
            .sum()
    };
    let [to_work, after] =
        [false, true].map(|kind| only_in(now, then, kind) - only_in(then, now, kind) * scale);
    let within = |points: f64| rounded(points.clamp(0.0, now.out_of));
    let Assessment { adjustments, .. } = &grade.assessment;
    let adjusting = adjustments.iter().fold(-after, |sum, it| sum + it.value.points);
    let raw = within(grade.unlimited - to_work);

    // A favour that is taken back is a decision too, so the penalty that follows is one.
    let (was, is) = (then.timing, now.timing);
    let is_stricter =
        is.extension < was.extension || was.is_waived && !is.is_waived || is.stated != was.stated;
    let penalty = scheme.penalty(raw, grade.late.filter(|_| !grade.is_waived));
    let dearer = if is_stricter { (penalty - then.penalty * scale).max(0.0) } else { 0.0 };

    // The mark as it would be with today's checks and rules, but with the decisions of then.
    let (released, undecided) =
        (rounded(then.mark * scale), within(raw - penalty + dearer + adjusting));
    (released - undecided > ROUNDING || now.decisions == then.decisions && !is_stricter)
        .then(|| within(released + to_work + after - dearer))
}
