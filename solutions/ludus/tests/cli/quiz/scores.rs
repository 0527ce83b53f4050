//! What becomes of a quiz's score.

use super::{page, quizzed};
use crate::support::{Desk, assert_says};
use crate::web::browser::{Browser, ENTER};
use crate::web::server::Server;

fn row(desk: &Desk, student: &str) -> String {
    desk.ludus("grade flip class --out results").exits(0);
    let rows = desk.grades("student score max_score quiz attention");
    rows.into_iter().find(|row| row.starts_with(&format!("{student}|"))).unwrap()
}

#[test]
fn a_threshold_earns_nothing_and_holds_back_those_below_it() {
    let desk = quizzed();
    assert_says(
        &row(&desk, "chains"),
        "|pending|100|pending|Their score in the quiz has not been entered.",
    );
    assert_says(&row(&desk, "broken"), "broken|0|100|");
    desk.write("marks/flip.csv", "student,quiz\nchains,3\nlong,2\nbegun,5\n");
    assert_eq!(row(&desk, "chains"), "chains|90|100|3|");
    assert_says(
        &row(&desk, "long"),
        "|pending|100|2|They scored 2 in the quiz, and the threshold is 3.",
    );
    assert_says(&row(&desk, "begun"), "line 4, 5 is not from 0 to 4");
    let short = super::questions(&page(&desk, "begun", "")).len();
    desk.write("marks/flip.csv", format!("student,quiz\nlong,2\nbegun,{short}\n"));
    assert_eq!(row(&desk, "begun"), format!("begun|10|100|{short}|"));
    assert_says(&desk.read("quiz/key.html"), &format!("Score this page out of {short}."));
    desk.write(
        "adjustments.csv",
        "student,assignment,mark,reason\nlong,flip,80,Agreed in a talk\n",
    );
    assert_eq!(row(&desk, "long"), "long|80|100|2|");
    desk.ludus("handout flip --out handout").exits(0);
    assert_says(&desk.read("handout/README.md"), "If you get fewer than 3 right");

    for (table, words) in
        [("quiz_threshold = 5", "from 0 to 4"), ("quiz_threshold = 1\nmanual.quiz = 4", "not both")]
    {
        desk.write("course.toml", format!("[assignments.flip]\n{table}"));
        desk.ludus("quiz results --out quiz").exits(1).says("line 2").says(words);
    }
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn the_marking_page_has_the_key_and_gives_the_score_to_one_member() {
    let desk = quizzed();
    desk.write(
        "course.toml",
        desk.read("course.toml").replace("quiz_threshold = 3", "manual.quiz = 8"),
    );
    desk.write(
        "results/quizzes/teammate/seed-0-earlier.json",
        include_str!("../../fixtures/quiz/page-1.json"),
    );
    let (server, browser) =
        (Server::of(&mut desk.command("mark results --port 0")), Browser::new());
    browser.visit(&server.client.address);
    for (words, keys) in
        [("Who is marking?", "ann\n"), ("left", "o"), ("students are done", "teammate\n")]
    {
        browser.shows(words);
        browser.press(keys.chars().map(|it| if it == '\n' { ENTER } else { it }));
        browser.until("document.body.ariaBusy === 'false'");
    }
    browser.shows(&format!(
        "The key to page {}",
        page(&desk, "teammate", "")["label"].as_str().unwrap()
    ));
    browser.shows("The key to page 0-6e7f");
    browser.shows("The rule, in their own words");
    browser.press(['m']);
    browser.shows("quiz: points, from 0 to 8. Their page had 4 questions, so each is worth 2.");
    browser.press(['6', ENTER]);
    browser.shows("quiz: 6 of 8");
    assert_says(&row(&desk, "teammate"), "|108|6|");
    assert_says(&row(&desk, "loops"), "loops|pending|108|pending|");
}
