//! A course with assignments of its own. Its first build is slow, so each test does much in one.

use crate::manual::{contents, root};
use crate::support::{Desk, all_text, assert_says, ludus, run};
use crate::web::server::Server;
use pulldown_cmark::{CodeBlockKind, Tag};
use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

#[test]
fn new_and_adopt_overwrite_nothing() {
    ludus("adopt flip").exits(1).says("run this in a course");
    let desk = Desk::new();
    desk.write("course.toml", "");
    desk.ludus("new flip").exits(1).says("ludus adopt flip");
    desk.write("Cargo.toml", "[package]");
    desk.ludus("new mine").exits(1).says("is for some other project");
    fs::remove_file(desk.path("Cargo.toml")).unwrap();
    desk.ludus("adopt flip --as mine").exits(0);
    desk.write("assignments/mine/staff/src/lib.rs", "edited");
    desk.ludus("new mine").exits(1).says("exists already");
    desk.ludus("adopt flags --as mine").exits(1).says("exists already");
    assert_eq!(desk.read("assignments/mine/staff/src/lib.rs"), "edited");
}

#[test]
fn a_stored_course_and_the_manuals_example_pass() {
    let desk = stored_course();
    desk.ludus("verify kept").exits(0).says("once for each version of Ludus");
    desk.ludus("handout flags-copy --solved --out solved").exits(0);
    assert_eq!(desk.ludus("grade flags-copy solved --out copy --json").json()[0]["score"], 100.0);
    the_manuals_game_passes(&desk);
    the_manuals_trait_passes(&desk);
    a_skeleton_builds_or_is_not_handed_out(&desk);
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn an_instructor_hands_out_and_grades_assignments_of_their_own() {
    let desk = stored_course();
    the_scaffold_works_with_every_command(&desk);
    every_ordinary_type_can_be_asked(&desk);
    a_mistake_in_one_assignment_holds_up_no_other(&desk);
    a_second_game_has_a_tournament(&desk);
    an_adopted_assignment_follows_its_edits(&desk);
}

/// A course that earlier releases wrote. As for a colleague who has cloned it, Ludus has not been unpacked there.
fn stored_course() -> Desk {
    let desk = Desk::new();
    let stored = root().join("solutions/ludus/tests/fixtures/own-1/.");
    run(Command::new("cp").arg("-R").arg(stored).arg(desk.path("")), b"").exits(0);
    // `cargo install --git` would parse any file that is named Cargo.toml.
    let files = WalkDir::new(desk.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.ends_with("manifest.toml")).collect::<Vec<_>>() {
        fs::rename(&path, path.with_file_name("Cargo.toml")).unwrap();
    }
    // Other people's crates have been built for these tests already, so the course finds them there.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    fs::remove_file(target.join("built-with")).ok();
    fs::create_dir(desk.path(".ludus")).unwrap();
    std::os::unix::fs::symlink(target, desk.path(".ludus/target")).unwrap();
    // Its copy of Ludus does too little here to repay being optimised.
    desk.write(".cargo/config.toml", "build.rustc-wrapper = '.cargo/wrapper'");
    desk.write(
        ".cargo/wrapper",
        "#!/bin/sh\ncase $CARGO_MANIFEST_DIR in\n\
         */source/framework/core | */source/framework/protocol) exec \"$@\" ;;\n\
         */.ludus/source/*) exec \"$@\" -Copt-level=0 ;;\n*) exec \"$@\" ;;\nesac\n",
    );
    fs::set_permissions(desk.path(".cargo/wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
    desk
}

fn the_scaffold_works_with_every_command(desk: &Desk) {
    desk.ludus("new two-heaps --game").exits(0);
    desk.ludus("verify two-heaps").exits(0).says("once for each version of Ludus");
    assert_eq!(desk.ludus("ask two-heaps halve 9").exits(0).err, "", "nothing is built again");
    desk.ludus("variants two-heaps").exits(0).says("v1");
    run(&mut desk.command("play two-heaps"), b"15\nquit\n").exits(0).says("First (human): 15");
    assert_says(&Server::start(desk, "").client.get("api/games").1.to_string(), "two-heaps");

    desk.ludus("handout two-heaps --out class/ada --solved").exits(0);
    desk.ludus("handout two-heaps --out class/bo").exits(0);
    assert!(!all_text(&desk.path("class/bo")).contains("left.dedup()"));
    let cargo = |folder: &str, arguments: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments.split(' ')).env("CARGO_TARGET_DIR", desk.path("student"));
        run(cargo.current_dir(desk.path(folder)), b"")
    };
    cargo("class/bo", "run --locked -- check").says("part 1 (is_over)");
    let marks = desk.ludus("grade two-heaps class --out results --json").json();
    assert_eq!([&marks[0]["score"], &marks[1]["score"]], [100.0, 0.0]);
    let pages = desk.ludus("quiz results --out quiz --json").json();
    assert_eq!([0, 1].map(|at| pages[at]["questions"].as_array().unwrap().len()), [4, 0]);
    desk.ludus("export sources results --out similarity").exits(0);

    desk.ludus("publish two-heaps --out public").exits(0);
    assert!(!all_text(&desk.path("public/assignments")).contains("left.dedup()"));
    cargo("public/assignments/two-heaps", "tree --locked").exits(0);

    // The zip is unpacked as Gradescope does, and borrows the build to save minutes.
    desk.ludus("export gradescope two-heaps --out a.zip").exits(0);
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path("a.zip")).unwrap()).unwrap();
    zip.extract(desk.path("autograder/source")).unwrap();
    std::os::unix::fs::symlink(desk.path(".ludus"), desk.path("autograder/source/.ludus")).unwrap();
    desk.write("autograder/submission/lib.rs", desk.read("class/ada/src/lib.rs"));
    desk.write(
        "autograder/submission_metadata.json",
        r#"{"created_at": "2027-03-12T17:00:00Z", "assignment": {}, "users": []}"#,
    );
    desk.write("autograder/results/stdout", "");
    desk.ludus("autograde autograder").exits(0);
    let results: Value =
        serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap();
    assert_eq!(results["score"], 60.0);
}

