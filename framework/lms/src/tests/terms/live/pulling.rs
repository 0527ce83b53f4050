use super::super::{SENT, moodle};
use super::*;

#[test]
fn the_class_its_times_and_its_deadlines_need_no_file() {
    for system in BOTH {
        let live = Live::new(system, "");
        live.term.write("course.toml", "[late]\npercent_a_day = 10");
        [(14, "Sam Lee"), (15, "Sam Lee"), (16, "Zed")]
            .into_iter()
            .for_each(|(id, name)| live.school().enrol(id, name, None));
        live.school().student(BO).extension = Some(march("14 17:00"));
        live.school().student(CY).own_due = Some(None);
        live.school().student(14).own_due = Some(Some(march("13 17:00")));
        live.school().student(16).is_suspended = true;
        live.at("14 10:00");
        [(ADA, 90), (BO, 80), (CY, 70), (14, 60), (15, 50), (16, 40)]
            .into_iter()
            .for_each(|(id, earns)| _ = live.hand_in(id, earns));
        assert_eq!(live.sync(), "Ada=70 Bo=80 Cy=70 Sam Lee=50 Sam Lee=30", "{system:?}");
    }
}

#[test]
fn the_later_of_two_deadlines_counts() {
    for (due, expected) in [("11 17:00", "Ada=80"), ("13 17:00", "Ada=90")] {
        let live = Live::new(System::Moodle, "");
        live.school().settings.due = Some(march(due));
        assert!(live.at("13 10:00").hand_in(ADA, 90).sync().starts_with(expected));
    }
}

#[test]
fn a_roster_gives_the_ids_unless_marking_is_anonymous() {
    for system in BOTH {
        let live = Live::new(system, "");
        live.term.configure("roster = 'roster.csv'", "");
        live.term.write(
            "roster.csv",
            "id,name,email\nu1,Ada,s11@example.edu\nu2,Bo,s12@example.edu\nu3,Cy,s13@example.edu",
        );
        live.school().settings.is_anonymous = true;
        let anonymous = live.hand_in(ADA, 90).sync();
        assert!(
            anonymous.starts_with("participant-") && anonymous.contains("111=90"),
            "{anonymous}"
        );
        assert!(
            !std::fs::read_to_string(live.term.path("results/inbox.json")).unwrap().contains("Ada")
        );

        live.school().settings.is_anonymous = false;
        assert_eq!(live.sync(), "Ada=90 Bo=0 Cy=0");
        assert_eq!(live.grades().rows[0].record.student, "u1");
    }
}

#[test]
fn every_attempt_that_the_lms_has_is_pulled_and_checked_once() {
    for system in BOTH {
        let live = Live::new(system, "attempt = 'best'");
        for earns in [50, 90] {
            live.hand_in(ADA, earns);
            if system == System::Moodle {
                live.school().reopen(ADA);
            }
        }
        assert_eq!(live.sync(), "Ada=90 Bo=0 Cy=0");
        assert_eq!(live.hand_in(ADA, 70).sync(), "Ada=90 Bo=0 Cy=0");
        live.at("05 09:00").sync();
        live.term.says("3 attempts");
        assert_eq!(live.checks.into_inner(), 3);
    }
}

#[test]
fn a_poll_that_finds_nothing_takes_at_most_three_requests() {
    for system in BOTH {
        let live = Live::new(system, "");
        (100..330).for_each(|id| live.school().enrol(id, &format!("Sample {id}"), None));
        live.hand_in(329, 90).poll(Depth::News, true).unwrap();
        assert_eq!(live.comments(329).len(), 1);
        live.school().requests.clear();
        live.at("01 09:03").poll(Depth::News, true).unwrap();
        assert!(live.school().requests.len() <= 3);
    }
}

#[test]
fn a_large_class_has_its_feedback_at_once_and_is_graded_later() {
    let live = Live::new(System::Canvas, "");
    (100..600).for_each(|id| live.school().enrol(id, &format!("Sample {id}"), None));
    let (now, say) = (live.now(), |_| {});
    let waits = |link: &Link, _: &Course, _: &Results, inbox: &mut Inbox| {
        link.pull(inbox, Depth::News, now, &say)?;
        inbox.note_graded()?;
        live.hand_in(ADA, 90);
        link.pull(inbox, Depth::News, now, &say)?;
        assert!(link.owes_feedback(inbox, now)? && !inbox.needs_grading());
        link.pull(inbox, Depth::News, march("01 10:00"), &say)?;
        Ok(inbox.needs_grading())
    };
    assert!(live.with_link(waits).unwrap());
}

#[test]
fn a_newcomer_is_answered_at_once_and_a_leaver_is_set_aside() {
    for system in BOTH {
        let live = Live::new(system, "");
        live.hand_in(ADA, 90).sync();
        live.school().enrol(14, "Di", None);
        live.school().student(ADA).is_suspended = true;
        assert_eq!(live.hand_in(14, 60).sync(), "Bo=0 Cy=0 Di=60");
        assert_eq!(live.comments(14).len(), 1);
    }
}

