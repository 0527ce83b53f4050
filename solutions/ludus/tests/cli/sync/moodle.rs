//! A term on a real Moodle. It changes the course that it is given, so that must be a new one on a site for tests.
//!
//! `LUDUS_TEST_MOODLE` is the address of the course's page. `LUDUS_TEST_TOKENS` has a token of the mobile
//! service for each person, as `teacher=TOKEN ada=TOKEN`. The teacher may use any language. The students
//! are `ada` (Ada Sample), `bo` (Bo Sample), `cy` (Cy Sample), and `sam1` and `sam2` (both Sam Lee).
//!
//! Each assignment takes files, has both feedback types, is out of 50, and was due some hours ago.
//!
//! | Its name | What else it has |
//! |---|---|
//! | Plain | Attempts that are reopened by hand. A later deadline for `sam1`, and for a group that has only `cy`. |
//! | Drafts | Students must press "Submit". |
//! | Teams | Group submission, with `ada` and `bo` in one group and both Sams in another. |
//! | Blind | Anonymous submissions. |
//! | Workflow | A marking workflow. |
//! | Reopening | Attempts that are reopened automatically. |

use super::Office;
use crate::support::{Ran, assert_says, part_five, run};
use jiff::Timestamp;
use serde_json::Value;
use std::collections::HashMap;
use std::env;
use std::time::Duration;
use ureq::unversioned::multipart::{Form, Part};

/// One of the course's assignments, connected to `flip` in a course of its own. A day late costs 1 of
/// the 10 points that the samples can earn, and Moodle has half of each mark.
struct Moodle {
    root: String,
    tokens: HashMap<String, String>,
    id: String,
    module: String,
    office: Office,
}

impl Moodle {
    fn connect(title: &str) -> (Moodle, Ran) {
        let (page, tokens) =
            (env::var("LUDUS_TEST_MOODLE").unwrap(), env::var("LUDUS_TEST_TOKENS").unwrap());
        let (root, course) = page.split_once("/course/view.php?id=").unwrap();
        let tokens = tokens
            .split_whitespace()
            .filter_map(|it| it.split_once('='))
            .map(|(who, token)| (who.into(), token.into()));
        let office = Office::new("late.percent_a_day = 1\nassignments.flip.attempt = 'best'");
        let mut moodle = Moodle {
            root: root.into(),
            tokens: tokens.collect(),
            id: String::new(),
            module: String::new(),
            office,
        };
        let reply =
            moodle.call("teacher", "mod_assign_get_assignments", &[("courseids[0]", course)]);
        let found = reply["courses"][0]["assignments"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == title)
            .unwrap();
        (moodle.id, moodle.module) = (found["id"].to_string(), found["cmid"].to_string());
        let connected = moodle
            .ludus(&format!("connect flip {root}/mod/assign/view.php?id={} --yes", moodle.module));
        (moodle, connected)
    }

    #[track_caller]
    fn ludus(&self, arguments: &str) -> Ran {
        run(self.office.command(arguments).env("LUDUS_TOKEN", &self.tokens["teacher"]), b"")
            .exits(0)
    }

    #[track_caller]
    fn call(&self, who: &str, function: &str, arguments: &[(&str, &str)]) -> Value {
        let usual = [
            ("wstoken", &*self.tokens[who]),
            ("wsfunction", function),
            ("moodlewsrestformat", "json"),
        ];
        let reply = ureq::post(format!("{}/webservice/rest/server.php", self.root))
            .send_form([&usual, arguments].concat());
        let reply: Value =
            serde_json::from_reader(reply.unwrap().into_body().into_reader()).unwrap();
        assert!(reply.get("exception").is_none(), "{function}: {reply}");
        reply
    }

    fn user(&self, who: &str) -> String {
        self.call(who, "core_webservice_get_site_info", &[])["userid"].to_string()
    }

    /// Returns the id of the draft area.
    fn upload(&self, who: &str, name: &str, text: &str) -> String {
        let form = Form::new()
            .text("token", &self.tokens[who])
            .part("file", Part::text(text).file_name(name));
        let reply = ureq::post(format!("{}/webservice/upload.php", self.root)).send(form).unwrap();
        serde_json::from_reader::<_, Value>(reply.into_body().into_reader()).unwrap()[0]["itemid"]
            .to_string()
    }

    /// The work earns 10 points if it is right, and otherwise 6.
    fn hand_in(&self, who: &str, is_right: bool) {
        // Moodle's times are in whole seconds.
        std::thread::sleep(Duration::from_secs(1));
        let draft = self.upload(who, "lib.rs", &part_five(is_right));
        let warnings = self.call(
            who,
            "mod_assign_save_submission",
            &[("assignmentid", &self.id), ("plugindata[files_filemanager]", &draft)],
        );
        assert_eq!(warnings.to_string(), "[]");
    }

