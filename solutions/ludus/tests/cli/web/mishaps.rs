//! Wrong clicks, double clicks and a server that doesn't answer, in Chromium.

use super::browser::Browser;
use super::clicks::figure;
use super::server::{Client, Server};
use crate::support::Desk;
use serde_json::json;

/// Has the page's next request hang, until `fail()` is called.
pub const HANG: &str = "const real = fetch; window.fetch = () => (window.fetch = real, new Promise((_, no) => window.fail = no))";

fn settle(browser: &Browser) {
    browser.until(
        "!document.querySelector('[aria-busy=true]') && !document.getElementById('hint').disabled",
    );
}

/// Opens a game, makes some moves in it, and shows it. It returns the seat.
fn sit(browser: &Browser, client: &Client, game: &str, moves: &[&str]) -> String {
    let seat = client.open(game, "random");
    for mv in moves {
        client.turn(&seat);
        assert_eq!(client.act(&seat, "move", mv).0, 200, "{}", client.turn(&seat)["drawing"]);
    }
    client.turn(&seat);
    browser.visit("about:blank");
    browser.visit(&format!("{}play#{}", client.address, seat.rsplit('/').next().unwrap()));
    browser.shows("Your turn");
    seat
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn the_board_calls_the_players_as_the_rest_of_the_page_does() {
    let (server, browser) = (Server::start(&Desk::new(), "--seed 5"), Browser::new());
    sit(&browser, &server.client, "flip", &[]);
    let captions = "[...document.querySelectorAll('#board .caption')].map((it) => it.textContent)";
    assert_eq!(browser.value(captions), json!(["Computer (easy)", "Middle", "You"]));
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn an_illegal_click_is_told_what_typing_the_move_is_and_nothing_shifts() {
    let (server, browser) = (Server::start(&Desk::new(), "--seed 5"), Browser::new());
    browser.resize(400, 600);
    let games: [(&str, &[&str], &[&str], &str); 6] = [
        ("hexapawn", &[], &["a1", "a3"], "a1xa3"),
        ("hexapawn", &[], &["b2"], "b2xb3"),
        ("tic-tac-toe", &["b2"], &["b2"], "b2"),
        ("flags", &[], &["flag 1"], "take 21"),
        ("flip", &["flip 2"], &["Player 1: locked 5"], "flip 5"),
        ("acey-deucey", &[], &["X waiting", "point 20"], "enter on 20"),
    ];
    for (game, moves, clicks, typed) in games {
        let seat = sit(&browser, &server.client, game, moves);
        let top = "document.getElementById('board').getBoundingClientRect().top + scrollY";
        let before = browser.value(top);
        clicks.iter().for_each(|name| browser.click(&figure(name)));
        let reason =
            server.client.act(&seat, "move", typed).1["error"].as_str().unwrap().replace('`', "");
        browser.complains(&reason[1..]);
        assert_eq!(browser.value(top), before);
        browser.run("scrollTo(0, 10000)");
        browser.until(
            "scrollY > 0 && document.getElementById('problem').getBoundingClientRect().top >= 0",
        );
    }
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_double_click_acts_once_and_resigning_is_confirmed() {
    let (server, browser) = (Server::start(&Desk::new(), "--seed 1"), Browser::new());
    let client = &server.client;
    let seat = sit(&browser, client, "flags", &["take 1", "take 1", "take 1"]);
    browser.double_click("#undo");
    browser.click("#resign");
    browser.confirm(false);
    settle(&browser);
    assert_eq!(client.turn(&seat)["turns"].as_array().unwrap().len(), 4);
    browser.click("#resign");
    browser.confirm(true);
    browser.shows("You resign. Computer (easy) wins.");

    let (_, reply) = client.post(
        "api/games",
        json!({"game": "flags", "opponent": "random", "seat": 0, "rules": ["start=2"]}),
    );
    browser.visit(&format!("{}play#{}", client.address, reply["key"].as_str().unwrap()));
    browser.shows("Flags left: 2");
    browser.double_click(&figure("flag 2"));
    browser.shows("You win.");
    assert_eq!(browser.count("#problem:not([hidden])"), 0);
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_hint_keeps_the_picked_dice_and_each_button_makes_its_own_move() {
    let (server, browser) = (Server::start(&Desk::new(), "--seed 5"), Browser::new());
    let seat = sit(&browser, &server.client, "flip", &[]);
    let client = &server.client;
    while !client.turn(&seat)["moves"][1].as_str().is_some_and(|it| it.starts_with("take")) {
        let page = client.turn(&seat);
        client.act(
            &seat,
            if page["result"].is_null() { "move" } else { "again" },
            page["moves"][0].as_str().unwrap_or(""),
        );
    }
    browser.reload();
    browser.click("#board [aria-pressed=false]");
    let button = "document.querySelector('#choices button:last-child').innerText";
    let picked = browser.value(button);
    assert_ne!(picked, "take none");
    browser.click("#hint");
    browser.shows("Try ");
    assert_eq!((browser.value(button), browser.count("[aria-pressed=true]")), (picked, 1));
    let hint = client.get(&seat).1["hint"]["move"].take();
    settle(&browser);
    browser.click("#choices button");
    browser.until("!document.getElementById('advice').innerText");
    assert_eq!(client.get(&seat).1["turns"].as_array().unwrap().last().unwrap()[2], hint);
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_request_that_hangs_is_reported_and_the_game_goes_on() {
    let (server, browser) = (Server::start(&Desk::new(), ""), Browser::new());
    sit(&browser, &server.client, "tic-tac-toe", &[]);
    browser.run(HANG);
    browser.click(&figure("b2"));
    browser.complains("Waiting for the server");
    browser.run("fail(new Error())");
    browser.complains("can't be reached");
    browser.click(&figure("b2"));
    browser.until("document.querySelectorAll('#turns tr').length == 2 && document.getElementById('problem').hidden");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_hint_shows_that_it_is_coming_and_a_click_meanwhile_is_not_lost() {
    let (server, browser) = (Server::start(&Desk::new(), ""), Browser::new());
    sit(&browser, &server.client, "flags", &[]);
    browser.run("const real = fetch; window.fetch = (...all) => (window.fetch = real, new Promise((go) => window.go = go).then(() => real(...all)))");
    browser.click("#hint");
    browser.shows("Thinking about a hint");
    browser.click(&figure("flag 21"));
    browser.run("go()");
    browser.until("document.querySelectorAll('#turns tr').length == 2");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn eight_tabs_all_follow_their_games_and_a_forced_move_says_so() {
    let (server, browser) = (Server::start(&Desk::new(), ""), Browser::new());
    let (client, mut tabs) = (&server.client, Vec::new());
    for _ in 0..8 {
        let [own, next] = browser.two_tabs();
        tabs.push((own, sit(&browser, client, "flags", &[])));
        browser.switch_to(&next);
    }
    // The first tab has given up its connection, and asks now and then.
    browser.switch_to(&tabs[0].0);
    browser
        .until("performance.getEntriesByType('resource').some((it) => it.name.endsWith('?peek'))");
    client.act(&tabs[0].1, "resign", "");
    browser.shows("You resign.");

    let request = json!({"game": "flags", "opponent": "random", "seat": 0, "rules": ["start=2"]});
    browser.visit(&format!(
        "{}play#{}",
        client.address,
        client.post("api/games", request).1["key"].as_str().unwrap()
    ));
    browser.shows("You have only one move: take 1.");
}
