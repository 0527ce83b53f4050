//! The marking page, in a real browser.

use super::{ADA, BO, COURSE, MARKUP, graded, regrade, serve};
use crate::support::assert_says;
use crate::web::browser::{Browser, ENTER, TAB};
use std::fs::File;
use std::io::read_to_string;

const DOWN: char = '\u{e015}';

struct Person(Browser);

impl Person {
    fn at(address: &str, name: &str) -> Person {
        let person = Person(Browser::new());
        person.0.visit(address);
        person.0.shows("Who is marking?");
        person.types(&format!("{name}{ENTER}"));
        person
    }

    /// Presses some keys, and waits until the page has done all that they ask.
    fn types(&self, keys: &str) {
        self.0.press(keys.chars());
        self.0.until("document.body.ariaBusy === 'false'");
    }

    fn clicks(&self, selector: &str) {
        self.0.click(selector);
        self.0.until("document.body.ariaBusy === 'false'");
    }

    fn sees(&self, id: &str, words: &str) {
        self.0.until(&format!("document.getElementById({id:?}).innerText.includes({words:?})"));
    }
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn two_markers_work_at_once_through_a_kill_and_the_marks_reach_moodle() {
    let desk = graded();
    let server = serve(&desk, "0");
    let address = server.client.address.clone();
    let [ann, bob] = ["Ann", "Bob"].map(|name| Person::at(&address, name));
    ann.sees("name", "Ada Sample");
    bob.sees("name", "Bo Sample");
    ["code", "report"].iter().for_each(|pane| ann.sees(pane, MARKUP));
    assert!(ann.0.count("img") == 0 && ann.0.count("#code .storage") > 0);

    // These words come before their form has opened.
    ann.types("11jjJcSay why.");
    ann.types(&format!("{TAB}-1{ENTER}"));
    ann.sees("notes", "src/lib.rs, lines 2 to 3");
    bob.sees("failed", "Known slip");
    bob.types("21g");
    bob.types(&format!("See the take-back rule.{TAB}-0,5{ENTER}"));
    ann.types("n");
    bob.types("n");
    bob.sees("notes", "See the take-back rule.");

    // The server is killed while Ann is typing.
    ann.types("12c");
    drop(server);
    ann.0.press(format!("Half of it is missing.{ENTER}").chars());
    ann.sees("comment", "Not saved");
    assert_eq!(
        ann.0.value("document.getElementById('comment-text').value"),
        "Half of it is missing."
    );
    let _server = serve(&desk, address.split([':', '/']).nth(4).unwrap());
    ann.sees("notes", "Half of it is missing.");
    ann.sees("saved", "Saved");

    bob.types("22c");
    bob.types(&format!("why{DOWN}{ENTER}"));
    bob.sees("notes", "-1 Say why.");
    bob.types("/");
    bob.types(&format!("has_lost{ENTER}"));
    bob.types("c");
    bob.types(&format!("A mistake.{TAB}-9{ENTER}"));
    bob.types("uh");
    bob.sees("name", "Student 4");
    assert_eq!(bob.0.value("document.body.innerText.includes('Sample')"), false);

    ann.types(",,jje");
    ann.sees("edit-effect", "2 students will get the new words");
    ann.types(&format!("{TAB}-3{ENTER}"));
    ann.types("a");
    ann.types(&format!("2{TAB}Found a mistake in the brief.{ENTER}"));
    ann.types("q");
    ann.types(&format!("lost /2{ENTER}"));
    ann.sees("answer", "they agree");
    bob.types("o");
    bob.sees("progress", "4 of 4 students are done");

    desk.ludus("export moodle results --out up.csv").exits(0).says("Wrote 4 students");
    let sheet = desk.read("up.csv");
    let marks = Vec::from_iter(sheet.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()));
    // The checks, then the rubric, the comments and the bonus.
    assert_eq!(
        marks,
        [10.0 + 20.0 - 3.0 + 2.0, 6.0 + 14.0 - 0.5, 10.0 + 12.0, 6.0 + 6.0 - 3.5]
            .map(|it: f64| it.to_string())
    );
    let mut zip = zip::ZipArchive::new(File::open(desk.path("up-feedback.zip")).unwrap()).unwrap();
    let page = zip.by_name("Di Sample_4_assignsubmission_file/feedback.html").unwrap();
    assert_says(&read_to_string(page).unwrap(), "<b>-3</b> Say why.");
}

