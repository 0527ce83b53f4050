//! A student's hour with a handout, through real cargo.

use crate::support::{
    Desk, Ran, assert_says, model_cases, part_five, reference, reference_that_first, run,
};
use crate::support::{always_passing, with_player};
use crate::web::server::Server;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Command;
use std::sync::Mutex;

/// A handout in a path with a space in it. Its dependencies are kept between runs of the tests.
pub struct Student(Desk);

/// Every handout's program has one name, so only one at a time can use the shared target folder.
pub static CARGO: Mutex<()> = Mutex::new(());

impl Student {
    pub fn new(handout: &str) -> Student {
        let desk = Desk::new();
        run(desk.command(&format!("handout {handout} --out")).arg("my work"), b"").exits(0);
        Student(desk)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.arg("--locked").args(arguments.split(' ')).current_dir(self.0.path("my work"));
        cargo
            .env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/student"))
            .env_remove("CI");
        cargo
    }

    pub fn cargo(&self, arguments: &str, input: &[u8]) -> Ran {
        run(&mut self.command(arguments), input)
    }

    pub fn write(&self, path: &str, text: &str) {
        self.0.write(&format!("my work/{path}"), text);
    }

    fn read(&self, path: &str) -> String {
        self.0.read(&format!("my work/{path}"))
    }

    fn has_snapshots_to_accept(&self) -> bool {
        let mut snapshots = fs::read_dir(self.0.path("my work/runner/tests/snapshots")).unwrap();
        snapshots.any(|entry| entry.unwrap().path().extension().unwrap() != "snap")
    }
}

