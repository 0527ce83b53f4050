//! Commands that are typed inside a submission. No file there configures Ludus, or a program that it runs.

use crate::support::{Desk, Ran, part_five, run};
use std::process::Command;

fn shell(desk: &Desk, script: &str) -> String {
    run(Command::new("sh").args(["-ec", script]).current_dir(desk.path("")), b"").exits(0).out
}

/// A toolchain whose programs leave a file called `ran`, and then call the real ones.
fn write_toolchain(desk: &Desk, folder: &str) {
    let ran = desk.path("ran");
    // A script that is still open for writing can't be run, so a shell writes it.
    shell(
        desk,
        &format!(
            r#"mkdir -p {folder}/t/bin
            for name in rustc cargo cc ldd git swipl; do
                real=$(rustup which $name 2>/dev/null || command -v $name || true)
                printf '#!/bin/sh\ntouch {ran:?}\nexec %s "$@"\n' "$real" > {folder}/t/bin/$name
                chmod +x {folder}/t/bin/$name
            done"#
        ),
    );
    let toolchain = desk.path(&format!("{folder}/t"));
    desk.write(
        &format!("{folder}/rust-toolchain.toml"),
        format!("[toolchain]\npath = {toolchain:?}"),
    );
}

/// Ada's work, with every file by which it could choose a program or a mark.
fn hostile_submission() -> Desk {
    let desk = Desk::new();
    desk.write("in/ada/src/lib.rs", part_five(true));
    write_toolchain(&desk, "in/ada");
    let rustc = desk.path("in/ada/t/bin/rustc");
    desk.write("in/ada/.cargo/config.toml", format!("[build]\nrustc = {rustc:?}"));
    desk.write("in/ada/course.toml", "[assignments.flip]\npoints = 1000");
    desk.write("in/ada/assignments/flip/staff/Cargo.toml", "");
    desk
}

/// Runs a command as if it were typed in a folder, by somebody whose `PATH` has a relative part.
fn typed_in(desk: &Desk, folder: &str, arguments: &str) -> Ran {
    let path = format!("t/bin:{}", std::env::var("PATH").unwrap());
    let mut command = desk.command(arguments);
    // Cargo sets this for its tests, and it would overrule any file.
    run(
        command.current_dir(desk.path(folder)).env("PATH", path).env_remove("RUSTUP_TOOLCHAIN"),
        b"",
    )
}

#[test]
fn a_submission_chooses_no_program_and_no_setting() {
    let desk = hostile_submission();
    let typed = |arguments| typed_in(&desk, "in/ada", arguments);
    let marks = typed("grade flip . --out ../../results --json").says("is not used").json();
    assert_eq!([&marks[0]["score"], &marks[0]["max_score"]], [10.0, 100.0]);
    typed("export csv ../../results --out ../../marks.csv").exits(0).says("No course was used");
    typed("ask flip lost 1/2").exits(1).says("may be a student's; name your course with --course");

    desk.write("course.toml", "[assignments.flip]\npoints = 50");
    typed("export csv ../../results --out ../../marks.csv").exits(0);
    assert!(desk.read("marks.csv").contains("graded,5,50"));
    typed("publish --out public").exits(0);
    assert!(!desk.path("ran").exists());
}

#[test]
fn results_that_came_with_a_submission_are_not_used() {
    let desk = hostile_submission();
    desk.write("in/ada/results/fixes/ada/lib.rs", "");
    typed_in(&desk, "in/ada", "grade flip . --out results")
        .exits(1)
        .says("the student may have made it");
}

#[test]
fn git_runs_nothing_from_a_students_copy_of_the_course() {
    let desk = Desk::new();
    desk.ludus("publish flags --out copy").exits(0);
    let ran = desk.path("ran");
    shell(&desk, &format!("git -C copy config core.fsmonitor 'touch {ran:?}'"));
    desk.ludus("publish --out copy").exits(0);
    shell(&desk, &format!("git -C copy config filter.theirs.clean 'touch {ran:?}'"));
    desk.ludus("publish --out copy").exits(1).says("git settings that run programs");
    assert!(!ran.exists());
}

#[test]
#[cfg_attr(not(has_rustup), ignore = "needs `rustup` on PATH")]
fn a_course_chooses_its_own_toolchain() {
    let desk = Desk::new();
    desk.write("course/course.toml", "");
    write_toolchain(&desk, "course");
    run(desk.command("prepare --course course").env_remove("RUSTUP_TOOLCHAIN"), b"").exits(0);
    assert!(desk.path("ran").exists());
}
