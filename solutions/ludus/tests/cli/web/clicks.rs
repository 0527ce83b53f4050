//! The games as people play them, in Chromium.

use super::browser::{Browser, ENTER, TAB};
use super::server::Server;
use crate::support::Desk;

const UNPRESSED: &str = "#board [aria-pressed=false]";
const AGAIN: &str = "[data-choice='Play again']";

pub fn figure(name: &str) -> String {
    format!("[data-name='{name}']")
}

/// Clicks on what is marked as legal until the round is over, and returns how many clicks that took.
fn finish(browser: &Browser) -> u64 {
    const IS_READY: &str = "!document.querySelector('#game[aria-busy=true]') && (
        !document.getElementById('hint').disabled || document.querySelector('[data-choice^=Play]'))";
    let mut clicks = 0;
    loop {
        browser.until(IS_READY);
        if browser.count(AGAIN) > 0 {
            return clicks;
        }
        browser.click(if browser.count(UNPRESSED) > 0 { UNPRESSED } else { "#choices button" });
        clicks += 1;
    }
}

/// Plays each game to its end against an opponent, which takes at least so many clicks, and starts it again.
fn play_whole_games(games: &[(&str, &str, u64)]) {
    let server = Server::start(&Desk::new(), "--seed 5");
    let browser = Browser::new();
    for &(game, opponent, fewest_clicks) in games {
        browser.start(&server.client.address, game, opponent);
        let clicks = finish(&browser);
        assert!(clicks >= fewest_clicks, "{game} took {clicks} clicks");
        browser.until("/wins?\\.$/.test(document.getElementById('status').textContent)");
        assert_eq!(browser.count("#problem:not([hidden])"), 0);
        browser.click(AGAIN);
        browser.until(&format!("!document.querySelector({AGAIN:?})"));
    }
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_whole_game_of_each_short_kind_is_played_by_clicks() {
    play_whole_games(&[
        ("flip", "lookahead", 5),
        ("hexapawn", "perfect", 4),
        ("flags", "perfect", 5),
        ("tic-tac-toe", "mcts", 3),
    ]);
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_whole_game_of_acey_deucey_is_played_by_clicks() {
    play_whole_games(&[("acey-deucey", "expectiminimax", 80)]);
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn hint_undo_and_the_keyboard_work_and_a_reload_resumes() {
    let server = Server::start(&Desk::new(), "--seed 1");
    let browser = Browser::new();
    browser.start(&server.client.address, "hexapawn", "perfect");
    assert_eq!(browser.count(UNPRESSED), 3);
    browser.click("#hint");
    browser.shows("best play beats you in 6 moves");
    assert_eq!(browser.count(".hinted"), 2);

    browser.reload();
    browser.shows("Your turn");
    // Past the link home to a1, which is picked; then on to a2, the one square that it can reach.
    browser.press([TAB, TAB, ENTER, TAB, ENTER]);
    browser.until("document.querySelectorAll('#turns tr').length == 2");
    browser.reload();
    browser.shows("a1-a2");
    browser.click("#undo");
    browser.shows("Took back 2 moves.");
    browser.click("#typed");
    browser.press("b1-b3".chars().chain([ENTER]));
    browser.shows("a pawn moves one row at a time");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_newcomer_gets_the_side_that_can_win_may_change_the_rules_and_can_come_back() {
    let (server, browser) = (Server::start(&Desk::new(), "--seed 1"), Browser::new());
    browser.visit(&server.client.address);
    browser.click("#hexapawn button");
    browser.shows("You are Black");
    browser.shows("`P` is a white pawn".replace('`', "").as_str());

    browser.click("header a");
    browser.click("#hexapawn summary");
    browser.click("#hexapawn [name=cols]");
    browser.press(['0']);
    browser.click("#hexapawn button");
    browser.complains("must be a whole number from 1 to 21");
    browser.run("document.querySelector('#hexapawn [name=cols]').value = 5");
    browser.click("#hexapawn [name=stuck] :last-child");
    browser.click("#hexapawn button");
    browser.until(&format!("document.querySelector({:?})", figure("e3")));

    browser.click("header a");
    browser.click("#own-games li:last-child a");
    browser.shows("You are Black");
    assert_eq!(browser.count(&figure("e3")), 0);
}
