//! Whose fault a failure is: the machine's is never a student's mark, and a student's is never the
//! machine's.

use crate::catalog;
use crate::support::{Desk, assert_says, part_five, reference, reference_that_first, run};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

const GRADE: &str = "grade flip class --out results";

/// A class of one, whose work earns 10.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("class/ada/src/lib.rs", part_five(true));
    desk
}

/// Puts a `cc` first on the path, which runs a script in another folder of its installation.
fn with_linker(desk: &Desk, script: &str, arguments: &str) -> Command {
    let real = desk.path("opt/libexec/cc");
    // A script that is still open for writing can't be run, so a shell writes it.
    for (path, text) in [("bin", &*format!("exec {real:?} \"$@\"")), ("libexec", script)] {
        let write = format!("mkdir -p opt/{path}; cat > opt/{path}/cc; chmod +x opt/{path}/cc");
        let mut shell = Command::new("sh");
        shell.args(["-c", &write]).current_dir(desk.path(""));
        run(&mut shell, format!("#!/bin/sh\n{text}\n").as_bytes()).exits(0);
    }
    let mut command = desk.command(arguments);
    let path = format!("{}:{}", desk.path("opt/bin").display(), env::var("PATH").unwrap());
    command.env("PATH", path);
    command
}

/// Copies the cache to the desk, and returns the libraries' folder in the copy.
fn own_cache(desk: &Desk) -> PathBuf {
    let libraries = catalog::libraries();
    let copy = desk.path("my cache").join(libraries.file_name().unwrap());
    fs::create_dir_all(&copy).unwrap();
    let parts = ["crates", "crates.digest"].map(|name| libraries.join(name));
    run(Command::new("cp").arg("--archive").args(parts).arg(&copy), b"").exits(0);
    copy
}

#[test]
fn the_first_version_of_landlock_is_enough() {
    let desk = class();
    desk.write("old.rs", include_str!("../fixtures/old_landlock.rs"));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-oold.so", "old.rs"]);
    run(rustc.current_dir(desk.path("")), b"").exits(0);
    run(desk.command(GRADE).env("LD_PRELOAD", desk.path("old.so")), b"").exits(0);
    assert_eq!(desk.record("ada").confinement, "landlock");
    assert_eq!(desk.grades("score"), ["10"]);
}

#[test]
#[cfg_attr(not(privileged), ignore = "needs root, to mount a folder")]
fn a_noexec_temporary_folder_is_avoided_and_a_noexec_cache_is_named() {
    let desk = class();
    let grade = |variable: &str| {
        let mount = "mkdir -p noexec; mount -t tmpfs -o noexec,size=50m tmpfs noexec";
        let line = format!("{mount}; {variable}=$PWD/noexec \"$0\" {GRADE}");
        let mut command = Command::new("unshare");
        command.args(["--mount", "sh", "-ec", &line, env!("CARGO_BIN_EXE_ludus")]);
        run(command.current_dir(desk.path("")), b"")
    };
    grade("LUDUS_CACHE").exits(1).says("is mounted `noexec`").says("set LUDUS_CACHE");
    grade("TMPDIR").exits(0);
    assert_eq!(desk.grades("score"), ["10"]);
}

#[test]
fn a_linker_may_be_anywhere_and_a_broken_one_stops_the_run() {
    let desk = class();
    desk.ludus("prepare").exits(0);
    let broken = "echo 'error: the licence server is down' >&2; exit 1";
    for arguments in [GRADE, "prepare"] {
        let ran = run(&mut with_linker(&desk, broken, arguments), b"").exits(1);
        assert!(!ran.says("no student is at fault").says("licence server").out.contains("Ready"));
    }
    assert!(!desk.path("results/records/ada.json").exists());

    run(&mut with_linker(&desk, "exec /usr/bin/cc \"$@\"", GRADE), b"").exits(0);
    assert_eq!(desk.grades("score"), ["10"]);
}

