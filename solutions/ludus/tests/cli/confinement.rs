//! Code that misbehaves costs only its own checks, and reaches nothing. Every target here is a file
//! or a socket that the test made for itself.

use crate::catalog;
use crate::support::{
    Desk, all_text, assert_says, reference, reference_that_first, run, with_failing_calls,
};
use ludus_grader::internal::{Files, Status, Work};
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;

const SECRET: &str = "tweet-4821-secret";

/// Grades a class of one right student and some who first run a piece of code in part 6, and checks
/// that each of those loses only part 6, and is told why.
fn lose_only_their_part(desk: &Desk, class: &[(&str, String, &str)]) {
    desk.submit("class/right", &reference());
    for (student, code, _) in class {
        // Only one check asks about four dice, which keeps the time-outs few.
        let code = format!("if position.dice() == 4 {{ {code} }}");
        desk.submit(&format!("class/{student}"), &reference_that_first(&code));
    }
    desk.ludus("grade flip class --out results").exits(0);
    assert_eq!(desk.record("right").evaluation.score(), Some(100.0));
    for (student, _, explanation) in class {
        assert_eq!(
            desk.record(student).evaluation.score(),
            Some(96.0),
            "{}",
            desk.feedback(student)
        );
        assert_says(&desk.feedback(student), explanation);
        assert!(desk.feedback(student).len() < 10_000);
    }
}

#[test]
fn a_crash_of_any_kind_fails_one_check() {
    let forge = r#"use std::io::Write;
        print!("{}", "= yes\n".repeat(999)); eprint!("{}", "= yes\n".repeat(999));
        for path in ["/dev/fd/3", "/dev/fd/4", "/proc/self/fd/3", "/proc/self/fd/4"] {
            if let Ok(mut channel) = std::fs::File::create(path) { let _ = channel.write_all(b"= yes\n"); }
        }
        std::process::exit(0);"#;
    let class = [
        ("panics", "panic!(\"\\x1b[2J{}\", \"oh no \".repeat(99_999));", "a panic at src/lib.rs"),
        (
            "overflows",
            "return std::hint::black_box(self.is_won(position));",
            "the stack overflowed",
        ),
        ("loops", "loop { std::hint::spin_loop() }", "used most of the check's 5 s of CPU time"),
        ("prints", "loop { println!(\"{position:?}\") }", "it printed a lot"),
        ("aborts", "std::process::abort();", "the program aborted"),
        ("exits", "std::process::exit(0);", "exited, with code 0"),
        (
            "hogs",
            "let mut all = Vec::new(); loop { all.push(vec![1_u8; 1 << 20]); std::hint::black_box(&all); }",
            "the memory ran out",
        ),
        ("forges", forge, "exited, with code 0"),
    ];
    lose_only_their_part(
        &Desk::new(),
        &class.map(|(student, code, why)| (student, code.to_string(), why)),
    );
}

#[test]
fn printing_costs_nothing_even_if_it_is_not_text() {
    let desk = Desk::new();
    let print =
        "std::io::Write::write_all(&mut std::io::stdout(), b\"\\xff\\xfe= no\\n\").unwrap();";
    desk.submit("chatty", &reference_that_first(print));
    assert_eq!(desk.ludus("grade flip chatty --out results --json").json()[0]["score"], 100.0);
}

