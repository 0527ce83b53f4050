//! The marking page's server, with a small class and a large one.

use crate::Benchmark;
use crate::workbench::Workbench;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

pub const BENCHMARKS: &[Benchmark] = &[("mark-hundredfold", hundredfold)];

/// How many students are timed. All the others have been marked by then, with three new comments each.
const TIMED: usize = 25;

fn hundredfold() -> Result<()> {
    let (small, large) = (times(30)?, times(3000)?);
    for (at, work) in
        ["opening the next unmarked student", "saving a new comment", "searching the comments"]
            .iter()
            .enumerate()
    {
        let (small, large) = (small[at], large[at]);
        println!(
            "  {work:36}{large:7.2} ms with 3,000 {small:7.2} ms with 30 {:7.2}x",
            large / small
        );
    }
    Ok(())
}

/// The median milliseconds to open a student, to save a comment and to search, in a class of this size.
fn times(students: usize) -> Result<[f64; 3]> {
    let bench = Workbench::new()?;
    fs::write(
        bench.path("course.toml"),
        "[assignments.flip-dice]\nmanual.report = 10\nmarkers = ['ann']",
    )?;
    bench.ludus("handout flip-dice --solved --out handout")?;
    bench.ludus("grade flip-dice handout --out one")?;
    // Grading is not what is measured, so one student's results are copied.
    let record = fs::read_to_string(bench.path("one/records/handout.json"))?;
    fs::create_dir_all(bench.path("results/records"))?;
    for id in (0..students).map(|number| format!("s{number:04}")) {
        fs::write(
            bench.path(&format!("results/records/{id}.json")),
            record.replace("\"handout\"", &format!("{id:?}")),
        )?;
        fs::create_dir_all(bench.path(&format!("results/sources/{id}/src")))?;
        fs::copy(
            bench.path("handout/src/lib.rs"),
            bench.path(&format!("results/sources/{id}/src/lib.rs")),
        )?;
    }

    let mut server = bench
        .command("mark results --port 0")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut said =
        BufReader::new(server.stdout.take().context("no output")?).lines().map_while(Result::ok);
    let address =
        said.find_map(|line| line.split(' ').find(|it| it.starts_with("http")).map(String::from));
    let times = address.context("it never started").and_then(|address| mark(&address, students));
    server.kill().and_then(|()| server.wait())?;
    times
}

fn mark(address: &str, students: usize) -> Result<[f64; 3]> {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let post = |action: &str, mut request: Value| {
        request["marker"] = "ann".into();
        let (start, post) = (Instant::now(), agent.post(format!("{address}api/{action}")));
        let reply = post
            .content_type("application/json")
            .send(request.to_string())?
            .body_mut()
            .read_to_string()?;
        let milliseconds = 1000.0 * start.elapsed().as_secs_f64();
        anyhow::Ok((milliseconds, serde_json::from_str::<Value>(&reply)?["view"].take()))
    };
    let change = |to: Value, key: &str, value: Value| json!({"to": to, "key": key, "entry": {"version": key, "value": value}});
    let (mut view, mut times) =
        (post("student", json!({}))?.1, [Vec::new(), Vec::new(), Vec::new()]);
    let work = view["work"].clone();
    for number in 0..students {
        let (id, is_timed) = (format!("s{number:04}"), number >= students - TIMED);
        if is_timed {
            let (opening, next) =
                post("student", json!({"student": view["id"], "go": "unmarked"}))?;
            view = next;
            times[0].push(opening);
            times[2].push(post("comments", json!({"question": "no reason"}))?.0);
        }
        let save = |changes: &[Value]| {
            post("student", json!({"student": id, "seen": work, "changes": changes}))
        };
        for key in (1..=3).map(|count| format!("{id}-{count}")) {
            let text = format!("The step that is called {key} has no reason.");
            let comment =
                change(json!("comments"), &key, json!({"comment": {"text": text, "points": -1}}));
            let note = change(
                json!({"team": id}),
                &format!("note:{key}"),
                json!({"note": {"comment": key}}),
            );
            let (saving, _) = save(&[comment, note])?;
            times[1].extend(is_timed.then_some(saving));
        }
        save(&[change(json!({"team": id}), "part:report", json!({"points": 7}))])?;
    }
    Ok(times.map(|mut all| {
        let middle = all.len() / 2;
        *all.select_nth_unstable_by(middle, f64::total_cmp).1
    }))
}