#[test]
fn a_draft_counts_once_it_is_submitted_and_a_withdrawal_holds_the_mark() {
    let live = Live::new(System::Moodle, "");
    for earns in [40, 50] {
        live.hand_in(ADA, earns).school().attempts[0].status = "draft";
        assert_eq!(live.sync(), "Ada=- Bo=0 Cy=0");
    }
    live.term.says("It is a draft");
    assert_eq!(live.hand_in(ADA, 50).sync(), "Ada=50 Bo=0 Cy=0");
    assert!(!live.term.said.borrow().contains("draft"));

    for (status, time) in [("draft", "02 09:00"), ("new", "03 09:00")] {
        live.school().attempts[0].status = status;
        assert_eq!(live.at(time).sync(), "Ada=- Bo=0 Cy=0");
        live.term.says("no longer has their work as handed in");
    }
    assert_eq!(live.hand_in(ADA, 60).sync(), "Ada=60 Bo=0 Cy=0");
}

#[test]
fn a_group_shares_one_check_and_its_members_may_change_until_the_deadline() {
    for system in BOTH {
        let live = Live::in_groups(system, "");
        assert_eq!(live.hand_in(ADA, 90).sync(), "Ada=90 Bo=90 Cy=0");
        assert!(live.grades().rows[0].shared_origin().is_some());
        assert_eq!((live.comments(BO).len(), live.comments(CY).len()), (1, 0));

        live.school().student(BO).group = Some(2);
        live.school().groups.insert(1, "A new name".into());
        assert_eq!(live.at("02 09:00").hand_in(CY, 70).sync(), "Ada=90 Bo=70 Cy=70");
        live.school().student(BO).group = Some(1);
        assert_eq!(live.at("20 09:00").sync(), "Ada=90 Bo=70 Cy=70");
    }
}

#[test]
fn nobody_gets_a_zero_or_a_strangers_mark_by_an_accident_of_groups() {
    let live = Live::new(System::Moodle, "");
    live.school().settings.has_groups = true;
    assert_eq!(live.hand_in(ADA, 90).sync(), "Ada=- Bo=- Cy=-");
    live.term.says("They are in no group");
    assert_eq!(live.comments(BO), [""; 0]);
    [BO, CY].into_iter().for_each(|id| live.school().enrol(id, "Other", Some(1)));
    assert_eq!(live.at("02 09:00").sync(), "Ada=90 Other=0 Other=0");

    let live = Live::in_groups(System::Canvas, "");
    live.hand_in(ADA, 90).school().student(CY).group = Some(1);
    assert_eq!(live.sync(), "Ada=90 Bo=90 Cy=-");
    live.term.configure("", "groups = true");
    assert_eq!(live.at("02 09:00").sync(), "Ada=90 Bo=90 Cy=90");
}

#[test]
fn downloads_and_pulls_can_be_mixed() {
    let names = [moodle("in", "Ada", 111) + "/lib.rs", "in/ada_11_500_lib.rs".into()];
    for (system, name) in BOTH.into_iter().zip(names) {
        let live = Live::new(system, "");
        live.at("13 10:00").hand_in(ADA, 90).sync();
        // The same work is no second attempt, and work that the LMS has replaced is not the latest.
        for (earns, remark) in [(90, "Ada: 1 day late \n"), (40, "2 attempts")] {
            live.term.put(&name, earns);
            assert_eq!(live.grade_download("in"), "Ada=80 Bo=0 Cy=0", "{system:?}");
            live.term.says(remark);
        }
    }

    let live = Live::new(System::Moodle, "");
    live.term.put(&moodle("in", "Ada", 111), 90);
    live.term.worksheet(&[(111, "Ada", SENT, "Monday, 1 March 2027, 9:01 AM")]);
    live.term.grade("in");
    live.at("01 09:00:30").hand_in(ADA, 90);
    assert_eq!(live.sync(), "Ada=90 Bo=0 Cy=0");
    assert!(!live.term.said.borrow().contains("attempts"));
}

#[test]
fn each_difference_from_the_course_is_named() {
    let differences =
        |live: &Live| live.with_link(|link, _, _, _| link.differences(100.0)).unwrap().join("\n");
    let moodles = [
        "reopen automatically",
        "\"Feedback comments\" are off",
        "overwrites an attempt",
        "workflow",
        "Switch one off",
    ];
    for (system, own) in [
        (System::Moodle, &moodles[..]),
        (System::Canvas, &["posted manually", "switch Canvas's off"]),
    ] {
        assert_eq!(differences(&Live::new(system, "")), "");
        let live = Live::new(system, "attempt = 'best'");
        live.school().settings = stand_in::Settings {
            due: Some(march("13 17:00")),
            points: 20.0,
            has_late_penalty: true,
            hides_marks: true,
            reopens_automatically: true,
            lacks_feedback_types: true,
            ..Default::default()
        };
        let found = differences(&live);
        for words in own.iter().chain(&["Sat 13 March 2027", "out of 20"]) {
            assert!(found.contains(words), "no `{words}` in:\n{found}");
        }
        live.school().settings.points = -1.0;
        assert!(differences(&live).contains("No marks can be sent"));
    }
}
