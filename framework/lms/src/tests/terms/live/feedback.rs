use super::*;

#[test]
fn three_in_a_day_and_then_the_latest_work_when_it_is_due() {
    for system in BOTH {
        let live = Live::new(system, "");
        for earns in ["10", "nothing", "20", "20", "30", "40", "nothing at all", "50", "60"] {
            live.hand_in(ADA, earns).sync();
        }
        live.at("02 09:00:59").sync();
        live.at("02 09:01").sync();
        live.sync();
        let expected = [
            "10 out of 100",
            "does not build",
            "you have 1 left",
            "the same work",
            "the last for now",
            "due on Tue 2 March 2027, 09:01",
            "does not build",
            "due on",
            "due on",
            "60 out of 100",
        ];
        let comments = live.comments(ADA);
        assert_eq!(comments.len(), expected.len());
        for (comment, words) in comments.iter().zip(expected) {
            assert!(comment.contains(words), "no `{words}` in:\n{comment}");
            assert_eq!(
                comment.contains("This is not a mark"),
                !comment.contains("due on") && !comment.contains("same work")
            );
        }
        assert!(
            !comments.concat().contains("40 out of") && !comments.concat().contains("50 out of")
        );
    }
}

#[test]
fn it_touches_no_mark_attempt_or_words_and_repeats_no_markers() {
    for system in BOTH {
        let live = Live::new(system, "");
        live.term.write("marks/nim.csv", "student,comment\nAda,A marker's secret");
        live.school().settings.reopens_automatically = true;
        live.school().mark(ADA, Some(7.0)).feedback = "A teacher's words".into();
        live.school().student(ADA).is_posted = true;
        live.at("20 09:00").hand_in(ADA, 90).sync();
        let [comment] = &live.comments(ADA)[..] else { panic!("there is not just one comment") };
        assert!(
            comment.contains("90 out of 100")
                && !comment.contains("secret")
                && !comment.contains("late")
        );
        let school = live.school();
        assert_eq!((school.mark_of(ADA), school.attempts.len()), (Some(7.0), 1));
        assert!(school.feedback_of(ADA).contains("A teacher's words"));
        assert_eq!(school.students[&ADA].messages.len(), usize::from(system == System::Moodle));
    }
}

#[test]
fn where_a_comment_would_be_hidden_or_would_post_a_mark_it_is_a_message() {
    type Change = fn(&mut School);
    let changes: [(System, Change); 3] = [
        (System::Moodle, |school| school.settings.lacks_comments = true),
        (System::Canvas, |school| school.settings.hides_marks = true),
        (System::Canvas, |school| _ = school.mark(ADA, Some(7.0))),
    ];
    for (system, change) in changes {
        let live = Live::new(system, "");
        change(&mut live.school());
        live.hand_in(ADA, 90).sync();
        let student = live.school().student(ADA).clone();
        assert!(student.comments.is_empty() && !student.is_posted);
        assert!(student.messages.concat().contains("90 out of 100"));
    }
}

#[test]
fn where_it_cannot_be_given_staff_are_told_why() {
    type Change = fn(&Live);
    let changes: [(System, Change, &str); 3] = [
        (System::Canvas, |live| live.school().settings.is_anonymous = true, "anonymous"),
        (
            System::Canvas,
            |live| live.term.write("course.toml", "feedback.times_a_day = 0"),
            "times_a_day",
        ),
        (
            System::Moodle,
            |live| {
                let settings = &mut live.school().settings;
                (settings.lacks_comments, settings.lacks_messages) = (true, true);
            },
            "switched off",
        ),
    ];
    for (system, change, why) in changes {
        let live = Live::new(system, "");
        change(&live);
        live.hand_in(ADA, 90).sync();
        assert!(
            live.with_link(|link, _, _, _| link.obstacle_to_feedback())
                .unwrap()
                .unwrap()
                .contains(why)
        );
        let student = live.school().student(ADA).clone();
        assert!(
            student.comments.is_empty()
                && student.messages.is_empty()
                && live.failures().is_empty()
        );
    }
}

#[test]
fn work_that_cannot_be_read_is_explained_and_its_name_stays_text() {
    let live = Live::new(System::Moodle, "");
    live.school().hand_in(ADA, &[("../<img src=x>.pdf", "A report")]);
    assert_eq!(live.sync(), "Ada=- Bo=0 Cy=0");
    let comment = live.comments(ADA).concat();
    assert!(
        comment.contains("could not be checked")
            && comment.contains("&lt;img")
            && !comment.contains("<img")
    );
}

#[test]
fn work_that_has_had_its_full_feedback_gets_none_early() {
    let live = Live::new(System::Moodle, "");
    live.hand_in(ADA, 90).at("13 09:00").release();
    live.sync();
    assert_eq!(live.comments(ADA), [""; 0]);
    live.hand_in(ADA, 95).sync();
    assert_eq!(live.comments(ADA).len(), 1);
}