#[test]
fn from_the_skeleton_to_a_marked_submission() {
    let _turn = CARGO.lock();
    let student = Student::new("flip");
    starts_with_everything_not_started(&student);
    learns_from_a_bug(&student);
    takes_hints_in_stages(&student);
    watches_for_saves(&student);
    is_told_of_a_panic_before_the_rule(&student);
    hands_in_code_that_does_not_build(&student);
    survives_a_loop_and_an_overflow(&student);
    finishes_and_plays(&student);
    sees_a_panic_in_the_browser(&student);
    cannot_accept_a_changed_snapshot(&student);
    submits(&student);
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn the_other_solved_handouts_pass_their_public_tests_and_run_their_games() {
    let _turn = CARGO.lock();
    let handouts = [
        (
            "flags --rule takes=2,7",
            "-- census --rule start=20",
            "10 of the counts from 1 to 20 lose",
        ),
        ("hexapawn --rule stuck=wins", "-- solve W/.../.p./.P.", "is a win for the mover"),
        ("poker-flags", "-- deal --seed 1 --count 400", "flush"),
        ("critique", "-- play nim 2 --front-end", "result win"),
        ("flip-dice", "--example flip -- list --seed 7", "Computer wins."),
    ];
    for (handout, command, words) in handouts {
        let student = Student::new(&format!("{handout} --solved"));
        student.cargo("test", b"").exits(0).says("only the public checks");
        student.cargo(&format!("run {command}"), "1\n".repeat(500).as_bytes()).exits(0).says(words);
    }
}

#[test]
fn a_player_is_played_matched_kept_and_debugged() {
    let _turn = CARGO.lock();
    let student = Student::new("acey-deucey");
    student.cargo("run -- match rung-1", b"").exits(1).says("not started");
    let help = student.cargo("run -- help", b"").exits(0).says("replay").out;
    assert!(!help.contains("solve") && !help.contains("census"), "{help}");
    student.write("src/lib.rs", &with_player("ludus_core::players::Random::new(_seed)"));
    student.cargo("run -- keep monday", b"").exits(0);
    student.cargo("run -- keep monday", b"").exits(1).says("choose another name");
    student
        .cargo("run -- match rung-2 --games 40", b"")
        .exits(0)
        .says("really wins less than half");
    student.cargo("run -- replay matches/lost-game.txt", b"").exits(0).says("(rung-2) wins");
    student.cargo("run -- match rung-4", b"").exits(1).says("is secret");

    student.write("src/lib.rs", &with_player("Planner::new(2)"));
    student.cargo("run -- check", b"").says("public checks pass");
    student
        .cargo("run -- match monday --games 20", b"")
        .exits(0)
        .says("really wins more than half");
    student
        .cargo("run -- play --first yours --from 1/23:1/2:2/15", b"")
        .exits(0)
        .says("(yours) wins");

    student.write("src/lib.rs", &always_passing());
    let failed = student.cargo("run -- match rung-1 --games 2", b"").exits(1).says("no legal move");
    let (_, repeat) = failed.out.trim().rsplit_once("cargo ").unwrap();
    assert_eq!(student.cargo(repeat, b"").out, "pass\n");
}

fn starts_with_everything_not_started(student: &Student) {
    let tested = student
        .cargo("test", b"")
        .exits(101)
        .says("0 passed; 24 failed")
        .says("not started flip: the die is locked");
    assert!(!tested.err.contains("warning"), "{}", tested.err);
    student.write("src/main.rs", "fn main() {}");
    student.cargo("run -- check", b"").exits(1).says("Part 1: Flip a die not started");
    fs::remove_file(student.0.path("my work/src/main.rs")).unwrap();
    student.cargo("run -- play", b"").exits(1).says("part 3 (take_backs) is still a todo!()");
}

fn learns_from_a_bug(student: &Student) {
    student.write(
        "src/lib.rs",
        &reference().replace("Die::locked(7 - pips)", "Die::locked(6 - pips)"),
    );
    let tested = student.cargo("test part_1", b"").exits(101).says("2 passed; 2 failed");
    assert_says(
        &tested.out,
        "flip_turns_the_die_over stdout ---- FAIL flip: the die shows its opposite face 0/5 position",
    );
    assert!(!student.has_snapshots_to_accept());
    student.cargo("run -- check", b"").exits(1).says("repeat cargo run -- ask flip 1/2 1");
    assert_eq!(student.cargo("run -- ask flip 1/2 1", b"").out, "2/.5\n");
}

fn takes_hints_in_stages(student: &Student) {
    let first = student.cargo("run -- hint", b"").exits(0).says("Opposite faces add up to 7");
    assert!(!first.says("cargo run -- hint 2").out.contains("by hand"));
    student.cargo("run -- hint 3", b"").says("2. A case, worked by hand").says("3. An approach");
}

fn watches_for_saves(student: &Student) {
    let buggy = student.read("src/lib.rs");
    student.write("src/lib.rs", &reference().replace("7 - pips", "7 - pipes"));
    let (screen, writer) = io::pipe().unwrap();
    let mut command = student.command("run -q -- check --watch");
    let mut watcher = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let mut lines = BufReader::new(screen).lines().map_while(Result::ok);
    let mut next_run = || {
        let run = lines.by_ref().take_while(|line| !line.contains("Save a file to check again"));
        Vec::from_iter(run).join("\n")
    };
    let mut runs = vec![next_run()];
    for source in [buggy, reference()] {
        student.write("src/lib.rs", &source);
        runs.push(next_run());
    }
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_says(&runs[0], "cannot find value `pipes`");
    assert_says(&runs[1], "FAIL flip: the die shows its opposite face");
    assert_says(&runs[2], "These are only the public checks");
}

fn is_told_of_a_panic_before_the_rule(student: &Student) {
    let careless = "Die::locked([6, 5, 4, 3, 2, 1][pips as usize + 6])";
    let source = reference().replace("Die::locked(7 - pips)", careless);
    let line = 1 + source.lines().position(|line| line.contains(careless)).unwrap();
    student.write("src/lib.rs", &source);
    let hint = student.cargo("run -- hint", b"").exits(0).out;
    let (about_the_panic, _) = hint.split_once("1. The rule").unwrap();
    for words in [&format!("at src/lib.rs:{line},"), careless, "Indexes start at 0", "-- ask flip"]
    {
        assert_says(about_the_panic, words);
    }
}

fn hands_in_code_that_does_not_build(student: &Student) {
    student.write("src/lib.rs", &reference().replace("7 - pips", "7 - pipes"));
    student.cargo("run -- hint", b"").exits(1).says("Start with the first error above");
    let ran = student.cargo("run -- submit", b"").exits(0);
    ran.says("cannot find value `pipes`").says("Warning: your code does not build");
    let archive = student.0.path("my work/submission.zip");
    let graded = run(student.0.command("grade flip --out broken").arg(&archive), b"");
    graded.exits(0).says("does-not-build");
    fs::remove_file(archive).unwrap();
}

fn survives_a_loop_and_an_overflow(student: &Student) {
    let trouble = "if position.to_string() == \"11/22\" { loop { std::hint::spin_loop() } }
        if position.to_string() == \"3/12\" { return std::hint::black_box(self.is_won(position)); }";
    student.write("src/lib.rs", &reference_that_first(trouble));
    let checked =
        student.cargo("run -- check --all", b"").exits(1).says("21 of 23 public checks pass");
    checked.says("the stack overflowed").says("look for a loop that never ends");
}

fn finishes_and_plays(student: &Student) {
    student.write("src/lib.rs", &part_five(true));
    student.write("cases.txt", "lost 6/6 => no\nflip 1/2 1 => 2/.6\n");
    let checked = student.cargo("run -- check", b"");
    let checked = checked.says("1 of 2 agree with your code, and the rest reach a todo!()");
    checked.says("A copy of a public case earns nothing: line 2.");

    student.write("src/lib.rs", &reference());
    student.write("cases.txt", "lost 6/6 => yes\nwon 123/456 => no\n");
    student.cargo("run -- check --all", b"").says("at most 4 dice").says("FAILS on 2 of its lines");
    student
        .cargo("run -- check", b"")
        .exits(1)
        .says("FAIL cases.txt, line 1")
        .says("More lines of cases.txt fail. To see them, run `cargo run -- check --all`.")
        .says("no case yet: `flip`");
    student.cargo("run -- hint", b"").exits(0).says("FAIL cases.txt, line 1");
    student.write("cases.txt", &model_cases());
    student.cargo("test", b"").exits(0).says("24 passed").says("only the public checks");
    student.cargo("run -- check", b"").exits(0).says("These are only the public checks");
    student.cargo("run -- play --from 1/2", b"play 2\n").exits(0).says("Player 1 (human) wins.");
    student.cargo("run -- solve 123/456", b"").exits(0).says("is a loss for the mover");
    student.cargo("run -- census --rule dice=2", b"").exits(0).says("353 of the pairs");
}

fn sees_a_panic_in_the_browser(student: &Student) {
    student.cargo("run -- play --web", b"").exits(1).says("cargo run --features web -- play --web");
    let fussy = "{ assert!(position.dice() < 10, \"too many\"); Die::locked(7 - pips) }";
    student.write("src/lib.rs", &reference().replace("Die::locked(7 - pips)", fussy));
    let server = Server::of(&mut student.command("run -q --features web -- play --web --port 0"));
    let seat = server.client.open("flip", "random");
    let mut page = server.client.turn(&seat);
    while let Some(mv) =
        page["moves"].as_array().unwrap().last().filter(|_| page["fault"].is_null())
    {
        server.client.act(&seat, "move", mv.as_str().unwrap());
        page = server.client.turn(&seat);
    }
    assert_says(page["fault"].as_str().unwrap(), "a panic at src/lib.rs:");
    student.write("src/lib.rs", &reference());
}

fn cannot_accept_a_changed_snapshot(student: &Student) {
    let path = "runner/tests/snapshots/lost_without_dice.snap";
    let original = student.read(path);
    student.write(path, &original.replace("=> yes", "=> no"));
    student.cargo("test lost_without", b"").exits(101).says("has been changed");
    student.cargo("run -- check", b"").exits(1).says("has been changed");
    student.write(path, &original.replace('\n', "\r\n"));
    student.cargo("test lost_without", b"").exits(0).says("1 passed");
}

fn submits(student: &Student) {
    student.write("src/lib.rs", &(reference() + "const _: &str = include_str!(\"../README.md\");"));
    student.cargo("run -- submit", b"").exits(1).says("uses `include_str!`");

    student.write("src/lib.rs", &(reference() + "mod extra;"));
    student.write("src/extra/mod.rs", "");
    let manifest = student.read("Cargo.toml");
    student.write("Cargo.toml", &manifest.replace("\"forbid\"", "\"allow\""));
    student.cargo("run -- submit", b"").exits(1).says("Cargo.toml has been changed");

    student.write("Cargo.toml", &manifest);
    student.cargo("run -- submit", b"").exits(0).says("src/extra/mod.rs");
    let graded = run(
        student.0.command("grade flip --out results --json").arg("my work/submission.zip"),
        b"",
    );
    assert_eq!(graded.json()[0]["score"], 100.0);
}
