//! The right values for what the laws leave open, such as the size of a penalty.

use super::term::*;
use crate::*;

fn sent(score: f64, hours: i64) -> Term {
    let mut term = Term::plain();
    term.hand_in(score, Window::at(hour(hours).timestamp()));
    term
}

fn lines(term: &Term) -> String {
    let line =
        |it: &Line| format!("{} {}", it.label, it.amount.map_or("?".into(), |it| it.to_string()));
    term.grade().lines.iter().map(line).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_line_has_its_amount_and_its_source() {
    let mut term = sent(70.0, 30);
    term.scheme.points = 80.0;
    term.add_report();
    term.facts.attempts[0].given.insert("unfair".into(), 5.0);
    assert_eq!(lines(&term), "checks 56, given 4, report ?, penalty ?");
    assert_eq!(term.grade().waits_for, ["report"]);
    term.decide("ann", "part:report", Judgement::Points(15.0));
    term.decide("ann", "note:1", comment("untidy"));
    term.decide("bob", "bonus", change(-2.0, "no name"));
    term.decide("bob", "bonus:2", change(0.0, "seen"));
    assert_eq!(
        lines(&term),
        "checks 56, given 4, report 15, comment -3, penalty -20, deduction -2, bonus 0"
    );
    let grade = term.grade();
    assert_eq!(
        [grade.checks, grade.raw, grade.penalty, grade.unadjusted, grade.mark],
        [60.0, 72.0, 20.0, 52.0, 50.0].map(Some)
    );
    assert_eq!(grade.attempts[0].checks, Some(60.0));
    assert_eq!(grade.lines[0].reason, "out of 80, scaled from 70 out of 100");
    assert_eq!([&grade.lines[0].source, &grade.lines[2].source], ["download 1", "ann's marks"]);
    assert_eq!(sent(70.0, 0).grade().lines[0].reason, "out of 100");
}

#[test]
fn best_compares_attempts_after_their_penalties() {
    for (score, hours, counted) in [(75.0, 1, 1), (85.0, 1, 2), (80.0, 1, 1), (85.0, 25, 1)] {
        let mut term = sent(70.0, 0);
        term.scheme.attempt = AttemptPolicy::Best;
        term.hand_in(score, Window::at(hour(hours).timestamp()));
        assert_eq!(term.grade().counted, Some(counted), "{score}");
    }
}

#[test]
fn best_takes_the_report_at_its_full_points() {
    // Five days cost 60 of the 120 points, so up to 40 in the checks leave nothing.
    for (scores, counted) in [([10.0, 40.0], 1), ([30.0, 50.0], 2)] {
        let mut term = sent(scores[0], 120);
        term.add_report();
        term.scheme.attempt = AttemptPolicy::Best;
        term.hand_in(scores[1], Window::at(hour(120).timestamp()));
        assert_eq!(term.grade().counted, Some(counted), "{scores:?}");
    }
}

#[test]
fn work_with_no_time_is_held_only_if_it_may_be_late() {
    for (seen, mark) in [(0, Some(70.0)), (1, None)] {
        let mut term = Term::plain();
        term.hand_in(70.0, Window::by(hour(seen).timestamp()));
        assert_eq!(term.mark(), mark);
        for is_called_late in [false, true].into_iter().filter(|_| mark.is_none()) {
            term.facts.attempts[0].is_called_late = is_called_late;
            assert_eq!(term.grade().holds[0].contains("--on-time"), !is_called_late);
        }
    }
}

#[test]
fn no_work_is_nought_once_the_extension_has_ended() {
    for (until, mark) in [(0, Some(0.0)), (500, Some(0.0)), (501, None)] {
        let mut term = Term::plain();
        term.add_report();
        term.facts.extensions.push(from("the row", hour(until)));
        assert_eq!((term.mark(), term.grade().extension.is_some()), (mark, until > 0));
    }
}

#[test]
fn a_released_mark_falls_for_new_work_only_if_that_was_in_time() {
    for (hours, mark) in [(0, 40.0), (1, 70.0)] {
        let mut term = sent(70.0, -5);
        term.release();
        term.hand_in(40.0, Window::at(hour(hours).timestamp()));
        assert_eq!(term.mark(), Some(mark));
    }
}

#[test]
fn a_released_mark_falls_by_a_decision() {
    let after = |decide: fn(&mut Term)| {
        let mut term = sent(70.0, 30);
        term.facts.extensions.push(from("the row", hour(10)));
        assert_eq!(term.release(), Some(60.0));
        decide(&mut term);
        let decided = term.mark();
        // Stricter checks take nothing more.
        term.facts.attempts[0].checks.score -= 5.0;
        [decided, term.mark()].map(Option::unwrap)
    };
    assert_eq!(after(|_| {}), [60.0; 2]);
    assert_eq!(after(|it| it.facts.extensions.clear()), [50.0; 2]);
    assert_eq!(after(|it| _ = it.decide("ann", "note:1", comment("untidy"))), [57.0; 2]);
    assert_eq!(after(|it| _ = it.decide("ann", "override", change(1.0, "copied"))), [1.0; 2]);
    assert_eq!(
        after(|it| it.facts.attempts[0].stated =
            Some(from("the row", Window::at(hour(60).timestamp())))),
        [40.0; 2]
    );
    let fix = |it: &mut Term| {
        (it.facts.attempts[0].is_fix, it.facts.attempts[0].work[0]) = (true, "fixed".into())
    };
    assert_eq!(after(fix), [60.0, 55.0]);
}

#[test]
fn a_released_mark_stands_against_the_smallest_fall() {
    let mut term = sent(70.0, 0);
    term.release();
    term.facts.attempts[0].checks.score = 69.99;
    assert_eq!(term.mark(), Some(70.0));
    term.facts.attempts[0].checks.score = 69.98;
    term.decide("ann", "bonus", change(-5.0, "no name"));
    assert_eq!(term.mark(), Some(65.0));
}

#[test]
fn a_penalty_that_was_released_is_rescaled_before_it_grows() {
    let mut term = sent(70.0, 30);
    term.facts.extensions.push(from("the row", hour(10)));
    assert_eq!(term.release(), Some(60.0));
    (term.scheme.points, term.facts.attempts[0].checks.score) = (50.0, 60.0);
    term.facts.extensions.clear();
    assert_eq!(term.mark(), Some(25.0));
}

#[test]
fn a_released_mark_is_rescaled_with_the_total() {
    let mut term = sent(70.0, 30);
    term.facts.waivers.push("the row".into());
    term.decide("ann", "bonus", change(10.0, "for the demo"));
    term.release();
    (term.scheme.points, term.facts.attempts[0].checks.score) = (50.0, 60.0);
    assert_eq!(term.mark(), Some(40.0));
    assert_eq!(term.grade().unreleased.unwrap().mark, Some(35.0));
    term.facts.opinions.clear();
    assert_eq!(term.mark(), Some(35.0));
    term.facts.waivers.clear();
    assert_eq!(term.mark(), Some(25.0));
}

#[test]
fn staff_can_excuse_a_student_or_withhold_a_mark() {
    let mut term = sent(70.0, 0);
    term.release();
    term.facts.excuses.push(from("line 2", "ill".into()));
    let grade = term.grade();
    assert_eq!((grade.mark, grade.excuse.as_deref(), grade.holds.len()), (None, Some("ill"), 0));
    term.facts.withholdings.push(from("line 3", "under review".into()));
    assert_eq!(term.grade().holds, ["line 3 withholds their mark: under review"]);
}
