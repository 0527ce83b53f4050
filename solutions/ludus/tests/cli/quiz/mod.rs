//! `quiz`.

mod keys;
mod rules;
mod scores;

use crate::support::{Desk, assert_says, part_five, reference, run, sheets_printed};
use ludus_grader::Entry;
use ludus_grader::internal::Edition;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;

const MARKUP: &str = "<img src=x onerror=injected=1>";

/// Those whose code is enough for a whole page. `loops` is in several modules, and `teammate` shares it.
const WHOLE: [&str; 4] = ["chains", "long", "loops", "teammate"];

/// The reference with each function on one line.
fn long_lines() -> String {
    let source = reference();
    let code = source.lines().skip(1).filter(|line| !line.trim().starts_with("//"));
    let joined = Vec::from_iter(code.map(str::trim)).join(" ");
    joined.replace(" fn ", "\nfn ").replace(" const ", "\nconst ")
}

/// A graded class, with its first quiz in `quiz/` and what that printed in `said.txt`.
fn quizzed() -> Desk {
    static PACKED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let desk = Desk::new();
        desk.write(
            "course.toml",
            "roster = 'roster.csv'\n[assignments.flip]\ngroups = true\nquiz_threshold = 3\n",
        );
        let others = "absent,,\nbegun,,\nbroken,,\nlong,,\nloops,,Pair\nteammate,,Pair\n";
        desk.write("roster.csv", format!("id,name,group\nchains,{MARKUP},\n{others}"));
        desk.write("class/chains/src/lib.rs", reference());
        desk.write("class/long/src/lib.rs", long_lines());
        desk.write("class/begun/src/lib.rs", part_five(true));
        desk.write("class/broken/src/lib.rs", "fn");
        desk.write("class/loops/src/lib.rs", include_str!("../../fixtures/quiz/lib.txt"));
        desk.write("class/loops/src/dice.rs", include_str!("../../fixtures/quiz/dice.txt"));
        desk.write("class/loops/src/turns.rs", include_str!("../../fixtures/quiz/turns.txt"));
        desk.ludus("grade flip class --out results").exits(0);
        desk.write("said.txt", desk.ludus("quiz results --out quiz").exits(0).out);
        Command::new("tar").args(["-c", "."]).current_dir(desk.path("")).output().unwrap().stdout
    });
    let desk = Desk::new();
    run(Command::new("tar").arg("-x").current_dir(desk.path("")), &PACKED).exits(0);
    desk
}

fn page(desk: &Desk, student: &str, options: &str) -> Value {
    let out = format!("other{}", options.replace(' ', ""));
    desk.ludus(&format!("quiz results --out {out} --json --student {student} {options}")).json()[0]
        .take()
}

fn questions(page: &Value) -> &[Value] {
    page["questions"].as_array().unwrap()
}

/// The place of a question's right choice.
fn key(question: &Value) -> usize {
    question["key"].as_str().map_or(0, |letter| "ABCD".find(letter).unwrap())
}

fn changes_asked(page: &Value) -> BTreeSet<String> {
    questions(page).iter().map(|it| it["evidence"][key(it)]["edit"].to_string()).collect()
}

#[test]
fn each_style_gets_a_whole_page_and_staff_are_told_who_gets_less() {
    let desk = quizzed();
    for student in WHOLE {
        let page = page(&desk, student, "");
        let kinds = Vec::from_iter(questions(&page).iter().map(|it| it["kind"].as_str().unwrap()));
        assert!(
            matches!(kinds[..], [a, b, c, "open"] if ![a, b, c].contains(&"open")),
            "{student}: {kinds:?}"
        );
        assert!(questions(&page).iter().all(|it| it["steps"].as_u64() <= Some(60)));
    }
    let begun = page(&desk, "begun", "");
    assert!(
        !questions(&begun).is_empty()
            && questions(&begun).iter().all(|it| it["code"].to_string().contains("has_lost"))
    );
    for words in [
        "absent has no page: nothing was handed in",
        "broken has no page: the code does not build",
        "begun has a short page: too little",
    ] {
        assert_says(&desk.read("said.txt"), words);
    }
    assert_says(&desk.read("quiz/key.html"), "the code does not build");
    assert!(!desk.path("quiz/pages/broken.html").exists());
}