fn a_mistake_in_one_assignment_holds_up_no_other(desk: &Desk) {
    let path = "assignments/kept/staff/src/lib.rs";
    let right = desk.read(path);
    desk.write(path, format!("{right}\nconst WRONG: u8 = \"\";"));
    desk.ludus("verify kept").exits(1).says("--> assignments/kept/staff/src/lib.rs");
    desk.ludus("ask flip lost 1/2").exits(0);
    desk.ludus("grade two-heaps class --out results").exits(0).says("Graded 0");
    desk.write(path, right);

    let api = "assignments/two-heaps/api/src/lib.rs";
    let checks = desk.read("assignments/two-heaps/staff/src/lib.rs");
    let bugs = &checks[checks.find("const BUGS").unwrap()..checks.find("fn term").unwrap()];
    desk.write(api, format!("{}\n/*\n{bugs}*/\n", desk.read(api)));
    let leaking = desk
        .ludus("verify two-heaps")
        .exits(1)
        .says("FAIL nothing secret is in a published repository");
    leaking.says("ludus/games/src/lib.rs holds a passage of src/lib.rs");
    desk.ludus("grade two-heaps class --out results").exits(0).says("Graded 2");

    desk.write("assignments/kept/brief/after.md", "over 7 => no");
    desk.ludus("verify kept").exits(1).says("`over 7` is answered");
}

