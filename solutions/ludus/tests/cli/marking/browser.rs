//! The marking page, from the keyboard of a real browser.

use super::{MARKUP, graded, serve};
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
    bob.types("/");
    bob.types(&format!("has_lost{ENTER}"));
    bob.types("c");
    bob.types(&format!("A mistake.{TAB}-9{ENTER}"));
    bob.types("uh");
    bob.sees("name", "Student 4");
    assert_eq!(bob.0.value("document.body.innerText.includes('Sample')"), false);

    ann.types(",,jje");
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
