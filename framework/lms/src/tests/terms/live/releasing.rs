use super::*;

/// Ada earns 90 and Bo 60, both on time, and the deadline has passed.
fn ready(system: System, change: impl FnOnce(&mut School)) -> Live {
    let live = Live::new(system, "");
    change(&mut live.school());
    live.hand_in(ADA, 90).hand_in(BO, 60).at("15 09:00");
    live
}

fn copies_of_feedback(live: &Live, student: u64) -> usize {
    live.school().feedback_of(student).matches("nim: feedback for").count()
}

#[test]
fn marks_are_scaled_sent_once_and_then_do_not_fall() {
    for system in BOTH {
        let live = ready(system, |school| school.settings.points = 25.0);
        assert_eq!(live.release(), "22.5 15 0");
        let feedback = live.school().feedback_of(ADA);
        assert!(
            feedback.contains("90 out of 100")
                && feedback.contains("ludus-feedback.html")
                && !feedback.contains("Bo")
        );
        assert_eq!(live.try_release(false, || {}).unwrap().sent, 0);
        assert_eq!(copies_of_feedback(&live, ADA), 1);

        live.term.strictness.set(20.0);
        live.term.write("adjustments.csv", "student,assignment,points,reason\nBo,nim,-20,Copied");
        assert_eq!(live.at("16 09:00").release(), "22.5 10 0");
    }
}

#[test]
fn no_held_pending_or_early_mark_is_sent() {
    for system in BOTH {
        let live = Live::new(system, "manual.report = 100");
        live.term.write("marks/nim.csv", "student,report\nAda,80");
        assert_eq!(live.hand_in(ADA, 90).hand_in(BO, 60).release(), "85 - -");
        live.term.says("waiting for a mark for report");
        live.term.says("their deadline has not passed");

        live.school().hand_in(ADA, &[("notes.txt", "Not work")]);
        live.school().student(CY).extension = Some(march("20 17:00"));
        assert_eq!(live.at("15 09:00").release(), "85 - -");
        live.term.says("held: It has no src/lib.rs");
        live.term.says("their extension has not ended");
    }
}

#[test]
fn a_persons_mark_is_replaced_only_when_staff_say_so() {
    for system in BOTH {
        let live = ready(system, |school| _ = school.mark(ADA, Some(77.0)));
        let receipt = live.try_release(false, || _ = live.school().mark(BO, Some(66.0))).unwrap();
        assert!(receipt.failures[0].1.contains("somebody gave them 66"));
        assert_eq!(live.marks_in_the_lms(), "77 66 0");
        live.term.says("somebody gave them 77");
        assert_eq!(
            live.grades().rows.iter().map(|row| row.facts.releases.len()).collect::<Vec<_>>(),
            [0, 0, 1]
        );

        live.try_release(true, || {}).unwrap();
        assert_eq!(live.marks_in_the_lms(), "90 60 0");
        live.school().mark(ADA, Some(77.0));
        live.school().mark(BO, None);
        assert_eq!(live.release(), "77 - 0");
    }
}

#[test]
fn a_mark_that_canvas_filled_in_or_that_an_export_gave_is_no_persons() {
    let live = ready(System::Canvas, |school| school.mark(ADA, Some(0.0)).grader = -1);
    live.sync();
    live.grades().release(|id| id.starts_with("bo")).unwrap();
    live.school().mark(BO, Some(60.0));
    live.term.strictness.set(-5.0);
    assert_eq!(live.release(), "95 65 0");
}

#[test]
fn a_teachers_comment_and_files_stay_in_moodle() {
    let words = "<p>Well done &amp; thanks <img src=\"@@PLUGINFILE@@/a.png\"></p>";
    let live = ready(System::Moodle, |school| {
        school.mark(ADA, None).feedback = words.into();
        school.attach(ADA, "scans/notes.pdf", "By hand");
    });
    for (strictness, marks) in [(0.0, "90 60 0"), (-5.0, "95 65 0")] {
        live.term.strictness.set(strictness);
        assert_eq!(live.release(), marks);
        let feedback = live.school().feedback_of(ADA);
        assert!(
            feedback.starts_with(words)
                && feedback.ends_with("</pre>\nludus-feedback.html\nscans/notes.pdf"),
            "{feedback}"
        );
        assert_eq!(copies_of_feedback(&live, ADA), 1);
    }
}