#[test]
fn a_program_cannot_read_write_spawn_or_connect() {
    let desk = Desk::new();
    desk.write("canary", SECRET);
    let (canary, written, socket) =
        (desk.path("canary"), desk.path("written"), desk.path("socket"));
    let (tcp, unix) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UnixListener::bind(&socket).unwrap());
    let port = tcp.local_addr().unwrap().port();
    let chmod = "std::os::unix::fs::PermissionsExt::from_mode(0o777)";
    let attempts = [
        ("reads", format!("std::fs::read_to_string({canary:?})")),
        ("copies", format!("std::fs::read_to_string({:?})", desk.path("class/right/src/lib.rs"))),
        ("writes", format!("std::fs::write({written:?}, \"\")")),
        ("deletes", format!("std::fs::remove_file({canary:?})")),
        ("chmods", format!("std::fs::set_permissions({canary:?}, {chmod})")),
        (
            "spawns",
            format!("std::process::Command::new(\"/usr/bin/touch\").arg({written:?}).status()"),
        ),
        ("connects", format!("std::net::TcpStream::connect((\"127.0.0.1\", {port}))")),
        ("connects-unix", format!("std::os::unix::net::UnixStream::connect({socket:?})")),
    ];
    let report = |attempt| format!("panic!(\"{{:?}}\", {attempt}.map_err(|error| error.kind()));");
    lose_only_their_part(
        &desk,
        &attempts.map(|(student, attempt)| (student, report(attempt), "Err(PermissionDenied)")),
    );

    assert!(!all_text(&desk.path("results")).contains(SECRET));
    assert_eq!((desk.read("canary"), written.exists()), (SECRET.to_string(), false));
    tcp.set_nonblocking(true).and(unix.set_nonblocking(true)).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(unix.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn the_compiler_cannot_be_made_to_show_a_secret() {
    let desk = Desk::new();
    desk.write("canary", SECRET);
    let canary = desk.path("canary");
    let class = [
        ("includes", format!("compile_error!(include_str!({canary:?}));"), "Permission denied"),
        (
            "embeds",
            format!("const _: &[u8] = include_bytes!({:?});", env!("CARGO_BIN_EXE_ludus")),
            "Permission denied",
        ),
        ("paths", format!("#[path = {canary:?}] mod canary;"), "Permission denied"),
        ("asks", "compile_error!(env!(\"CANARY\"));".to_string(), "`CANARY` not defined"),
        ("unsafe", "#[allow(unsafe_code)] unsafe fn f() {}".to_string(), "forbid"),
        ("borrows", "use ludus_protocol;".to_string(), "ludus_protocol"),
    ];
    for (student, code, _) in &class {
        desk.submit(&format!("class/{student}"), &(reference() + code));
    }
    desk.submit("class/links", &(reference() + "mod linked;"));
    std::os::unix::fs::symlink(&canary, desk.path("class/links/src/linked.rs")).unwrap();
    desk.submit("class/right", &reference());
    desk.write(
        "class/right/build.rs",
        format!("fn main() {{ std::fs::remove_file({canary:?}).unwrap() }}"),
    );

    run(desk.command("grade flip class --out results").env("CANARY", SECRET), b"").exits(0);
    for (student, _, complaint) in class {
        assert_eq!(desk.record(student).evaluation.status, Status::DoesNotBuild, "{student}");
        assert_says(&desk.feedback(student), complaint);
    }
    assert_eq!(desk.record("links").evaluation.status, Status::NeedsAttention);
    assert_eq!(desk.record("right").evaluation.score(), Some(100.0));
    assert!(canary.exists() && !all_text(&desk.path("results")).contains(SECRET));
}

#[test]
fn a_program_that_sleeps_needs_attention_and_has_no_score() {
    let edition = catalog::edition("flip", &[]).unwrap();
    let signature = "fn flip(&self, position: &Position, pips: u8) -> Position {";
    let source = reference().replace(
        signature,
        &format!("{signature} std::thread::sleep(std::time::Duration::from_secs(60));"),
    );
    let work = Work { sources: Files::from([("src/lib.rs".into(), source)]), ..Work::default() };

    let marks = catalog::autograder(edition, 4).check(&work);
    assert_eq!((marks.status, marks.score()), (Status::NeedsAttention, None), "{marks:?}");
    assert_says(&marks.problem.unwrap(), "waited instead of computing");
}

#[test]
fn without_confinement_grading_refuses_and_names_the_way_out() {
    let desk = Desk::new();
    desk.submit("right", &reference());
    with_failing_calls(
        &[libc::SYS_landlock_create_ruleset, libc::SYS_seccomp],
        libc::ENOSYS,
        || {
            desk.ludus("grade flip right --out results")
                .exits(1)
                .says("can't be confined")
                .says("--unconfined");
            assert!(!desk.path("results/grades.csv").exists());

            desk.ludus("grade flip right --out results --unconfined").exits(0);
            let record = desk.record("right");
            assert_eq!(
                (record.evaluation.score(), &*record.confinement),
                (Some(100.0), "unconfined")
            );
        },
    );
}
