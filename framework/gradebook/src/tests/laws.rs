use super::term::*;
use crate::*;
use rand::seq::SliceRandom;

/// Whether two marks differ by no more than rounding.
fn are_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.025
}

/// Changes a term in a way that is no decision about the student.
fn regrade(term: &mut Term, dice: &mut Dice) {
    match dice.up_to(5) {
        0 => term.facts.attempts.iter_mut().for_each(|it| it.checks.score = dice.points(100.0)),
        1 => term.scheme.late.percent_a_day = Some(40.0),
        2 => term.scheme.deadline = Some(hour(-30)),
        3 => term.scheme.attempt = dice.pick(&[AttemptPolicy::First, AttemptPolicy::Last]),
        4 => _ = term.hand_in(dice.points(100.0), Window::at(hour(200).timestamp())),
        _ => term.facts.doubts.push(Reach::Any.doubt("A file can't be read.")),
    }
}

#[test]
fn the_lines_add_up_to_the_mark() {
    for_many(|mut term, dice| {
        if dice.one_in(2) {
            term.release();
            regrade(&mut term, dice);
        }
        let grade = term.grade();
        let Some(mark) = grade.mark else {
            assert!(!grade.holds.is_empty() || !grade.waits_for.is_empty(), "{term:#?}");
            return false;
        };
        assert!(mark == grade.sum() && (0.0..=grade.out_of).contains(&mark), "{term:#?}");
        true
    });
}

#[test]
fn law_1_a_favour_never_hurts() {
    for_many(|mut term, dice| {
        let before = if dice.one_in(3) { term.release() } else { term.mark() };
        let Some(before) = before else { return false };
        match dice.up_to(4) {
            0 => term.facts.extensions.push(from("a group's row", dice.time())),
            1 => term.facts.waivers.push("a group's row".into()),
            2 => term.scheme.deadline = Some(hour(dice.up_to(100).into())),
            3 => _ = term.decide("cy", "bonus", change(dice.points(10.0), "for a bug report")),
            _ if term.scheme.attempt == AttemptPolicy::Best && !term.facts.attempts.is_empty() => {
                term.hand_in(dice.points(100.0), Window::at(dice.time().timestamp()));
            }
            _ => return false,
        }
        term.mark()
            .inspect(|after| assert!(*after >= before, "{before} fell to {after}: {term:#?}"))
            .is_some()
    });
}

#[test]
fn law_2_adjustments_with_different_reasons_all_apply() {
    for_many(|mut term, dice| {
        let is_clear = |mark: &f64| (6.0..term.scheme.total() - 6.0).contains(mark);
        let Some(before) = term.mark().filter(is_clear) else { return false };
        let points = dice.points(10.0) - 5.0;
        // It counts once, however many people enter it.
        term.decide("cy", "bonus", change(points, "For the demo."));
        term.decide("di", "bonus:2", change(points, "for the  demo"));
        let expected = if term.is_set_by_staff() { before } else { before + points };
        assert!(are_near(term.mark().unwrap(), expected), "{term:#?}");
        true
    });
}

#[test]
fn law_2_two_opinions_are_a_dispute_until_one_is_overruled() {
    for_many(|mut term, dice| {
        if term.mark().is_none() || term.is_set_by_staff() {
            return false;
        }
        let first =
            term.decide("cy", "override", change(dice.points(9.0), "copied")).version.clone();
        let mut settled = term.clone();
        term.decide("di", "override", change(12.0, "not copied"));
        assert!(term.mark().is_none() && term.grade().holds[0].contains("two views"), "{term:#?}");
        settled.decide("di", "override", change(12.0, "not copied")).replaces.push(first);
        assert_eq!(settled.mark(), Some(12.0));
        true
    });
}

#[test]
fn law_3_a_mark_is_rescaled_with_its_part() {
    for_many(|mut term, dice| {
        let Some(Some(before)) = term.grade().assessment.marks.pop() else { return false };
        let factor = dice.pick(&[0.5, 2.0, 2.5]);
        term.scheme.parts[0].points *= factor;
        let grade = term.grade();
        assert_eq!(grade.assessment.marks[0].as_ref().unwrap().value, before.value * factor);
        // Nobody can say which part a bonus was for.
        assert!(
            grade.mark.is_none()
                || term
                    .facts
                    .opinions
                    .keys()
                    .all(|key| term.scheme.out_of(key) != Some(grade.out_of))
        );
        true
    });
}

#[test]
fn law_3_a_mark_for_other_work_is_held_until_it_is_confirmed() {
    for_many(|mut term, dice| {
        term.scheme.attempt = AttemptPolicy::Last;
        let Some(counted) = term.grade().counted.filter(|_| !term.is_set_by_staff()) else {
            return false;
        };
        let Some(opinions) = term.facts.opinions.get_mut("part:report") else { return false };
        opinions.iter_mut().for_each(|it| it.entry.work = Some(format!("work {counted}")));
        if term.mark().is_none() {
            return false;
        }
        let work = term.hand_in(dice.points(100.0), Window::ON_TIME).work.first().cloned();
        assert_eq!(term.mark(), None);
        term.decide("ann", "done", Judgement::Done(true)).work = work;
        assert!(term.mark().is_some(), "{term:#?}");
        true
    });
}

#[test]
fn law_4_what_was_released_stays() {
    for_many(|mut term, dice| {
        let Some(released) = term.release() else { return false };
        for _ in 0..3 {
            regrade(&mut term, dice);
            assert!(term.mark().is_some_and(|mark| mark >= released), "{released}: {term:#?}");
        }
        true
    });
}

