//! The Candy Computer's page.

use super::browser::{Browser, ENTER, TAB};
use super::mishaps::HANG;
use super::server::{Client, Server};
use crate::support::{Desk, assert_says};
use serde_json::{Value, json};

fn new_machine(client: &Client, cups: u32) -> Value {
    client.post("api/candy/new", json!({"cups": cups})).1["machine"].take()
}

/// Every way that a game can go on to its end: each as a request, with the answer to it.
fn endings(client: &Client, game: Value) -> Vec<(Value, Value)> {
    let (status, report) = client.post("api/candy/play", game.clone());
    assert_eq!(status, 200, "{report}");
    if !report["winner"].is_null() {
        return vec![(game, report)];
    }
    let after = |choice: &Value| {
        let mut game = game.clone();
        game["moves"].as_array_mut().unwrap().push(choice["text"].clone());
        endings(client, game)
    };
    report["moves"].as_array().unwrap().iter().flat_map(after).collect()
}

fn games(client: &Client, machine: &Value) -> Vec<(Value, Value)> {
    let start = |seed| json!({"machine": machine, "seed": seed, "moves": []});
    (0..5).flat_map(|seed| endings(client, start(seed))).collect()
}

fn candies(report: &Value) -> usize {
    report["cups"].as_array().unwrap().iter().map(|cup| cup.as_array().unwrap().len()).sum()
}

fn open(server: &Server) -> Browser {
    let browser = Browser::new();
    browser.visit(&server.client.address);
    browser.click("a[href=candy]");
    settle(&browser);
    browser
}

fn settle(browser: &Browser) {
    browser.until("document.querySelector('#candy[aria-busy=false]')");
}

fn store(browser: &Browser, game: Value) {
    browser.value(&format!("localStorage.setItem('candy-computer', JSON.stringify({game}))"));
    browser.reload();
    settle(browser);
}

#[test]
fn a_loss_eats_the_last_candy_drawn_and_a_win_eats_none() {
    let server = Server::start(&Desk::new(), "");
    let games = games(&server.client, &new_machine(&server.client, 19));
    let (lost, won): (Vec<_>, Vec<_>) =
        games.iter().map(|(_, report)| report).partition(|report| report["winner"] == "white");
    let last_draw = |report: &Value| report["draws"].as_array().unwrap().last().unwrap().clone();
    assert!(!won.is_empty() && lost.iter().any(|report| last_draw(report)["mirrored"] == true));
    for report in lost {
        let draw = last_draw(report);
        assert_eq!(report["eaten"], json!([{"cup": draw["cup"], "candy": draw["candy"]}]));
        assert_eq!((candies(report), &report["losses"]), (46, &json!(1)));
    }
    assert!(won.iter().all(|report| candies(report) == 47 && report["wins"] == 1));
}

#[test]
fn an_empty_cup_resigns_and_costs_the_candy_before() {
    let server = Server::start(&Desk::new(), "");
    let machine = new_machine(&server.client, 19);
    let machine = machine.as_str().unwrap().replace(".PP b3xa2 b3-b2 c3-c2", ".PP b3xa2");
    let machine = machine.replace("B/p.p/P../..P c3-c2", "B/p.p/P../..P empty");
    let game = json!({"machine": machine, "seed": 0, "moves": ["a1-a2", "b1xa2"]});
    let (_, report) = server.client.post("api/candy/play", game);
    assert_eq!(report["winner"], "white", "{report}");
    assert!(report["draws"][1]["candy"].is_null());
    assert_eq!(report["eaten"], json!([{"cup": 0, "candy": "b3xa2"}]));
}

