//! An assignment that is made from a trait: `cache`.

use crate::catalog::{autograder, edition};
use crate::support::{Desk, assert_says, run};
use ludus_grader::internal::{Autograder, Evaluation, Status, Work, generate};
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

/// Right, but it searches.
const LIST: &str = "
use ludus_games::cache::*;
pub struct Lru<K> { room: usize, entries: Vec<(K, u32)> }
impl<K: std::hash::Hash + Eq + Clone> Cache<K> for Lru<K> {
    fn new(room: usize) -> Self { Lru { room, entries: Vec::new() } }
    fn put(&mut self, key: K, value: u32) -> Option<K> {
        self.entries.retain(|it| it.0 != key);
        self.entries.push((key, value));
        (self.entries.len() > self.room).then(|| self.entries.remove(0).0)
    }
    fn get(&mut self, key: &K) -> Option<u32> {
        let at = self.entries.iter().position(|it| it.0 == *key)?;
        self.entries[at..].rotate_left(1); Some(self.entries.last()?.1)
    }
    fn count(&self) -> usize { self.entries.len() }
}";

/// Right, and it touches few keys, but it scans for the oldest time.
const TIMES: &str = "
use ludus_games::cache::*;
pub struct Lru<K> { room: usize, now: u64, entries: std::collections::HashMap<K, (u32, u64)> }
impl<K: std::hash::Hash + Eq + Clone> Cache<K> for Lru<K> {
    fn new(room: usize) -> Self { Lru { room, now: 0, entries: Default::default() } }
    fn put(&mut self, key: K, value: u32) -> Option<K> {
        self.now += 1;
        self.entries.insert(key, (value, self.now));
        if self.entries.len() <= self.room { return None; }
        let oldest = self.entries.iter().min_by_key(|it| it.1.1)?.0.clone();
        self.entries.remove(&oldest).and(Some(oldest))
    }
    fn get(&mut self, key: &K) -> Option<u32> {
        self.now += 1;
        let entry = self.entries.get_mut(key)?;
        entry.1 = self.now;
        Some(entry.0)
    }
    fn count(&self) -> usize { self.entries.len() }
}";

/// Two mistakes, each as some text of `LIST` and what replaces it.
const STALE: [&str; 2] =
    ["self.entries[at..].rotate_left(1); Some(self.entries.last()?.1)", "Some(self.entries[at].1)"];
const TWICE: [&str; 2] = ["self.entries.retain(|it| it.0 != key);", ""];

static CACHE: LazyLock<Autograder> =
    LazyLock::new(|| autograder(edition("cache", &[]).unwrap(), 60).without_diagnosis());

fn check(source: &str, cases: &str) -> Evaluation {
    let sources = CACHE.edition().sources(source.into());
    CACHE.check(&Work { sources, cases: Some(cases.into()), ..Work::default() })
}

fn with(mistakes: &[[&str; 2]]) -> String {
    mistakes.iter().fold(LIST.into(), |source, [right, wrong]| source.replace(right, wrong))
}

fn failed(marks: &Evaluation) -> Vec<&str> {
    let lost =
        marks.checks.iter().filter(|it| it.score < it.max_score && !it.id.starts_with("own_"));
    lost.map(|it| &*it.id).collect()
}

fn rows(marks: &Evaluation, id: &str) -> String {
    let check = marks.checks.iter().find(|it| it.id == id).unwrap();
    ludus_student::rows(&check.failure.as_ref().unwrap().rows)
}

#[test]
fn what_is_generated_for_the_cache_is_up_to_date() {
    let (path, edition) = (crate::manual::root().join("games"), CACHE.edition());
    let api =
        [("src/cache/mod.rs".into(), fs::read_to_string(path.join("src/cache/mod.rs")).unwrap())];
    let (file, text) = generate(&api.into(), edition.assignment.answer).unwrap().unwrap();
    assert_eq!(fs::read_to_string(path.join(file)).unwrap(), text);
    assert_eq!(edition.planted.as_ref().unwrap().bugs.len(), 8);
}

#[test]
fn a_search_fails_only_the_check_of_cost_and_is_shown_its_counts() {
    for source in [LIST, TIMES] {
        let marks = check(source, "");
        assert_eq!(failed(&marks), ["cost"]);
        assert_says(&rows(&marks, "cost"), "n = 2048");
    }
    let names_the_counter = format!("{LIST} fn reset() {{ let ludus_probe = 0; }}");
    assert_eq!(check(&names_the_counter, "").status, Status::NeedsAttention);
}

#[test]
fn each_mistake_is_charged_once_though_every_sequence_has_a_put() {
    let missing_panics = ["== *key)?", "== *key).unwrap()"];
    let large_values_change = ["Some(self.entries.last()?.1)", "Some(self.entries.last()?.1 % 64)"];
    let never_finds = ["Some(self.entries.last()?.1)", "None"];
    for (mistakes, lost) in [
        (&[TWICE][..], &["replace"][..]),
        (&[missing_panics], &["find"]),
        (&[large_values_change], &["find"]),
        (&[TWICE, STALE], &["replace", "refresh"]),
        (&[never_finds], &["find", "replace"]),
    ] {
        assert_eq!(failed(&check(&with(mistakes), "")), [lost, &["cost"]].concat(), "{mistakes:?}");
    }
}

#[test]
fn a_students_cases_are_answered_confined_and_tried_on_the_stored_bugs() {
    let cases = "new(0); count() => 0\nnew(1); get(1) => Some(1)\nnew(3); put(&5, 1) => None # it's short\n";
    let marks = check(LIST, cases);
    assert_says(&rows(&marks, "own_right"), "never asked, as the capacity is at least 1");
    assert_says(&rows(&marks, "own_right"), "`Some(1)` is not the answer");
    assert_eq!(marks.checks.last().unwrap().score, 1.0);
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_linked_list_that_is_too_long_to_print_whole_gets_four_quiz_questions() {
    let desk = Desk::new();
    desk.write("class/ada/lib.rs", CACHE.edition().assignment.answer);
    desk.ludus("grade cache class --out results").exits(0);
    let pages = desk.ludus("quiz results --out quiz --json").json();
    assert_eq!(pages[0]["questions"].as_array().unwrap().len(), 4);
}

#[test]
fn a_failure_has_five_calls_and_a_test_that_fails_until_it_is_mended() {
    let (marks, desk) = (check(&with(&[STALE]), ""), Desk::new());
    let failure = marks.failures().next().unwrap().1;
    assert_eq!(failure.question.as_ref().unwrap().split(';').count(), 5);
    assert_says(&rows(&marks, "refresh"), "<- the first wrong call");

    let test = &failure.rows.iter().find(|(label, _)| label == "test").unwrap().1;
    let source = fs::read_to_string(crate::manual::root().join("games/src/cache/mod.rs")).unwrap();
    let of_trait = &source[source.find("use std").unwrap()..];
    for (source, code) in [(with(&[STALE]), 101), (with(&[]), 0)] {
        desk.write("lib.rs", source.replace("use ludus_games::cache::*;", of_trait) + test);
        run(Command::new("rustc").args(["--test", "lib.rs"]).current_dir(desk.path("")), b"")
            .exits(0);
        run(&mut Command::new(desk.path("lib")), b"").exits(code);
    }
}
