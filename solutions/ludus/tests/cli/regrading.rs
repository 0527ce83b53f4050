//! Grading again, twice at once, in shards, and after a mishap.

use crate::support::{Desk, part_five, reference, run, with_failing_calls};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

const GRADE: &str = "grade flip class --out results";

fn class() -> Desk {
    let desk = Desk::new();
    desk.submit("class/s0", &reference());
    (1..6).for_each(|number| {
        desk.write(&format!("class/s{number}/src/lib.rs"), part_five(number % 2 == 0))
    });
    desk
}

/// Every file of some results, but for the locks and the times at which work was first seen.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in
        fs::read_dir(folder).unwrap().flatten().filter(|entry| entry.file_name() != ".working")
    {
        let name = entry.file_name().into_string().unwrap();
        match fs::read(entry.path()) {
            Ok(bytes) => {
                let lines = bytes.split(|byte| *byte == b'\n');
                let kept = lines.filter(|line| !line.trim_ascii().starts_with(b"\"seen\":"));
                files.insert(name, Vec::from_iter(kept).join(&b'\n'));
            }
            Err(_) => files.extend(
                contents(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            ),
        }
    }
    files
}

/// Insists that `results` is exactly what one undisturbed job would write.
#[track_caller]
fn assert_as_one_run(desk: &Desk) {
    desk.ludus("grade flip class --out alone --jobs 1").exits(0);
    let (ours, alone) = (contents(&desk.path("results")), contents(&desk.path("alone")));
    let differing: Vec<_> = alone
        .keys()
        .chain(ours.keys())
        .filter(|path| ours.get(*path) != alone.get(*path))
        .collect();
    assert!(differing.is_empty() && alone.len() > 18, "{differing:?}");
}

#[test]
fn only_what_changed_is_marked_again_and_the_moves_are_shown() {
    let desk = class();
    desk.ludus(GRADE).exits(0).says("Graded 6; 0 had not changed");
    desk.write("class/s1/src/lib.rs", part_five(true));
    desk.ludus(GRADE)
        .exits(0)
        .says("Marks that moved s1: 6 -> 10")
        .says("Graded 1; 5 had not changed");
    desk.ludus(&format!("{GRADE} --seed 1")).exits(0).says("Graded 6");

    // A late arrival on its own leaves everybody else as they were.
    desk.write("s6/src/lib.rs", part_five(true));
    desk.ludus("grade flip s6 --out results").exits(0);
    assert_eq!(desk.grades("score"), ["100", "10", "10", "6", "10", "6", "10"]);
    desk.ludus("grade flags class --out results").exits(1).says("holds the results of flip");
}

#[test]
fn a_failed_regrade_wipes_no_score() {
    let desk = class();
    desk.ludus(GRADE).exits(0);
    let scores = desk.grades("score");
    desk.ludus(&format!("{GRADE} --rule fee=1")).exits(1).says("This mark is from an earlier run");
    assert_eq!(desk.grades("score"), scores);

    let mut without_a_toolchain = desk.command(GRADE);
    run(without_a_toolchain.env("PATH", "/nowhere"), b"").exits(1).says("install Rust");
    desk.ludus(GRADE).exits(0);
    assert_as_one_run(&desk);
}

#[test]
fn libraries_that_cannot_be_fetched_are_nobodys_zero() {
    let desk = class();
    let mut offline = desk.command(GRADE);
    offline
        .env("LUDUS_CACHE", desk.path("cache"))
        .env("CARGO_HOME", desk.path("no-crates"))
        .env("CARGO_NET_OFFLINE", "true");
    run(&mut offline, b"").exits(1).says("no student is at fault");
    assert!(contents(&desk.path("results")).is_empty());
}

#[test]
fn a_full_disk_loses_nothing_and_the_next_run_carries_on() {
    let desk = class();
    desk.ludus(GRADE).exits(0);
    let (scores, record) = (desk.grades("score"), desk.record("s1"));
    desk.write("class/s1/src/lib.rs", part_five(true));
    with_failing_calls(&[libc::SYS_fdatasync], libc::ENOSPC, || {
        desk.ludus(GRADE).exits(1).says("No space left on device");
    });
    assert_eq!((desk.grades("score"), desk.record("s1")), (scores, record));
    desk.ludus(GRADE).exits(0).says("s1: 6 -> 10");
    assert_eq!(desk.grades("score"), ["100", "10", "10", "6", "10", "6"]);
}

#[test]
fn a_grader_that_is_killed_loses_nothing_and_the_next_carries_on() {
    let desk = class();
    let records = || fs::read_dir(desk.path("results/records")).map_or(0, Iterator::count);
    for finished in [1, 3] {
        let mut grader = desk.command(&format!("{GRADE} --jobs 1"));
        let mut grader = grader.env("TMPDIR", desk.path("")).stdout(Stdio::null()).spawn().unwrap();
        while records() < finished && grader.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        grader.kill().unwrap();
        grader.wait().unwrap();
    }
    let finished = records();
    desk.ludus(GRADE)
        .exits(0)
        .says(&format!("Graded {}; {finished} had not changed", 6 - finished));
    assert_as_one_run(&desk);
}

#[test]
fn three_graders_with_many_jobs_on_one_folder_agree_with_one() {
    let desk = class();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| desk.ludus(&format!("{GRADE} --jobs 6")).exits(0));
        }
    });
    assert_as_one_run(&desk);
}

#[test]
#[cfg_attr(not(has_parallel), ignore = "needs GNU parallel")]
fn shards_run_by_gnu_parallel_give_the_results_of_one_run() {
    let desk = class();
    let mut parallel = Command::new("parallel");
    parallel.args(["--will-cite", "--quote", env!("CARGO_BIN_EXE_ludus")]).args(GRADE.split(' '));
    parallel.args("--json --shard {}/4 ::: 1 2 3 4".split(' ')).current_dir(desk.path(""));
    assert_eq!(run(&mut parallel, b"").exits(0).out.matches("\"student\"").count(), 6);
    assert_as_one_run(&desk);
    desk.ludus(&format!("{GRADE} --shard 0/4")).exits(2).says("with I from 1 to N");
}