#[test]
fn a_workflow_is_not_released_and_no_hidden_comment_is_lost() {
    let live = ready(System::Moodle, |school| {
        school.settings.hides_marks = true;
        school.mark(BO, None).feedback = "Hidden words".into();
    });
    assert_eq!(
        live.try_release(false, || {}).unwrap().hidden.into_values().collect::<Vec<_>>(),
        [2]
    );
    live.term.says("its workflow hides any comment");
    live.term.strictness.set(-5.0);
    assert_eq!(live.at("16 09:00").release(), "95 - 0");
    assert_eq!(live.school().student(ADA).workflow, "readyforreview");

    live.school().student(BO).workflow = "released".into();
    assert_eq!(live.release(), "95 65 0");
    assert!(live.school().feedback_of(BO).starts_with("Hidden words"));
    assert_eq!(live.school().student(BO).workflow, "released");
}

#[test]
fn staff_are_told_who_cannot_see_their_mark() {
    for system in BOTH {
        for (is_anonymous, hides_marks, hidden) in
            [(false, false, 0), (true, false, 3), (false, true, 3)]
        {
            let live = ready(system, |school| {
                (school.settings.is_anonymous, school.settings.hides_marks) =
                    (is_anonymous, hides_marks)
            });
            let receipt = live.try_release(false, || {}).unwrap();
            assert_eq!(
                (receipt.sent, receipt.hidden.values().sum::<usize>()),
                (3, hidden),
                "{receipt:?}"
            );
        }
    }
}

#[test]
fn automatic_reopening_uses_one_attempt_and_changes_no_mark() {
    let live = ready(System::Moodle, |school| school.settings.reopens_automatically = true);
    assert_eq!(live.release(), "90 60 0");
    let attempts = live.school().attempts.len();
    assert_eq!(live.at("16 09:00").release(), "90 60 0");
    assert_eq!((live.sync(), live.school().attempts.len()), ("Ada=90 Bo=60 Cy=0".into(), attempts));
}

#[test]
fn the_late_penalty_is_taken_once() {
    for (system, settings, marks, by_the_lms) in [
        (System::Canvas, "", "90 50 0", 0.0),
        (System::Canvas, "late = {}", "90 60 0", 0.5),
        (System::Moodle, "", "90 - 0", 0.5),
        (System::Moodle, "late = {}", "90 60 0", 0.5),
    ] {
        let live = Live::new(system, settings);
        live.school().settings.has_late_penalty = true;
        assert_eq!(live.hand_in(ADA, 90).at("13 09:00").hand_in(BO, 60).release(), marks);
        assert_eq!(live.school().penalty_of(BO), by_the_lms);
    }
}

#[test]
fn members_get_their_own_marks_or_none() {
    for (system, is_individual, marks) in [
        (System::Moodle, false, "90 80 70"),
        (System::Canvas, true, "90 80 70"),
        (System::Canvas, false, "- - 70"),
    ] {
        let live = Live::in_groups(system, "");
        live.school().settings.grades_individually = is_individual;
        live.term
            .write("adjustments.csv", "student,assignment,points,reason\nBo,nim,-10,Did little");
        assert_eq!(live.hand_in(ADA, 90).hand_in(CY, 70).at("15 09:00").release(), marks);
        assert!(!live.school().feedback_of(ADA).contains("Did little"));
        live.term.write("adjustments.csv", "student,points,reason");
        assert_eq!(live.release(), "90 90 70");
    }
}

#[test]
fn a_mark_that_is_not_saved_is_reported_and_not_recorded() {
    for (system, request) in [(System::Moodle, "save_grades"), (System::Canvas, "PUT")] {
        let live = ready(system, |school| {
            school.mishaps.push((request, stand_in::Mishap::Ignore));
            school.student(BO).is_locked = true;
        });
        let receipt = live.try_release(false, || {}).unwrap();
        assert!(receipt.failures[0].1.contains("did not save the mark"));
        assert_eq!(live.marks_in_the_lms(), "- - 0");
        live.term.strictness.set(5.0);
        assert_eq!(live.release(), "85 - 0");
    }
}

#[test]
fn a_scale_takes_no_marks_but_no_feedback_types_are_needed() {
    let live = ready(System::Moodle, |school| {
        (school.settings.points, school.settings.lacks_feedback_types) = (-2.0, true)
    });
    assert!(live.try_release(false, || {}).unwrap_err().to_string().contains("on a scale"));
    live.school().settings.points = 100.0;
    assert_eq!(live.release(), "90 60 0");
}
