//! Every page, checked by axe-core.

use super::browser::{Browser, ENTER};
use super::clicks::figure;
use super::server::Server;
use crate::manual::root;
use crate::support::Desk;
use std::fs;

/// What axe-core finds wrong with the page that is open.
fn faults(browser: &Browser) -> Vec<String> {
    browser
        .run(&fs::read_to_string(root().join(".ci/js/node_modules/axe-core/axe.min.js")).unwrap());
    let found = browser.value(
        "axe.run().then(({violations}) => violations.map((it) =>
            `${location.pathname}: ${it.id} at ${it.nodes.slice(0, 3).map((node) => node.target)}: ${it.nodes[0].failureSummary}`))",
    );
    serde_json::from_value(found).unwrap()
}

#[test]
#[cfg_attr(not(has_axe), ignore = "needs chromedriver, and axe-core from .ci/javascript")]
fn the_games_pages_have_no_fault_and_announce_what_happens() {
    let (server, browser) = (Server::start(&Desk::new(), "--seed 5"), Browser::new());
    let (address, mut found) = (&server.client.address, Vec::new());
    for game in ["acey-deucey", "flags", "flip", "hexapawn", "tic-tac-toe"] {
        browser.start(address, game, if game == "flags" { "human" } else { "random" });
        browser.until("/Your turn|to join/.test(document.body.innerText)");
        found.extend(faults(&browser));
    }
    browser.click(&figure("b2"));
    browser
        .until("document.querySelector('[aria-live] #news').innerText.includes('Computer (easy)')");
    browser.click(&figure("b2"));
    browser.until("document.querySelector('[role=alert]').innerText.includes('taken')");
    found.extend(faults(&browser));
    for (path, words) in [("", "Go back to a game"), ("candy", "Your move")] {
        browser.visit(&format!("{address}{path}"));
        browser.shows(words);
        browser.run("for (const it of document.querySelectorAll('details')) it.open = true");
        found.extend(faults(&browser));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
#[cfg_attr(not(has_axe), ignore = "needs chromedriver, and axe-core from .ci/javascript")]
fn the_staffs_pages_have_no_fault() {
    let (desk, browser, mut found) = (Desk::new(), Browser::new(), Vec::new());
    desk.ludus("demo --out .").exits(0);
    desk.ludus("quiz results --out quiz --student cleo-sample-103").exits(0);
    desk.ludus("candy --kit kit --groups 2").exits(0);
    desk.write("players/ada/src/lib.rs", crate::support::with_player("Planner::new(1)"));
    desk.ludus("tournament acey-deucey players --out tournament --games 8").exits(0);
    let pages = "results/report results/students/cleo-sample-103 results/feedback/cleo-sample-103 \
        quiz/class quiz/key kit/teacher-a4 kit/group-a4 tournament/tournament";
    for page in pages.split(' ') {
        browser.visit(&format!("file://{}.html", desk.path(page).display()));
        found.extend(faults(&browser));
    }
    let server = Server::of(&mut desk.command("mark results --port 0"));
    browser.visit(&server.client.address);
    browser.shows("Who is marking?");
    found.extend(faults(&browser));
    browser.press(['a', ENTER]);
    browser.shows("Flip, by Dev Sample");
    browser.until("!document.querySelector('dialog[open]') && document.body.ariaBusy === 'false'");
    found.extend(faults(&browser));
    assert!(found.is_empty(), "{}", found.join("\n"));
}