    /// The teacher saves a grade, with a comment and a file.
    fn mark(&self, who: &str, mark: &str, words: &str, more: [(&str, &str); 2]) {
        let (user, draft) = (self.user(who), self.upload("teacher", "notes.txt", "By hand."));
        let fields = [
            ("assignmentid", &*self.id),
            ("userid", &user),
            ("grade", mark),
            ("attemptnumber", "-1"),
            ("applytoall", "0"),
            ("plugindata[assignfeedbackcomments_editor][text]", words),
            ("plugindata[assignfeedbackcomments_editor][format]", "1"),
            ("plugindata[files_filemanager]", &draft),
        ];
        self.call("teacher", "mod_assign_save_grade", &[&fields[..], &more].concat());
    }

    /// All that a student's own page shows them.
    fn page(&self, who: &str) -> Value {
        self.call(who, "mod_assign_get_submission_status", &[("assignid", &self.id)])
    }

    fn mark_shown(&self, who: &str) -> Option<f64> {
        let shown = self.page(who)["feedback"]["gradefordisplay"].as_str()?.to_string();
        shown.split('&').next()?.parse().ok()
    }

    /// The submission comments that a student can read, the latest first.
    fn comments(&self, who: &str) -> Vec<String> {
        let attempt = &self.page(who)["lastattempt"];
        let id = attempt.get("teamsubmission").unwrap_or(&attempt["submission"])["id"].to_string();
        let place = [
            ("contextlevel", "module"),
            ("instanceid", &self.module),
            ("component", "assignsubmission_comments"),
        ];
        let reply = self.call(
            who,
            "core_comment_get_comments",
            &[&place[..], &[("area", "submission_comments"), ("itemid", &id)]].concat(),
        );
        reply["comments"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["content"].as_str().unwrap().into())
            .collect()
    }

    /// How many messages have sent a student to this assignment.
    fn notices(&self, who: &str) -> usize {
        let reply = self.call(
            who,
            "core_message_get_messages",
            &[("useridto", &self.user(who)), ("type", "conversations"), ("read", "2")],
        );
        let link = format!("view.php?id={}\"", self.module);
        reply["messages"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["text"].as_str().unwrap().contains(&link))
            .count()
    }
}

const PLAINLY: [(&str, &str); 2] = [("addattempt", "0"), ("workflowstate", "")];

#[test]
#[cfg_attr(not(has_moodle), ignore = "needs LUDUS_TEST_MOODLE")]
fn namesakes_deadlines_a_reopened_attempt_and_a_teachers_own_marks() {
    let (moodle, connected) = Moodle::connect("Plain");
    connected.says("students 5").says("overwrites an attempt");
    let tomorrow = (Timestamp::now().as_second() + 86_400).to_string();
    let extension = [
        ("assignmentid", &*moodle.id),
        ("userids[0]", &moodle.user("bo")),
        ("dates[0]", &tomorrow),
    ];
    moodle.call("teacher", "mod_assign_save_user_extensions", &extension);
    for (who, is_right) in
        [("ada", true), ("bo", true), ("cy", false), ("sam1", true), ("sam2", false)]
    {
        moodle.hand_in(who, is_right);
    }
    moodle.mark("ada", "-1", "", [("addattempt", "1"), ("workflowstate", "")]);
    moodle.hand_in("ada", false);
    moodle.mark("bo", "-1", "<p>Très bien &amp; merci</p>", PLAINLY);
    moodle.mark("cy", "42", "Mine", PLAINLY);

    moodle.ludus("sync");
    moodle.ludus("sync --full");
    assert_says(&moodle.comments("sam2").concat(), "6 out of 100");
    assert_eq!(
        ["ada", "cy", "sam1"].map(|who| (moodle.comments(who).len(), moodle.notices(who))),
        [(1, 1); 3]
    );
    assert_eq!(moodle.mark_shown("cy"), Some(42.0));

    moodle.ludus("release flip --yes").says("somebody gave them 42").says("read back: 4");
    let marks = ["ada", "bo", "cy", "sam1", "sam2"].map(|who| moodle.mark_shown(who).unwrap());
    assert_eq!(marks, [4.5, 5.0, 42.0, 5.0, 2.5]);
    moodle.ludus("release flip --yes").says("To send: 0");

    moodle.office.course.write(
        "adjustments.csv",
        "student,assignment,points,reason\nBo Sample,flip,1,A good question",
    );
    moodle.ludus("release flip --yes --overwrite").says("read back: 2");
    assert_eq!(["bo", "cy"].map(|who| moodle.mark_shown(who).unwrap()), [5.5, 3.0]);
    let page = moodle.page("bo")["feedback"].to_string();
    assert!(
        ["Très bien &amp; merci", "notes.txt", "ludus-feedback.html"]
            .iter()
            .all(|words| page.contains(words)),
        "{page}"
    );
    assert_eq!(page.matches("Ludus reference").count(), 1);
}