fn level(criterion: usize, level: usize) -> String {
    format!(".criterion:nth-of-type({criterion}) .level:nth-child({level})")
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn a_change_is_for_the_student_who_was_on_the_screen() {
    let desk = graded();
    let server = serve(&desk, "0");
    let address = server.client.address.clone();
    let ann = Person::at(&address, "Ann");
    drop(server);
    ann.0.click("[data-key='.']");
    ann.0.complains("Not opened");
    ann.0.click(&level(1, 2));
    let _server = serve(&desk, address.split([':', '/']).nth(4).unwrap());
    ann.sees("saved", "Saved for Ada Sample");
    ann.sees("name", "Bo Sample");
    assert_says(&desk.read(&format!("marks/flip/students/{ADA}/ann.toml")), "Half");

    // The reply is slow to come, and a digit is typed meanwhile.
    ann.0.run("const real = fetch; window.fetch = (...all) => new Promise((go) => setTimeout(go, 500)).then(() => real(...all))");
    ann.types(".1");
    ann.0.complains("was not on the screen yet");
    assert!(
        [BO, "cy-sample-3"]
            .iter()
            .all(|id| !desk.path(&format!("marks/flip/students/{id}")).exists())
    );
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn each_part_has_its_own_field_and_overruling_is_a_button() {
    let desk = graded();
    desk.write("course.toml", COURSE.replace("report = 20", "report = 20, talk = 5"));
    let server = serve(&desk, "0");
    let [ann, cat] = ["Ann", "Cat"].map(|name| Person::at(&server.client.address, name));
    ann.types("d");
    ann.0.complains("their report has no mark yet");
    for (words, mark) in
        [("report: points, from 0 to 20", "18"), ("talk: points, from 0 to 5", "4")]
    {
        ann.types("m");
        assert_says(
            ann.0.value("document.activeElement.parentElement.innerText").as_str().unwrap(),
            words,
        );
        ann.types(&format!("{mark}{ENTER}"));
    }
    ann.sees("summary", "32 out of 125");

    cat.types("m");
    cat.types(&format!("9{ENTER}"));
    cat.sees("attention", "ann says 18, and cat says 9");
    cat.clicks(".dispute div:last-child button");
    cat.sees("summary", "23 out of 125");

    ann.types("n");
    ann.types("11m");
    ann.types(&format!("5{ENTER}"));
    ann.types("n");
    ann.sees("finished", "You have nobody left to mark.");
    ann.types("2");
    ann.sees("saved", "Nothing changed");
    ann.sees("summary", "35 out of 125");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn the_mouse_can_do_it_all_and_typed_points_are_never_replaced_unasked() {
    let desk = graded();
    let server = serve(&desk, "0");
    let ann = Person::at(&server.client.address, "Ann");
    for pressed in [1, 0] {
        ann.clicks(&level(1, 1));
        assert_eq!(ann.0.count(".level[aria-pressed=true]"), pressed);
        ann.clicks("#code .row");
        assert_eq!((ann.0.count(".chosen"), ann.0.count("#comment-here")), (pressed, pressed));
        ann.0.run("return new Promise((go) => setTimeout(go, 600))");
    }
    ann.0.drag("#code .row:nth-child(2)", "#code .row:nth-child(4)");
    ann.clicks("#comment-here");
    ann.types(&format!("Say why.{TAB}-1{ENTER}"));
    ann.sees("notes", "lines 2 to 4");

    ann.types("nc");
    ann.types(&format!("why{TAB}-3"));
    ann.clicks("#suggestions li");
    ann.sees("comment-conflict", "gives -1 to 1 student, and you typed -3");
    ann.clicks("#comment-conflict button:last-child");
    ann.sees("notes", "-3 Say why.");

    ann.types("s");
    ann.clicks("#bank-list li");
    ann.types(&format!("{TAB}-2"));
    ann.sees("edit-effect", "2 students will move, each by +1.");
    ann.0.click("#edit-delete");
    ann.0.confirm(true);
    ann.0.until("!document.querySelector('dialog[open], #notes .note')");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn a_report_keeps_its_words_and_addresses_and_feedback_fits_a_phone() {
    let desk = graded();
    let table = format!("{}\n{}\n", "| Exhaustively ".repeat(9), "|-".repeat(9));
    desk.write(
        "download/Ada Sample_1_assignsubmission_file/report.md",
        format!("See [this](https://example.edu/a).\n\n{table}"),
    );
    std::fs::remove_file(desk.path("download/Bo Sample_2_assignsubmission_file/report.md"))
        .unwrap();
    desk.write("download/Bo Sample_2_assignsubmission_file/cases.txt", "");
    regrade(&desk);
    let server = serve(&desk, "0");
    let ann = Person::at(&server.client.address, "Ann");
    ann.sees("report", "See this (https://example.edu/a).");
    assert!(ann.0.value("document.querySelector('#report td').offsetHeight").as_u64() < Some(45));
    ann.types(".");
    ann.sees("report", "No report was handed in.");
    ann.types("11jjc");
    ann.types(&format!("Say why.{ENTER}"));

    server.client.post("api/publish", serde_json::json!({}));
    ann.0.be_a_phone();
    ann.0.visit(&format!("file://{}", desk.path(&format!("results/feedback/{BO}.html")).display()));
    ["No report was found", "It is clear.", "you gave"].iter().for_each(|words| ann.0.shows(words));
    ann.0.fits_across();
}