fn a_second_game_has_a_tournament(desk: &Desk) {
    let is_rust = |tag: &Tag| *tag == Tag::CodeBlock(CodeBlockKind::Fenced("rust".into()));
    let [question, player] = &contents(&root().join("docs/tournament.md"), is_rust)[..] else {
        panic!()
    };
    let edit = |path: &str, old: &str, new: &str| {
        let path = format!("assignments/two-heaps/{path}/src/lib.rs");
        desk.write(&path, desk.read(&path).replace(old, new));
    };
    edit("api", ".finish()", &format!("{question}.finish()"));
    edit("staff", "api::NEEDED_TO_PLAY)", &format!("api::NEEDED_TO_PLAY){player}"));
    desk.write(
        "class/cy/lib.rs",
        desk.read("class/ada/src/lib.rs").replace("!self.is_won(left)", "left == 1"),
    );
    let standings =
        desk.ludus("tournament two-heaps class --out games --games 30 --seed 0 --json").json();
    let rating = |name: &str| {
        let mut ranking = standings["ranking"].as_array().unwrap().iter();
        ranking.find(|it| it["name"] == name).unwrap()["rating"].as_i64().unwrap()
    };
    assert!(rating("ada") > rating("cy") && rating("ada") > rating("random"), "{standings}");
    assert_eq!(standings["absent"][0]["name"], "bo");
    assert_says(&desk.read("games/tournament.html"), "The number is 30");
}

fn the_manuals_game_passes(desk: &Desk) {
    desk.ludus("new squares --game").exits(0);
    let is_source = |tag: &Tag| matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(it)) if ["rust", "jinja"].contains(&&**it));
    let paths = "api/src/lib.rs staff/src/answer.rs staff/src/another_answer.rs staff/src/lib.rs \
        staff/handout/README.md.j2 staff/src/slips.rs api/src/take.rs";
    for (path, text) in paths.split(' ').zip(contents(&root().join("docs/notation.md"), is_source))
    {
        desk.write(&format!("assignments/squares/{path}"), text);
    }
    let api = "assignments/squares/api/src/lib.rs";
    desk.write(api, desk.read(api) + "pub mod take;");
    let staff = "assignments/squares/staff/src/lib.rs";
    let entry = desk.read(staff).replace("(&ASSIGNMENT)", "(&ASSIGNMENT).with_slips(slips::SLIPS)");
    desk.write(staff, entry + "mod slips;");
    let is_console = |tag: &Tag| *tag == Tag::CodeBlock(CodeBlockKind::Fenced("console".into()));
    let (session, mut said) =
        (contents(&root().join("docs/notation.md"), is_console).concat(), String::new());
    let mut commands: Vec<&str> =
        session.lines().filter_map(|line| line.strip_prefix("$ ludus ")).collect();
    commands.dedup();
    assert_eq!(commands.remove(0), "new squares --game");
    for command in commands {
        said += &desk.ludus(&command.replace("../", "beside/")).exits(0).out;
    }
    ["the heap can't be emptied", "7 of 7 are named", "2 variants"]
        .iter()
        .for_each(|words| assert_says(&said, words));
}

fn the_manuals_trait_passes(desk: &Desk) {
    desk.ludus("new tally").exits(0);
    let lines = all_text(&desk.path("assignments/tally")).lines().count();
    assert!(lines <= 80, "{lines} lines");
    let page = root().join("docs/authoring.md");
    let is_source = |tag: &Tag| matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(it)) if ["rust", "jinja"].contains(&&**it));
    let [api, answer, checks, brief] = &contents(&page, is_source)[..] else { panic!() };
    let path = |inner: &str| format!("assignments/tally/{inner}");
    let staff = desk.read(&path("staff/src/lib.rs"));
    desk.write(&path("api/src/lib.rs"), api);
    desk.write(&path("staff/src/answer.rs"), answer);
    desk.write(
        &path("staff/src/lib.rs"),
        format!("{}{checks}", staff.split("fn term").next().unwrap()),
    );
    desk.write(&path("staff/handout/README.md.j2"), brief);
    desk.ludus("verify tally").exits(0).says("0 unnoticed");
    assert_says(&desk.read(&path("staff/src/planted.toml")), "new(); add(0); add(0)");
    assert_eq!(desk.ludus("ask tally new(); add(7); add(7)").exits(0).out, "1; 2\n");
    desk.ludus("handout tally --out beside/tally").exits(0);
    assert_says(
        &desk.read("beside/tally/src/lib.rs"),
        "impl<K: Hash + Eq> Tally<K> for Counts<K> {",
    );
}

