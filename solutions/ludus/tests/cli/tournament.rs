//! `tournament`.

use crate::support::{
    Desk, all_text, always_passing, assert_says, ludus, player_that_first, run, with_player,
};
use crate::web::browser::Browser;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::{Command, Stdio};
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
    let standings =
        desk.ludus("tournament acey-deucey class --out out --games 14 --seed 0 --json").json();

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
    let records = |options: &str| {
        let standings = desk.ludus(&command(options)).json();
        ["ada", "bo", "rung-1", "rung-4"].map(|name| row(&standings, name)["interval"].clone())
    };
    let whole = records("class --out whole --seed 0 --jobs 1");
    assert_ne!(whole, records("class --out whole"));

    let first = desk.ludus(&command("class --out shared --seed 0 --shard 1/2")).json();
    assert!(first["unplayed"] != 0 && !desk.path("shared/tournament.html").exists());
    assert_eq!(whole, records("class --out shared --seed 0 --shard 2/2"));

    let mut killed = desk
        .command(&command("whole/entries --out killed --seed 0"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let log = desk.path("killed/played");
    while !(log.exists() && all_text(&log).contains("moves"))
        && killed.try_wait().unwrap().is_none()
    {
        thread::sleep(Duration::from_millis(5));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    desk.write("killed/played/cut-short.jsonl", "{\"format\":1,\"key\":\"a");
    let resumed = desk
        .ludus("tournament acey-deucey --games 40 whole/entries --out killed --seed 0")
        .exits(0);
    assert!(!resumed.says("of the 120 games").out.contains("Played 120"));
    assert_eq!(whole, records("whole/entries --out killed --seed 0"));
}

#[test]
fn nicknames_and_dice_are_a_folders_own_and_new_work_gets_new_dice() {
    let desk = two_players();
    desk.write("course.toml", "roster = 'roster.csv'");
    desk.write("roster.csv", "id,name\nada,Ada Sample\nbo,\ncy,\ndi,\n");
    let hold = |out: &str| {
        desk.ludus(&format!("tournament acey-deucey class --games 10 --json --out {out}")).json()
    };
    let nicknames = |standings: &Value| {
        let absent = [0, 1].map(|at| standings["absent"][at]["nickname"].clone());
        (["Ada Sample", "bo"].map(|name| row(standings, name)["nickname"].clone()), absent)
    };
    let games = |out: &str| -> BTreeSet<String> {
        let log = all_text(&desk.path(&format!("{out}/played")));
        let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter_map(|line| line["games"][0]["moves"].as_str().map(String::from)).collect()
    };
    let first = nicknames(&hold("one"));
    assert_ne!(first, nicknames(&hold("other")));
    assert!(games("one").is_disjoint(&games("other")));
    assert!(!desk.read("one/tournament.html").contains("Ada Sample"));

    // A folder from before there were settings has only its table and its notes.
    std::fs::remove_dir_all(desk.path("other/staff")).unwrap();
    let table = desk.read("other/ranking.csv");
    let kept = nicknames(&hold("other"));
    assert!(
        kept.0.iter().chain(&kept.1).all(|nickname| table.contains(nickname.as_str().unwrap()))
    );

    // With the same dice, this player would play the very same games again.
    let before = games("one").len();
    desk.write("class/ada/lib.rs", with_player("Planner::new(1) /* again */"));
    assert_eq!(first, nicknames(&hold("one")));
    assert_eq!(games("one").len(), before + 5);
}

#[test]
fn a_pause_forfeits_no_game() {
    let desk = Desk::new();
    // This player is nearly always being waited for, so the pause comes during one of its turns.
    let nap = "std::thread::sleep(std::time::Duration::from_millis(5))";
    desk.write("class/ada/lib.rs", player_that_first(nap));
    let mut command =
        desk.command("tournament acey-deucey class --out out --games 8 --jobs 2 --json");
    let referee = command.stdout(Stdio::piped()).spawn().unwrap();
    let signal = |name: &str| {
        run(Command::new("kill").args([name, &referee.id().to_string()]), b"").exits(0)
    };
    let log = desk.path("out/played");
    let has_begun = || log.exists() && all_text(&log).contains("absence");
    assert!((0..20_000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        has_begun()
    }));
    thread::sleep(Duration::from_millis(50));
    signal("-STOP");
    thread::sleep(Duration::from_millis(4_500));
    signal("-CONT");
    let standings: Value =
        serde_json::from_slice(&referee.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(row(&standings, "ada")["forfeits"], 0);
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
    desk.ludus("tournament acey-deucey class --out out --games 10 --names").exits(0);
    desk.ludus("tournament acey-deucey class --out out --games 10").says("Played 0 of");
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
    let place = browser.value("board.innerHTML + move.innerText");
    browser.reload();
    assert_eq!(browser.value("board.innerHTML + move.innerText"), place);

    desk.ludus("tournament acey-deucey class --out out --games 10 --nicknames").says("Played 0 of");
    let page = desk.read("out/tournament.html");
    assert!(["Sample", "injected", "\"ada\"", "\"bo\""].iter().all(|name| !page.contains(name)));
    let note = desk.read("out/feedback/bo.txt");
    browser.reload();
    browser
        .shows(note.lines().find_map(|line| line.trim().strip_prefix("nickname")).unwrap().trim());
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs `chromedriver` on PATH")]
fn in_a_large_class_each_loser_can_open_a_loss_and_the_ranking_prints_whole() {
    let desk = Desk::new();
    desk.write("class/cheat/lib.rs", always_passing());
    (0..13)
        .for_each(|at| desk.write(&format!("class/s{at}/lib.rs"), with_player("Planner::new(1)")));
    desk.ludus("tournament acey-deucey class --out out --games 4 --names").exits(0);
    let browser = Browser::new();
    browser.visit(&format!("file://{}", desk.path("out/tournament.html").display()));
    let rows = "[...document.querySelectorAll('#ranking tr')]";
    assert_eq!(browser.value(&format!("{rows}.every((row) => (row.cells[7].innerText !== '0') === Boolean(row.cells[9].innerText))")), true);
    browser.run(&format!("{rows}.find((row) => row.cells[1].innerText === 'cheat').cells[9].lastChild.firstChild.click()"));
    browser.shows("beats cheat by forfeit");
    browser.until(
        "/Then [XO] \\(cheat\\) tried an illegal move. pass is not allowed/.test(move.innerText)",
    );

    browser.be_a_printer();
    browser.fits_across();
    assert_eq!(browser.value("ranking.getBoundingClientRect().bottom <= document.querySelector('.ranking').getBoundingClientRect().bottom + 1"), true);
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn the_demo_holds_one() {
    ludus("demo --tournament")
        .exits(0)
        .says("Eli Sample")
        .says("Did not play: Gus Sample: does not build");
}