#[test]
#[cfg_attr(not(has_moodle), ignore = "needs LUDUS_TEST_MOODLE")]
fn a_draft_gets_feedback_but_no_mark() {
    let (moodle, _) = Moodle::connect("Drafts");
    ["ada", "bo"].into_iter().for_each(|who| moodle.hand_in(who, true));
    moodle.ludus("sync").says("saved a draft");
    assert_says(&moodle.comments("ada").concat(), "still a draft");
    moodle.call(
        "bo",
        "mod_assign_submit_for_grading",
        &[("assignmentid", &moodle.id), ("acceptsubmissionstatement", "1")],
    );
    moodle.ludus("release flip --yes").says("It is a draft");
    assert_eq!(["ada", "bo"].map(|who| moodle.mark_shown(who)), [None, Some(4.5)]);
}

#[test]
#[cfg_attr(not(has_moodle), ignore = "needs LUDUS_TEST_MOODLE")]
fn a_team_shares_its_feedback_but_not_its_marks() {
    let (moodle, _) = Moodle::connect("Teams");
    moodle.hand_in("ada", true);
    moodle.ludus("sync");
    assert_eq!(["ada", "bo", "sam1"].map(|who| moodle.notices(who)), [1, 1, 0]);
    assert_says(&moodle.comments("bo").concat(), "10 out of 100");
    moodle
        .office
        .course
        .write("adjustments.csv", "student,assignment,points,reason\nBo Sample,flip,-2,Did little");
    moodle.ludus("release flip --yes");
    assert_eq!(["ada", "bo", "sam1"].map(|who| moodle.mark_shown(who).unwrap()), [4.5, 3.5, 0.0]);
    assert!(!moodle.page("ada").to_string().contains("Did little"));
}

#[test]
#[cfg_attr(not(has_moodle), ignore = "needs LUDUS_TEST_MOODLE")]
fn blind_marking_has_no_names_until_they_are_revealed() {
    let (moodle, _) = Moodle::connect("Blind");
    moodle.hand_in("ada", true);
    assert!(!moodle.ludus("sync").says("got feedback").out.contains("Ada"));
    assert_eq!((moodle.comments("ada").len(), moodle.notices("ada")), (1, 1));
    moodle.ludus("release flip --yes").says("can't see their marks yet, as marking is anonymous");
    assert!(!moodle.office.course.read("results/flip/grades.csv").contains("Ada"));

    moodle.call("teacher", "mod_assign_reveal_identities", &[("assignmentid", &moodle.id)]);
    assert_eq!(moodle.mark_shown("ada"), Some(4.5));
    moodle.ludus("sync");
    assert!(moodle.office.course.read("results/flip/grades.csv").contains("Ada Sample"));
}

#[test]
#[cfg_attr(not(has_moodle), ignore = "needs LUDUS_TEST_MOODLE")]
fn a_workflow_hides_marks_but_no_early_feedback() {
    let (moodle, _) = Moodle::connect("Workflow");
    ["ada", "bo"].into_iter().for_each(|who| moodle.hand_in(who, true));
    moodle.mark("bo", "-1", "Not yet seen", [("addattempt", "0"), ("workflowstate", "inmarking")]);
    moodle.ludus("sync");
    assert_eq!(moodle.comments("ada").len(), 1);
    moodle
        .ludus("release flip --yes")
        .says("hides any comment from Ludus")
        .says("read back: 4")
        .says("can't see their marks yet");
    assert_eq!(moodle.mark_shown("ada"), None);
    moodle.ludus("release flip --yes").says("To send: 0");

    moodle.mark("bo", "-1", "Now seen", [("addattempt", "0"), ("workflowstate", "released")]);
    moodle.ludus("release flip --yes").says("read back: 1");
    assert_eq!(moodle.mark_shown("bo"), Some(4.5));
    assert_says(&moodle.page("bo").to_string(), "Now seen");
}

#[test]
#[cfg_attr(not(has_moodle), ignore = "needs LUDUS_TEST_MOODLE")]
fn automatic_reopening_costs_no_attempt_for_feedback() {
    let (moodle, connected) = Moodle::connect("Reopening");
    connected.says("reopen automatically");
    let attempt = || moodle.page("ada")["lastattempt"]["submission"]["attemptnumber"].clone();
    moodle.hand_in("ada", false);
    moodle.ludus("sync");
    assert_eq!((attempt(), moodle.comments("ada").len()), (0.into(), 1));
    moodle.ludus("release flip --yes");
    moodle.ludus("release flip --yes").says("To send: 0");
    assert_eq!((attempt(), moodle.mark_shown("ada")), (1.into(), Some(2.5)));

    moodle.hand_in("ada", true);
    moodle.ludus("release flip --yes").says("2.5 -> 4.5");
    assert_eq!(moodle.mark_shown("ada"), Some(4.5));
}
