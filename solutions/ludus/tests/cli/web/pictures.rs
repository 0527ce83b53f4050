//! Takes the manual's pictures. `.ci/pictures` runs this.

use super::browser::{Browser, ENTER};
use super::server::Server;
use crate::manual::root;
use crate::support::Desk;
use std::fs;

#[test]
#[ignore = "it rewrites docs/*.png: run .ci/pictures"]
fn each_page_shows_what_its_caption_says() {
    let (desk, browser) = (Desk::new(), Browser::new());
    let take = |name: &str, words: &str, width, height| {
        browser.shows(words);
        fs::write(root().join(format!("docs/{name}.png")), browser.picture(width, height)).unwrap();
    };
    let open = |path: &str| browser.visit(&format!("file://{}", desk.path(path).display()));

    let games = Server::start(&desk, "--seed 5");
    browser.visit(&games.client.address);
    take("lobby", "Hexapawn", 1280, 780);
    browser.start(&games.client.address, "flip", "perfect");
    browser.shows("Your turn");
    browser.click("#hint");
    browser.until("document.querySelector('.hinted')");
    take("flip", "Try", 1280, 560);

    desk.ludus("demo --out .").exits(0);
    open("results/report.html");
    take("report", "Needs attention", 1200, 800);

    let marking = Server::of(&mut desk.command("mark results --port 0"));
    browser.visit(&marking.client.address);
    browser.shows("Who is marking?");
    browser.press("sample marker".chars().chain([ENTER]));
    browser.until("!document.querySelector('dialog[open]') && document.body.ariaBusy === 'false'");
    browser.press(['1']);
    browser.until("document.querySelector('[aria-pressed=true]')");
    take("marking", "The take-back", 1366, 700);

    desk.ludus("quiz results --out quiz --student cleo-sample-103").exits(0);
    open("quiz/pages/cleo-sample-103.html");
    take("quiz", "Cleo Sample", 850, 1200);

    desk.ludus("demo --tournament --out class").exits(0);
    open("class/tournament/tournament.html");
    take("tournament", "Ada Sample", 1100, 900);
}