fn a_skeleton_builds_or_is_not_handed_out(desk: &Desk) {
    let edit = |path: &str, old: &str, new: &str| {
        let path = format!("assignments/kept/{path}");
        desk.write(&path, desk.read(&path).replacen(old, new, 1));
    };
    let helper = "pub trait Named { fn name(&self) -> String; }\n\
        pub trait KeptRules: Named + Send + Sync { fn seen(&self) -> BTreeSet<u32>;\n\
        type Label where Self: Sized;";
    edit("api/src/lib.rs", "pub trait KeptRules: Send + Sync {", helper);
    edit("api/src/lib.rs", "use std::{", "use std::collections::BTreeSet;\nuse std::{");
    let answer = "impl kept_api::Named for Solution { fn name(&self) -> String { String::new() } }\n\
        impl kept_api::KeptRules for Solution {\n\
        fn seen(&self) -> std::collections::BTreeSet<u32> { [].into() }\n\
        type Label = char;";
    edit("staff/src/answer.rs", "impl kept_api::KeptRules for Solution {", answer);
    desk.ludus("handout kept --out beside/helped").exits(0);
    let skeleton = desk.read("beside/helped/src/lib.rs");
    assert_says(&skeleton, "impl KeptRules for Solution");
    assert_says(&skeleton, "impl Named for Solution");
    assert_says(&skeleton, "type Label = char;");

    edit(
        "staff/src/lib.rs",
        "templates: &[",
        "templates: &[(\"src/lib.rs\", \"pub struct Solution(Lost);\"), ",
    );
    for command in ["handout", "publish"] {
        let ran = desk.ludus(&format!("{command} kept --out beside/broken")).exits(1);
        ran.says("the skeleton does not build").says("cannot find type `Lost`");
        assert!(!desk.path("beside/broken").exists());
    }
}

fn every_ordinary_type_can_be_asked(desk: &Desk) {
    desk.ludus("new shapes").exits(0);
    desk.ludus("verify shapes").exits(0).says("0 unnoticed");
    let fixture = root().join("solutions/ludus/tests/fixtures/shapes");
    for (name, path) in [
        ("api", "api/src/lib.rs"),
        ("answer", "staff/src/answer.rs"),
        ("checks", "staff/src/lib.rs"),
    ] {
        desk.write(
            &format!("assignments/shapes/{path}"),
            fs::read(fixture.join(format!("{name}.rs"))).unwrap(),
        );
    }
    let said = desk.ludus("verify shapes").exits(1).says("1 of the claims").says("3 harmless");
    said.says("could be  (count >= 1000)");
    for (question, answer) in [
        ("leaves(&Tree::Pair(Box::new(Leaf(3)), Leaf(1)))", "{1, 3}"),
        (r#"group(["b", "a#", "c"], 1)"#, r#"Ok({1: {"b", "c"}})"#),
        (r#"group(["b"], 0)"#, "Err(TooShort { least: 1 })"),
        ("middle(Point { y: 1, x: 0.5 }, (1.5, 2))", "Point { x: 1.0, y: 1.5 }"),
    ] {
        assert_eq!(desk.ludus(&format!("ask shapes {question}")).exits(0).out.trim(), answer);
    }
}

fn an_adopted_assignment_follows_its_edits(desk: &Desk) {
    desk.ludus("adopt poker-flags").exits(0);
    let path = "assignments/poker-flags/staff/handout/README.md.j2";
    desk.write(path, desk.read(path).replace("# Poker flags", "# Our flags"));
    desk.ludus("handout poker-flags --solved --out solved").exits(0);
    assert!(desk.read("solved/README.md").starts_with("# Our flags"));
    assert_eq!(desk.ludus("grade poker-flags solved --out poker --json").json()[0]["score"], 100.0);
}