#[test]
fn law_4_a_decision_moves_a_released_mark_by_no_more_than_itself() {
    for_many(|mut term, dice| {
        let is_clear = |mark: &f64| {
            (6.0..24.0).contains(mark) || *mark > 6.0 && *mark < 70.0 && term.scheme.points > 30.0
        };
        if !term.mark().is_some_and(|mark| is_clear(&mark)) || term.is_set_by_staff() {
            return false;
        }
        let released = term.release().unwrap();
        term.facts
            .attempts
            .iter_mut()
            .for_each(|it| it.checks.score = (it.checks.score - dice.points(30.0)).max(0.0));
        if term.grade().unreleased.is_none() {
            return false;
        }
        let points = dice.points(10.0) - 5.0;
        term.decide("cy", "bonus", change(points, "after an appeal"));
        assert!(
            are_near(term.mark().unwrap(), released + points),
            "{released} and {points}: {term:#?}"
        );
        true
    });
}

#[test]
fn law_4_a_release_changes_nothing_while_only_decisions_change() {
    for_many(|mut term, dice| {
        if term.scheme.attempt == AttemptPolicy::Best || term.release().is_none() {
            return false;
        }
        assert_eq!(term.grade().unreleased, None);
        match dice.up_to(4) {
            0 => {
                _ = term.decide("cy", "bonus", change(dice.points(60.0) - 30.0, "after an appeal"))
            }
            1 => _ = term.decide("cy", "note:2", comment("untidy")),
            2 => term.facts.opinions.retain(|key, _| !key.starts_with(key::BONUS)),
            3 => term.facts.extensions.clear(),
            _ => term.facts.waivers.clear(),
        }
        let with_release = term.mark();
        term.facts.releases.clear();
        term.mark().inspect(|mark| assert_eq!(with_release, Some(*mark), "{term:#?}")).is_some()
    });
}

#[test]
fn law_4_a_released_mark_stays_when_the_rubric_changes() {
    for_many(|mut term, dice| {
        let Some(released) = term.release().filter(|_| !term.scheme.rubric.criteria.is_empty())
        else {
            return false;
        };
        term.scheme.rubric = rubric(dice.points(9.0));
        assert!(term.mark().is_some_and(|mark| mark >= released), "{released}: {term:#?}");
        true
    });
}

#[test]
fn law_5_a_doubt_holds_just_the_marks_that_it_might_change() {
    for_many(|term, dice| {
        let Some(before) = term.mark() else { return false };
        let reach = dice.pick(&[Reach::Penalty, Reach::Time, Reach::Work, Reach::Any]);
        let (mut doubted, mut resolved) = (term.clone(), term.clone());
        doubted.facts.doubts.push(reach.doubt("Mend it."));
        match reach {
            Reach::Penalty => resolved.facts.extensions.push(from("the row", hour(300))),
            Reach::Time => resolved
                .facts
                .attempts
                .iter_mut()
                .for_each(|it| it.sent = Window::at(hour(300).timestamp())),
            Reach::Work => resolved
                .facts
                .attempts
                .iter_mut()
                .for_each(|it| it.checks.score = dice.points(100.0)),
            Reach::Any => resolved.facts.opinions.clear(),
        }
        let grade = doubted.grade();
        match grade.mark {
            Some(mark) => assert!(
                mark == before
                    && (resolved.mark() == Some(before)
                        || reach == Reach::Penalty && term.scheme.attempt == AttemptPolicy::Best),
                "{reach:?}: {term:#?}"
            ),
            None => assert!(grade.holds == ["Mend it."] && grade.release.is_none()),
        }
        let has_no_penalty = !term.scheme.late.has_penalty() || !term.facts.waivers.is_empty();
        let is_out_of_reach = match reach {
            Reach::Any => false,
            _ if term.is_set_by_staff() => true,
            Reach::Work => false,
            Reach::Time => has_no_penalty || term.facts.attempts.is_empty(),
            Reach::Penalty => has_no_penalty || term.grade().late.is_none(),
        };
        assert!(!is_out_of_reach || grade.mark == Some(before), "{reach:?}: {term:#?}");
        true
    });
}

#[test]
fn law_6_order_does_not_matter() {
    for_many(|mut term, dice| {
        for _ in 0..dice.up_to(2) {
            term.release();
            regrade(&mut term, dice);
        }
        let before = term.grade();
        let Facts { attempts, extensions, waivers, opinions, doubts, releases, .. } =
            &mut term.facts;
        attempts.shuffle(&mut dice.0);
        extensions.shuffle(&mut dice.0);
        waivers.shuffle(&mut dice.0);
        doubts.shuffle(&mut dice.0);
        releases.shuffle(&mut dice.0);
        opinions.values_mut().for_each(|all| all.shuffle(&mut dice.0));
        assert_eq!(term.grade(), before);
        true
    });
}

#[test]
fn law_6_taking_a_decision_back_undoes_it() {
    for_many(|mut term, dice| {
        let before = term.mark();
        let key = dice.pick(&["bonus", "override"]);
        let version =
            term.decide("cy", key, change(dice.points(20.0), "by mistake")).version.clone();
        let undoing = term.decide("di", key, Judgement::Done(true));
        (undoing.value, undoing.replaces) = (None, vec![version]);
        assert_eq!(term.mark(), before, "{term:#?}");
        true
    });
}
