//! Marking by people.

mod browser;
mod comments;
mod files;
mod privacy;

use crate::support::{Desk, part_five, run};
use crate::web::server::{Client, Server};
use serde_json::{Value, json};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

const COURSE: &str = "[assignments.flip]\nmanual = { report = 20 }\nmarkers = ['Ann', 'bob']\n";

/// Its ten points are scaled to the part's twenty.
const RUBRIC: &str = "
[[criterion]]
name = 'Clarity'
note = 'For markers only.'
levels = [{ name = 'Full', points = 6, text = 'It is clear.' }, { name = 'Half', points = 3 }]

[[criterion]]
name = 'Depth'
levels = [{ name = 'Full', points = 4 }, { name = 'None', points = 0 }]
";

const MARKUP: &str = "</script><img src=x onerror=injected=1>";

const WORKSHEET: &str = "Identifier,Full name,Grade,Maximum Grade
Participant 1,Ada Sample,,120
Participant 2,Bo Sample,,120
Participant 3,Cy Sample,,120
Participant 4,Di Sample,,120
";

const ADA: &str = "ada-sample-1";
const BO: &str = "bo-sample-2";

/// A graded class, in which Ada and Cy have 10 from the checks. Bo and Di have 6, by one known slip.
fn graded() -> Desk {
    static PACKED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        Command::new("tar").args(["-c", "."]).current_dir(grade().path("")).output().unwrap().stdout
    });
    let desk = Desk::new();
    run(Command::new("tar").arg("-x").current_dir(desk.path("")), &PACKED).exits(0);
    desk
}

fn grade() -> Desk {
    let desk = Desk::new();
    desk.write("course.toml", COURSE);
    desk.write("rubrics/flip.toml", RUBRIC);
    desk.write("sheet.csv", WORKSHEET);
    for (name, number) in ["Ada", "Bo", "Cy", "Di"].into_iter().zip(1..) {
        let folder = format!("download/{name} Sample_{number}_assignsubmission_file");
        desk.write(
            &format!("{folder}/lib.rs"),
            part_five(number % 2 == 1) + &format!("// {MARKUP}\n"),
        );
        desk.write(&format!("{folder}/report.md"), format!("# By {name} Sample\n\n{MARKUP}\n"));
    }
    regrade(&desk);
    desk
}

fn regrade(desk: &Desk) {
    desk.ludus("grade flip download --worksheet sheet.csv --out results").exits(0);
}

fn serve(desk: &Desk, port: &str) -> Server {
    Server::of(&mut desk.command(&format!("mark results --port {port}")))
}

/// One change, as the page sends it.
fn change(to: Value, key: &str, value: Value, replaces: &[&Value]) -> Value {
    static VERSION: AtomicU32 = AtomicU32::new(0);
    let version = VERSION.fetch_add(1, Ordering::Relaxed).to_string();
    json!({"to": to, "key": key, "entry": {"version": version, "replaces": replaces, "value": value}})
}

fn level(student: &str, criterion: &str, level: &str) -> Value {
    change(
        json!({"team": student}),
        &format!("criterion:{criterion}"),
        json!({"level": level}),
        &[],
    )
}

/// Makes a marker's changes, and returns the reply about a student.
#[track_caller]
fn save(client: &Client, marker: &str, student: &str, changes: &[Value]) -> Value {
    let (status, reply) = client
        .post("api/student", json!({"marker": marker, "student": student, "changes": changes}));
    assert_eq!(status, 200, "{reply}");
    reply
}