#[test]
fn a_machine_that_breaks_in_the_middle_of_a_run_gives_no_zero() {
    let desk = class();
    desk.write("class/bo/src/lib.rs", part_five(false));
    desk.ludus("prepare").exits(0);
    // The linker can see whether a path exists, though it can't read it.
    let first_record = desk.path("results/records/ada.json");
    let script = format!("[ -e {first_record:?} ] && exit 1; exec /usr/bin/cc \"$@\"");
    run(&mut with_linker(&desk, &script, &format!("{GRADE} --jobs 1")), b"").exits(1);
    assert_eq!(desk.grades("status score"), ["graded|10", "grader-error|"]);
    desk.ludus(GRADE).exits(0).says("bo: grader-error -> 6");
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_damaged_cache_repairs_itself_and_changes_no_mark() {
    let desk = class();
    desk.write("class/ada/cases.txt", "flip 33/5 3 => 5/3.4");
    let libraries = own_cache(&desk);
    let grade = |repairs: bool| {
        let _ = fs::remove_dir_all(desk.path("results"));
        let mut command = desk.command(GRADE);
        let ran = run(command.env("LUDUS_CACHE", desk.path("my cache")), b"").exits(0);
        assert_eq!(ran.err.contains("Building the libraries"), repairs);
        assert_says(&desk.feedback("ada"), "Your cases caught 2 of 14 bugs");
    };
    let files = |folder| fs::read_dir(libraries.join(folder)).unwrap().map(|it| it.unwrap().path());

    let library = files("crates").find(|path| path.to_str().unwrap().contains("librand_core"));
    fs::write(library.unwrap(), "half a file").unwrap();
    grade(true);
    // A planted bug that crashes would count as caught by any case.
    let is_program = |path: &PathBuf| path.extension().is_none() && !path.ends_with("lock");
    for program in files("programs").filter(is_program).take(3) {
        run(Command::new("cp").arg("/bin/false").arg(program), b"").exits(0);
    }
    grade(false);
}

#[test]
fn a_students_fault_is_their_own() {
    let desk = Desk::new();
    let large = "[u8; 400_000_000]";
    let class = [
        ("constant", format!("pub static ALL: {large} = [1; 400_000_000];"), "very large `static`"),
        ("nested", format!("const N: u8 = {}1{};", "(".repeat(99_999), ")".repeat(99_999)), "deep"),
        ("quoting", "const N: u8 = \"No space left on device\";".into(), "mismatched types"),
    ];
    for (student, code, _) in &class {
        desk.write(&format!("class/{student}/lib.rs"), part_five(true) + code);
    }
    let zeroed = format!(
        "static ALL: std::sync::Mutex<{large}> = std::sync::Mutex::new([0; 400_000_000]);
         std::hint::black_box(&ALL);"
    );
    desk.write("class/zeroed/lib.rs", reference_that_first(&zeroed));
    desk.ludus(GRADE).exits(0);
    assert_eq!(desk.grades("status score"), ["does-not-build|0"; 4]);
    for (student, _, explanation) in class {
        assert_says(&desk.feedback(student), explanation);
    }
    assert_says(&desk.feedback("zeroed"), "very large `static`");
}

#[test]
fn a_hash_set_has_the_same_order_in_every_run() {
    let desk = Desk::new();
    let order = "panic!(\"{:?}\", std::collections::HashSet::<u8>::from_iter(0..40));";
    desk.write("class/ada/lib.rs", reference_that_first(order));
    let [first, second] = ["results", "again"].map(|out| {
        desk.ludus(&format!("grade flip class --out {out}")).exits(0);
        desk.read(&format!("{out}/feedback/ada.txt"))
    });
    assert_says(&first, "39");
    assert_eq!(first, second);
}

#[test]
fn what_builds_on_windows_builds_here_or_goes_to_a_person() {
    let desk = Desk::new();
    let modules = "mod util; mod Dice; #[path = \"extra\\\\More.rs\"] mod more;";
    desk.write("class/ada/src/lib.rs", part_five(true) + modules);
    desk.write("class/ada/src/dice/Mod.rs", "mod roll;");
    for empty in ["Util.rs", "dice/ROLL.RS", "Extra/more.rs"] {
        desk.write(&format!("class/ada/src/{empty}"), "");
    }
    desk.write("class/bo/lib.rs", part_five(true) + "use std::os::windows::fs::MetadataExt;");
    desk.ludus(GRADE).exits(0).says("it may build on their own system");
    assert_eq!(desk.grades("status score"), ["graded|10", "needs-attention|"]);
}

#[test]
fn ctrl_c_leaves_no_scratch_folder_and_no_false_record() {
    let desk = Desk::new();
    for number in 0..20 {
        desk.write(&format!("class/s{number}/lib.rs"), format!("{}// {number}", reference()));
    }
    fs::create_dir(desk.path("tmp")).unwrap();
    let count = |folder| fs::read_dir(desk.path(folder)).map_or(0, Iterator::count);
    let mut grader = desk.command(GRADE);
    let mut grader = grader.env("TMPDIR", desk.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
    while count("results/records") == 0 || count("tmp") == 0 {
        assert_eq!(grader.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(2));
    }
    run(Command::new("sh").args(["-c", &format!("kill -INT {}", grader.id())]), b"").exits(0);
    assert_eq!(grader.wait().unwrap().signal(), Some(libc::SIGINT));
    assert_eq!(count("tmp"), 0);
    let records = ludus_course::Results::open(&desk.path("results")).unwrap().records().unwrap();
    assert!(records.iter().all(|record| record.evaluation.score() == Some(90.0)));
}
