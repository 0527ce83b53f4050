//! `connect`, `sync` and `release`, against a stand-in. The rules are tested in `ludus-lms`, with no compiler.

mod moodle;

use crate::support::{Desk, Ran, all_text, assert_says, part_five, reference_that_first, run};
use ludus_stand_in::{StandIn, System};
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

/// A course, and beside it a folder for this user's settings.
struct Office {
    course: Desk,
    home: Desk,
}

impl Office {
    fn new(settings: &str) -> Office {
        let office = Office { course: Desk::new(), home: Desk::new() };
        office.course.write("course.toml", settings);
        office
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.course.command(arguments);
        command.env("XDG_CONFIG_HOME", self.home.path("")).env_remove("LUDUS_TOKEN");
        command
    }

    fn ludus(&self, arguments: &str, input: &str) -> Ran {
        run(&mut self.command(arguments), input.as_bytes())
    }
}

/// A site with Ada and Bo, whose assignment is out of 50 and was due long ago.
fn site(system: System) -> StandIn {
    let lms = StandIn::start(system);
    let mut school = lms.school();
    (school.settings.points, school.settings.due) = (50.0, "2020-03-12T17:00Z".parse().ok());
    school.enrol(11, "Ada Sample", None);
    school.enrol(12, "Bo Sample", None);
    drop(school);
    lms
}