#[test]
fn a_page_has_no_key_no_comment_and_nobody_else() {
    let desk = quizzed();
    let (own, class) = (desk.read("quiz/pages/loops.html"), desk.read("quiz/class.html"));
    assert!(!own.contains("teammate") && own.contains("src&#x2f;"));
    for secret in ["SECRET", "would give", MARKUP] {
        assert!(!class.contains(secret), "{secret}");
    }
    assert!(desk.read("quiz/key.html").contains("would give"));
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_page_explains_its_notation_and_types_and_fits_a_phone() {
    let (desk, browser) = (quizzed(), crate::web::browser::Browser::new());
    browser.be_a_phone();
    for student in ["chains", "long"] {
        browser.visit(&format!(
            "file://{}",
            desk.path(&format!("quiz/pages/{student}.html")).display()
        ));
        browser.shows("Dice after a dot are locked");
        browser.shows("struct Position { mover: Vec<Die>,");
        browser.fits_across();
    }
}

#[test]
fn given_code_is_never_asked_about() {
    let desk = Desk::new();
    desk.write(
        "course.toml",
        "[assignments.flip]\nleave_out = ['part-1', 'part-2', 'part-3', 'part-4']",
    );
    desk.ludus("handout flip --out handout").exits(0);
    let source = desk.read("handout/src/lib.rs");
    let source = source.replace(
        "todo!(\"part 5 (has_lost)\")",
        "position.mover.is_empty() && position.played.is_none()",
    );
    desk.write("class/ada/lib.rs", &source);
    desk.ludus("grade flip class --out results").exits(0);
    let own_line =
        1 + source.lines().position(|line| line.contains("position.mover.is_empty() &&")).unwrap();
    let page = page(&desk, "ada", "");
    let evidence: Vec<_> =
        questions(&page).iter().flat_map(|it| it["evidence"].as_array().unwrap()).collect();
    assert!(
        !evidence.is_empty() && evidence.iter().all(|it| it["edit"]["line"] == own_line),
        "{page}"
    );
}

#[test]
fn a_seed_decides_the_pages_and_teammates_get_different_ones() {
    let desk = quizzed();
    let [first, second] = ["loops", "teammate"].map(|student| page(&desk, student, ""));
    assert!(changes_asked(&first).is_disjoint(&changes_asked(&second)));
    let resit = page(&desk, "teammate", "--seed 1");
    assert!(
        resit["label"] != second["label"]
            && changes_asked(&resit).is_disjoint(&changes_asked(&second))
    );
    let practice = page(&desk, "teammate", "--practice");
    assert_ne!(changes_asked(&practice), changes_asked(&second));
    assert!(desk.read("other--practice/pages/teammate.html").contains("would give"));

    std::fs::remove_dir_all(desk.path("results/quizzes")).unwrap();
    desk.ludus("quiz results --out again --shard 1/2 --jobs 1")
        .exits(0)
        .says("The other shards have");
    desk.ludus("quiz results --out again --shard 2/2").exits(0).says("Pages ready: 5.");
    for file in ["class.html", "key.html"] {
        assert_eq!(desk.read(&format!("again/{file}")), desk.read(&format!("quiz/{file}")));
    }
    desk.ludus("quiz results --out again --student nobody").exits(2).says("no student `nobody`");
}

#[test]
#[cfg_attr(not(has_chromium), ignore = "needs chromium")]
fn the_class_prints_as_one_sheet_each_on_letter_and_on_a4() {
    let desk = quizzed();
    assert_eq!(sheets_printed(&desk, "quiz/class.html"), 5);
    desk.write("a4.html", desk.read("quiz/class.html").replace("@page {", "@page { size: A4;"));
    assert_eq!(sheets_printed(&desk, "a4.html"), 5);
}

/// Every built-in assignment's other answer, but for a player, which takes minutes to grade.
#[test]
#[ignore = "slow: run .ci/slow"]
fn every_assignment_gets_pages_whose_choices_give_nothing_away() {
    let mut all = Vec::new();
    for assignment in crate::catalog::assignments() {
        let (desk, edition) =
            (Desk::new(), Edition::new(Entry::new(assignment), &[""; 0]).unwrap());
        let source = edition.source(assignment.another_answer);
        let source =
            source.replace("Box<dyn Player<Board>> {", "Box<dyn Player<Board>> { todo!();");
        desk.write(&format!("class/ada/{}", assignment.language.conventions().main_file), source);
        desk.ludus(&format!("grade {} class --out results", assignment.name)).exits(0);
        for seed in 0..8 {
            let page = page(&desk, "ada", &format!("--seed {seed}"));
            assert_eq!(questions(&page).len(), 4, "{} with seed {seed}", assignment.name);
            let sheets = sheets_printed(&desk, &format!("other--seed{seed}/class.html"));
            assert_eq!(sheets, 1, "{} with seed {seed}", assignment.name);
            all.extend(questions(&page).iter().filter(|it| !it["key"].is_null()).cloned());
        }
    }
    let lengths = |question: &Value| {
        let choices = &question[if question["kind"] == "change" { "edits" } else { "choices" }];
        Vec::from_iter(choices.as_array().unwrap().iter().map(|it| it.to_string().len()))
    };
    let chance: f64 = all.iter().map(|it| 1.0 / lengths(it).len() as f64).sum();
    type Guess = fn(&[usize]) -> Option<usize>;
    let guesses: [(&str, Guess); 5] = [
        ("first", |_| Some(0)),
        ("second", |_| Some(1)),
        ("last", |all| Some(all.len() - 1)),
        ("longest", |all| (0..all.len()).max_by_key(|at| all[*at])),
        ("shortest", |all| (0..all.len()).min_by_key(|at| all[*at])),
    ];
    for (name, guess) in guesses {
        let right = all.iter().filter(|it| guess(&lengths(it)) == Some(key(it))).count();
        println!(
            "the {name} choice is right in {right} of {}, and chance gives {chance:.0}",
            all.len()
        );
        // That is about three standard deviations.
        assert!((right as f64 - chance).abs() < 2.5 * chance.sqrt(), "{name}");
    }
}

#[test]
fn one_students_page_leaves_the_classs_pages_and_key_whole() {
    let desk = quizzed();
    let files = || ["class", "key"].map(|name| desk.read(&format!("quiz/{name}.html")));
    let before = files();
    desk.ludus("quiz results --out quiz --student long").exits(0);
    assert!(files() == before);
    for other in ["--seed 1", "--practice"] {
        desk.ludus(&format!("quiz results --out quiz --student absent {other}"))
            .exits(1)
            .says("has another quiz");
        assert!(files() == before);
    }
}
