use super::*;
use ludus_stand_in::Mishap;

/// Has `act` cut off after each number of requests in turn, and then has it finish.
fn cut_off_at_every_request(
    new: impl Fn() -> Live,
    act: impl Fn(&Live) -> Result<()>,
    check: impl Fn(&Live),
) {
    for requests in 1.. {
        let live = new();
        live.school().requests_left = Some(requests);
        let was_whole = act(&live).is_ok();
        live.school().requests_left = None;
        act(&live).unwrap();
        check(&live);
        if was_whole {
            return assert!(requests > 5);
        }
    }
}

#[test]
fn a_sync_that_is_cut_off_loses_and_doubles_nothing() {
    for (system, hides_marks) in
        [(System::Moodle, false), (System::Canvas, false), (System::Canvas, true)]
    {
        let new = || {
            let live = Live::in_groups(system, "");
            live.school().settings.hides_marks = hides_marks;
            live.hand_in(ADA, 90);
            live
        };
        cut_off_at_every_request(
            new,
            |live| live.poll(Depth::News, true),
            |live| {
                assert_eq!(live.marks(), "Ada=90 Bo=90 Cy=0");
                for student in [ADA, BO].map(|id| live.school().student(id).clone()) {
                    let expected = (
                        usize::from(!hides_marks),
                        usize::from(hides_marks || system == System::Moodle),
                    );
                    assert_eq!((student.comments.len(), student.messages.len()), expected);
                }
            },
        );
    }
}

#[test]
fn a_release_that_is_cut_off_loses_and_doubles_nothing() {
    for (system, hides_marks) in
        [(System::Moodle, false), (System::Moodle, true), (System::Canvas, false)]
    {
        let new = || {
            let live = Live::new(system, "");
            live.school().students.retain(|id, _| *id == ADA);
            live.school().settings.hides_marks = hides_marks;
            live.hand_in(ADA, 90).at("15 09:00");
            live
        };
        let release = |live: &Live| {
            // The checks become stricter as soon as the student may have seen a mark.
            live.term.strictness.set(if live.school().mark_of(ADA).is_some() { 5.0 } else { 0.0 });
            live.try_release(false, || {}).map(|receipt| assert_eq!(receipt.failures, []))
        };
        cut_off_at_every_request(new, release, |live| {
            assert_eq!(live.marks_in_the_lms(), "90");
            let feedback = live.school().feedback_of(ADA);
            let references: Vec<&str> =
                feedback.split("Ludus reference: ").skip(1).map(|rest| &rest[..10]).collect();
            assert!(
                matches!(references[..], [_])
                    || matches!(references[..], [old, new] if old != new && system == System::Canvas)
            );
        });
    }
}

#[test]
fn throttling_and_a_passing_fault_are_tried_again_at_once() {
    for (system, download) in [(System::Moodle, "pluginfile"), (System::Canvas, "GET /0")] {
        let live = Live::new(system, "");
        let comment = if system == System::Moodle { "add_comments" } else { "PUT" };
        live.school().mishaps = vec![
            ("", Mishap::Throttle),
            ("submissions", Mishap::Status(502)),
            (download, Mishap::Cut),
            (comment, Mishap::Status(429)),
        ];
        assert_eq!(live.hand_in(ADA, 90).sync(), "Ada=90 Bo=0 Cy=0");
        assert!(live.school().mishaps.is_empty() && live.failures().is_empty());
        assert_eq!(live.comments(ADA).len(), 1);
    }
}

#[test]
fn one_bad_submission_stops_nobody_else_and_is_pulled_later() {
    for (system, download) in [(System::Moodle, "pluginfile.php/1"), (System::Canvas, "files/1")] {
        let live = Live::new(system, "");
        live.hand_in(ADA, 50).sync();
        live.school().mishaps = vec![(download, Mishap::Status(404)); 2];
        live.hand_in(ADA, 90).hand_in(BO, 60);
        assert_eq!(live.at("01 09:20").sync(), "Ada=- Bo=60 Cy=0");
        let [failure] = &live.failures()[..] else { panic!("there is not just one failure") };
        assert!(
            failure.contains("Ada was not pulled: can't download `lib")
                && !failure.contains(&live.token),
            "{failure}"
        );

        live.sync();
        live.sync();
        assert_eq!(live.failures().len(), 1);
        assert_eq!(live.at("01 09:21").sync(), "Ada=90 Bo=60 Cy=0");
        assert_eq!(live.comments(ADA).len(), 2);
    }
}

#[test]
fn a_comment_that_is_refused_or_whose_reply_is_cut_is_sent_once() {
    for (system, request) in [(System::Moodle, "add_comments"), (System::Canvas, "PUT")] {
        for mishap in [Mishap::Status(500), Mishap::Cut] {
            let live = Live::new(system, "");
            live.school().mishaps.push((request, mishap));
            live.hand_in(ADA, 90).hand_in(BO, 60).sync();
            assert_eq!(live.failures().len(), 1);
            live.sync();
            assert_eq!([ADA, BO].map(|id| live.comments(id).len()), [1, 1]);
        }
    }
}

#[test]
fn an_outage_or_an_expired_token_is_named_and_loses_no_work() {
    type Switch = fn(&mut School, bool);
    let faults: [(Switch, &str); 2] = [
        (|school, is_on| school.is_down = is_on, "can't be reached just now (503"),
        (
            |school, is_on| {
                school.token =
                    if is_on { school.token.clone() + "!" } else { school.token.replace('!', "") }
            },
            "run `ludus connect` again",
        ),
    ];
    for system in BOTH {
        for (switch, words) in faults {
            let live = Live::new(system, "");
            live.sync();
            switch(&mut live.school(), true);
            let error = live.hand_in(ADA, 90).poll(Depth::News, true).unwrap_err();
            assert!(format!("{error:#}").contains(words), "{error:#}");
            switch(&mut live.school(), false);
            assert_eq!(live.at("01 09:50").sync(), "Ada=90 Bo=0 Cy=0");
        }
    }
}

#[test]
fn the_token_follows_no_redirect_to_another_host() {
    for (system, download) in [(System::Moodle, "pluginfile"), (System::Canvas, "download")] {
        let live = Live::new(system, "");
        live.school().mishaps.push(("", Mishap::Redirect));
        assert!(
            format!("{:#}", live.poll(Depth::News, true).unwrap_err())
                .contains("sends Ludus on to")
        );
        live.school().mishaps.push((download, Mishap::Redirect));
        assert_eq!(live.hand_in(ADA, 90).sync(), "Ada=90 Bo=0 Cy=0");
    }
}

#[test]
fn a_deadline_that_cannot_be_read_holds_that_one_mark() {
    let live = Live::new(System::Moodle, "");
    live.school().mishaps.push(("mod_assign_get_participant", Mishap::Status(403)));
    assert_eq!(live.hand_in(ADA, 90).sync(), "Ada=- Bo=0 Cy=0");
    assert_eq!(live.at("01 11:00").sync(), "Ada=90 Bo=0 Cy=0");
}

#[test]
fn a_lost_inbox_doubles_no_attempt_and_no_comment() {
    for system in BOTH {
        let live = Live::in_groups(system, "");
        live.hand_in(ADA, 90).sync();
        std::fs::remove_file(live.term.path("results/inbox.json")).unwrap();
        assert_eq!(live.sync(), "Ada=90 Bo=90 Cy=0");
        assert!(!live.term.said.borrow().contains("attempts"));
        assert_eq!(live.comments(ADA).len(), 1);
    }
}