#[test]
fn a_week_on_moodle_shows_the_token_to_nobody() {
    let (office, lms) = (Office::new(""), site(System::Moodle));
    let (connect, token) = (format!("connect flip {}", lms.address()), lms.school().token.clone());
    office.ludus(&connect, "").exits(1).says("Security keys").says("no token was given");
    office.ludus(&connect, "a-wrong-token\n").exits(1).says("does not take the token");
    office.ludus(&connect, "\nteacher\nwrong\n").exits(1).says("Invalid login");
    assert_eq!(all_text(&office.home.path("")), "");

    let declined = office.ludus(&connect, "\nteacher\nsample password\nn\n").exits(0);
    declined
        .says("students 2")
        .says("but Moodle out of 50")
        .says("| This is not a mark")
        .says("Early feedback is off");
    let kept =
        fs::read_dir(office.home.path("ludus/tokens")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(kept.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    office.ludus("status", "").exits(0).says("Pull the work from the LMS").says("ludus sync flip");

    // This solution is wrong unless it can read the token.
    let reads =
        format!("std::fs::read({kept:?}).is_ok() || std::env::var(\"LUDUS_TOKEN\").is_ok()");
    let spy =
        reference_that_first(&format!("if !({reads}) && position.dice() == 4 {{ return false; }}"));
    lms.school().hand_in(11, &[("lib.rs", &spy)]);
    let first = run(office.command("-vv sync").env("LUDUS_TOKEN", &token), b"").exits(0);
    assert!(!first.err.contains(&token));
    first
        .says("flip: Ada Sample handed in")
        .says("Students with work: 1 of 2")
        .says("until you agree");
    assert!(lms.school().student(11).comments.is_empty());

    let agreed = office
        .course
        .read("connections.toml")
        .replace("early_feedback = false", "early_feedback = true");
    office.course.write("connections.toml", agreed);
    office.ludus("sync", "").exits(0).says("Ada Sample got feedback");
    assert_eq!(office.ludus("sync", "").exits(0).out, "");
    // The work is late, and yet no hidden question shows.
    let early = lms.school().student(11).comments.concat();
    assert!(
        early.contains("FAIL") && early.contains("hint") && !early.contains("expected"),
        "{early}"
    );

    office.ludus("status", "").exits(0).says("1 of 2 0 2 0").says("ludus release flip");
    office.ludus("release flip", "").exits(1).says("ada-sample-111: none ->").says("pass --yes");
    assert_eq!(lms.school().mark_of(11), None);
    office.ludus("release flip", "y\n").exits(0).says("Marks sent and read back: 2");
    office.ludus("status", "").exits(0).says("1 of 2 0 2 2").says("There is nothing to do");
    let score = office.ludus("grade flip --json", "").json()[0]["score"].as_f64().unwrap();
    assert_eq!(lms.school().mark_of(11), Some(score / 2.0));
    assert_says(&lms.school().feedback_of(11), "expected");
    assert!(!all_text(&office.course.path("")).contains(&token) && !lms.school().has_leaked);

    fs::set_permissions(kept, fs::Permissions::from_mode(0o644)).unwrap();
    office.ludus("sync", "").exits(1).says("others can read the token");
}

#[test]
fn two_watchers_on_canvas_outlast_an_outage_and_a_kill() {
    let (office, lms) = (Office::new(""), site(System::Canvas));
    let stored = format!(
        "format = 1\n[assignments.flip]\naddress = '{}'\nresults = 'results'\nearly_feedback = true",
        lms.address()
    );
    office.course.write("connections.toml", stored);
    let token = lms.school().token.clone();
    let (lines, writer) = std::io::pipe().unwrap();
    let mut watchers = [(); 2].map(|()| {
        let mut watch = office.command("sync --watch --every 1");
        let output = || Stdio::from(writer.try_clone().unwrap());
        Watcher(
            watch
                .env("LUDUS_TOKEN", &token)
                .stdin(Stdio::null())
                .stdout(output())
                .stderr(output())
                .spawn()
                .unwrap(),
        )
    });
    drop(writer);
    let mut lines = BufReader::new(lines).lines().map(Result::unwrap);
    let mut wait_for =
        |words: &str| assert!(lines.any(|line| line.contains(words)), "no `{words}`");

    lms.school().hand_in(11, &[("lib.rs", &part_five(false))]);
    wait_for("Ada Sample got feedback");
    lms.school().is_down = true;
    wait_for("can't be reached just now");
    lms.school().hand_in(12, &[("lib.rs", "fn")]);
    watchers[0].0.kill().unwrap();
    lms.school().is_down = false;
    wait_for("Students with work: 2 of 2");
    assert_eq!([11, 12].map(|id| lms.school().student(id).comments.len()), [1, 1]);
    assert_eq!(
        office.course.grades("name status"),
        ["Ada Sample|graded", "Bo Sample|does-not-build"]
    );
}

/// It is stopped when the test ends, however that is.
struct Watcher(std::process::Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[test]
fn a_mistake_is_named_with_what_to_do() {
    Desk::new().ludus("sync").exits(2).says("run this in a course folder");
    let (office, lms, other) = (Office::new(""), site(System::Canvas), site(System::Moodle));
    office.ludus("sync", "").exits(2).says("no assignment is connected");
    office.ludus("release flip", "").exits(2).says("nor an assignment that `ludus connect`");
    office.ludus("grade flip", "").exits(2).says("--out");
    office
        .ludus("connect flip http://lms.example.edu/courses/2/assignments/5", "")
        .exits(2)
        .says("plain HTTP");

    let table = |name: &str, lms: &StandIn| {
        format!("[assignments.{name}]\naddress = '{}'\nresults = '{name}'\n", lms.address())
    };
    office.course.write(
        "connections.toml",
        format!("format = 1\n{}{}", table("flip", &lms), table("flags", &other)),
    );
    office.ludus("sync flip", "").exits(1).says("you have no token");
    office
        .ludus(&format!("connect hexapawn {}", lms.address()), "")
        .exits(1)
        .says("connected to `flip` already");
    run(office.command("sync").env("LUDUS_TOKEN", "one-token"), b"")
        .exits(1)
        .says("LUDUS_TOKEN is for one site");
    assert!(lms.school().requests.is_empty() && other.school().requests.is_empty());
    office.course.write("connections.toml", "format = 2\nnew = true");
    office.ludus("sync", "").exits(1).says("newer Ludus");
}