#[test]
fn a_bad_request_is_refused_with_its_reason() {
    let server = Server::start(&Desk::new(), "");
    let (client, machine) = (&server.client, new_machine(&server.client, 30));
    let play = |moves: Value| json!({"machine": machine, "seed": 1, "moves": moves});
    let train = |opponent, games| json!({"machine": machine, "seed": 1, "opponent": opponent, "games": games});
    let mut too_long = endings(client, play(json!([]))).remove(0).0;
    too_long["moves"].as_array_mut().unwrap().push(json!("a1-a2"));
    for (action, body, status, reason) in [
        ("new", json!({"cups": 31}), 400, "30, 37 or 19"),
        ("new", json!({}), 422, "cups"),
        ("play", play(json!(["a1-a2"])), 400, "not open to White"),
        ("play", play(json!(["z9-z10"])), 400, "not open to White"),
        ("play", play(json!(["forward"])), 400, "not a move"),
        ("play", too_long, 400, "the game was over"),
        ("play", json!({"machine": "cups", "seed": 1, "moves": []}), 400, "line 1"),
        ("train", train("kind", 1), 400, "sharp or random"),
        ("train", train("sharp", 51), 400, "at most 50"),
        ("train", json!({"machine": "#".repeat(66_000)}), 413, "limit"),
    ] {
        let (actual, reply) = client.post(&format!("api/candy/{action}"), body);
        assert_eq!(actual, status, "{reply}");
        assert_says(reply["error"].as_str().unwrap(), reason);
    }
    for (method, body, status) in [("POST", "{", 400), ("GET", "", 405)] {
        let (actual, reply) = client.send(method, "api/candy/play", body);
        assert_eq!((actual, reply["error"].is_string()), (status, true), "{reply}");
    }
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_game_won_by_clicks_costs_one_candy_and_outlasts_reloads() {
    let server = Server::start(&Desk::new(), "");
    let games = games(&server.client, &new_machine(&server.client, 30));
    let (mut game, report) = games.into_iter().find(|(_, end)| end["winner"] == "white").unwrap();
    let moves = std::mem::replace(&mut game["moves"], json!([]));
    let browser = open(&server);
    store(&browser, game);
    assert_eq!((browser.count(".cup"), browser.count(".movable")), (30, 2));
    for (turn, mv) in moves.as_array().unwrap().iter().enumerate() {
        if turn == 1 {
            browser.reload();
            settle(&browser);
        }
        let mv = mv.as_str().unwrap();
        browser.click(&format!("#{}.movable", &mv[..2]));
        browser.click(&format!("#{}.target", &mv[3..]));
        settle(&browser);
    }
    browser.shows("You win!");
    let eaten = &report["eaten"][0];
    let (cup, candy) = (eaten["cup"].as_u64().unwrap() + 1, &eaten["candy"]);
    assert_eq!(browser.count(&format!(".cup:nth-child({cup}) span.eaten[data-candy={candy}]")), 1);

    browser.click("#next");
    browser.shows("Pick a marked circle");
    browser.reload();
    browser.shows("Machine 0, circles 1");
    assert_eq!(browser.count("#cups span.gone"), 1);
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn training_can_be_stopped_and_ends_unbeatable() {
    let server = Server::start(&Desk::new(), "");
    let browser = open(&server);
    browser.click("#train");
    browser.shows("Stop");
    browser.click("#train");
    settle(&browser);
    browser.shows("The best play beats it");

    browser.click("#layout option[value='19']");
    browser.confirm(true);
    browser.shows("Machine 0, circles 0");
    settle(&browser);
    assert_eq!((browser.count(".cup"), browser.count(".gone")), (19, 0));
    browser.click("#train");
    browser.shows("Unbeatable since game");
    assert_eq!(
        browser.value(
            "document.querySelector('#curve :last-child').style.getPropertyValue('--share')"
        ),
        "100%"
    );
    assert!(browser.count("#cups span.gone") >= 10 && browser.count("#curve li") >= 2);
    let machine = browser.value("JSON.parse(localStorage.getItem('candy-computer')).machine");
    assert!(games(&server.client, &machine).iter().all(|(_, end)| end["winner"] == "machine"));
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_damaged_machine_is_replaced_and_the_keyboard_plays() {
    let server = Server::start(&Desk::new(), "");
    let browser = open(&server);
    store(&browser, json!({"machine": "cups", "seed": 1, "moves": []}));
    browser.shows("This is a new machine");
    browser.value("document.querySelector('#b1').focus()");
    browser.press([ENTER]);
    browser.value("document.querySelector('#a2').focus()");
    browser.press([TAB, ENTER]);
    browser.shows("Cup 1 gives");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn no_click_no_failure_and_no_other_tab_costs_the_machine_its_training() {
    let server = Server::start(&Desk::new(), "");
    let browser = open(&server);
    for (square, words) in [("#a1", "never open on the left"), ("#b3", "Pick one of your circles")]
    {
        browser.click(square);
        browser.complains(words);
        settle(&browser);
    }
    let [first, second] = browser.two_tabs();
    browser.switch_to(&second);
    browser.visit(&format!("{}candy", server.client.address));
    settle(&browser);
    browser.switch_to(&first);
    let training = json!({"machine": new_machine(&server.client, 30), "seed": 1, "opponent": "sharp", "games": 7});
    let machine = server.client.post("api/candy/train", training).1["machine"].take();
    store(&browser, json!({"machine": machine, "seed": 1, "moves": []}));
    let score = browser.value("document.getElementById('score').innerText");

    browser.switch_to(&second);
    browser.shows(score.as_str().unwrap());
    settle(&browser);
    browser.run(HANG);
    browser.click("#train");
    browser.complains("Waiting for the server");
    browser.run("fail(new Error())");
    browser.complains("can't be reached");
    for control in ["#afresh", "#layout [value='19']"] {
        settle(&browser);
        browser.click(control);
        browser.confirm(false);
    }
    browser.until("document.getElementById('layout').value == 30");
    assert_eq!(
        browser.value("JSON.parse(localStorage.getItem('candy-computer')).machine"),
        machine
    );
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn on_a_phone_the_board_and_the_story_are_both_in_view_and_the_kit_is_a_link_away() {
    let server = Server::start(&Desk::new(), "");
    let browser = open(&server);
    browser.be_a_phone();
    ["#b1", "#b2"].iter().for_each(|square| browser.click(square));
    settle(&browser);
    let edge = |id: &str, side: &str| {
        format!("document.getElementById('{id}').getBoundingClientRect().{side}")
    };
    browser.until(&format!(
        "{} >= 0 && {} <= innerHeight + 1",
        edge("squares", "top"),
        edge("commentary", "bottom")
    ));
    browser.click("#rules a");
    browser.shows("cut out the 30 cards");
    assert_eq!(
        browser.value("getComputedStyle(document.querySelector('.page + .page')).breakBefore"),
        "page"
    );
}
