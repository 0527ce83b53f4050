//! `tournament`.

use crate::support::{
    Desk, all_text, always_passing, assert_says, ludus, player_that_first, with_player,
};
use crate::web::browser::Browser;
use serde_json::Value;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

const MARKUP: &str = "</script><img src=x onerror=injected=1>";

fn row<'a>(standings: &'a Value, name: &str) -> &'a Value {
    let ranking = standings["ranking"].as_array().unwrap();
    ranking
        .iter()
        .find(|it| it["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {standings}"))
}

fn two_players() -> Desk {
    let desk = Desk::new();
    desk.write("class/ada/lib.rs", with_player("Planner::new(1)"));
    desk.write("class/bo/lib.rs", with_player("ludus_core::players::Random::new(_seed)"));
    desk
}

#[test]
fn a_fault_forfeits_one_game_and_stops_nobody() {
    let desk = Desk::new();
    let class = [
        ("cheat", always_passing()),
        ("panicky", player_that_first("assert!(_seed < 9900, \"my own words\")")),
        ("slow", player_that_first("while _seed > 0 { std::hint::spin_loop() }")),
        ("spy", player_that_first("assert!(std::fs::read_dir(\"/home\").is_err())")),
        ("broken", with_player("Planner::new()")),
        ("unwritten", with_player("todo!(\"part 4\") as Planner")),
    ];
    class.iter().for_each(|(name, source)| desk.write(&format!("class/{name}/lib.rs"), source));
    let standings = desk.ludus("tournament acey-deucey class --out out --games 14 --json").json();

    let forfeits = |name| row(&standings, name)["forfeits"].as_u64().unwrap();
    assert!(forfeits("cheat") >= 12 && forfeits("slow") >= 12, "{standings}");
    assert!((1..10).contains(&forfeits("panicky")) && row(&standings, "panicky")["wins"] != 0);
    assert_eq!((forfeits("spy"), &row(&standings, "rung-4")["rating"]), (0, &1000.into()));
    let absent = [0, 1].map(|at| standings["absent"][at]["reason"].clone());
    assert_eq!(absent, ["does not build", "the player is not started"]);

    for (name, words) in [
        ("cheat", "repeat cargo run -- ask turn"),
        ("panicky", "my own words"),
        ("slow", "100 ms of CPU time ran out"),
        ("broken", "error[E0061]"),
    ] {
        assert_says(&desk.read(&format!("out/feedback/{name}.txt")), words);
    }
    assert!(!desk.read("out/tournament.html").contains("my own words"));
    assert_says(&desk.read("out/ranking.csv"), "does not build");
}

#[test]
fn a_seed_gives_one_ranking_through_shards_a_kill_and_a_results_folder() {
    let desk = two_players();
    let command = |options: &str| format!("tournament acey-deucey --games 40 --json {options}");
    let whole = desk.ludus(&command("class --out whole --jobs 1")).json();
    assert_ne!(whole, desk.ludus(&command("class --out whole --seed 1")).json());

    let first = desk.ludus(&command("class --out shared --shard 1/2")).json();
    assert!(first["unplayed"] != 0 && !desk.path("shared/tournament.html").exists());
    assert_eq!(whole, desk.ludus(&command("class --out shared --shard 2/2")).json());

    let mut killed =
        desk.command(&command("whole/entries --out killed")).stdout(Stdio::null()).spawn().unwrap();
    let log = desk.path("killed/played");
    while !(log.exists() && all_text(&log).contains("moves"))
        && killed.try_wait().unwrap().is_none()
    {
        thread::sleep(Duration::from_millis(5));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    desk.write("killed/played/cut-short.jsonl", "{\"format\":1,\"key\":\"a");
    let resumed =
        desk.ludus("tournament acey-deucey --games 40 whole/entries --out killed").exits(0);
    assert!(!resumed.says("of the 120 games").out.contains("Played 120"));
    assert_eq!(desk.read("killed/ranking.csv"), desk.read("shared/ranking.csv"));
}

#[test]
fn it_refuses_what_it_cannot_use() {
    let desk = two_players();
    desk.ludus("tournament flip class --out out").exits(2).says("students write no player in flip");
    desk.write("mine/notes.txt", "");
    desk.ludus("tournament acey-deucey class --out mine").exits(1).says("holds no tournament");
    desk.write("broken/ada/lib.rs", with_player("Planner::new()"));
    desk.ludus("tournament acey-deucey broken --out out").exits(1).says("for ada, does not build");
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn the_page_opens_from_disk_steps_through_a_game_and_can_hide_names() {
    let desk = two_players();
    desk.write("course.toml", "roster = \"roster.csv\"");
    desk.write("roster.csv", format!("id,name\nada,{MARKUP}\nbo,Bo Sample\ncy,Cy Sample\n"));
    desk.ludus("tournament acey-deucey class --out out --games 10").exits(0);
    let browser = Browser::new();
    browser.visit(&format!("file://{}", desk.path("out/tournament.html").display()));
    browser.shows(MARKUP);
    browser.shows("Cy Sample: nothing was handed in");
    assert_eq!((browser.count("#ranking tr"), browser.count("img")), (6, 0));

    browser.click("#grid button");
    let opening = browser.value("board.innerHTML");
    (0..2).for_each(|_| browser.click("#next"));
    browser.shows("enter on");
    assert_ne!(browser.value("board.innerHTML"), opening);
    browser.click("#last");
    browser.shows(" wins.");

    desk.ludus("tournament acey-deucey class --out out --games 10 --nicknames").says("Played 0 of");
    let page = desk.read("out/tournament.html");
    assert!(["Sample", "injected", "\"ada\"", "\"bo\""].iter().all(|name| !page.contains(name)));
    let note = desk.read("out/feedback/bo.txt");
    browser.reload();
    browser
        .shows(note.lines().find_map(|line| line.trim().strip_prefix("nickname")).unwrap().trim());
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn the_demo_holds_one() {
    ludus("demo --tournament")
        .exits(0)
        .says("Eli Sample")
        .says("Did not play: Gus Sample: does not build");
}
