//! `ludus sync --watch`, against a stand-in for each LMS.

use crate::Benchmark;
use crate::workbench::Workbench;
use anyhow::{Context, Result, ensure};
use jiff::{SignedDuration, Timestamp};
use ludus_stand_in::{StandIn, System};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub const BENCHMARKS: &[Benchmark] =
    &[("sync-latency", latency), ("sync-hundredfold", hundredfold), ("sync-idle", idle)];

/// The worst case is work that comes just after a poll.
fn latency() -> Result<()> {
    for system in [System::Moodle, System::Canvas] {
        let watch = Watch::start(system, 30, "")?;
        watch.wait_for_polls(1)?;
        thread::sleep(Duration::from_secs(1));
        let start = Instant::now();
        watch.hand_in(0)?;
        println!("  {system:?}: feedback {:.1} s after the upload", start.elapsed().as_secs_f64());
    }
    Ok(())
}

/// The CPU for each of five attempts, with the two polls that follow it.
fn hundredfold() -> Result<()> {
    let [small, large] = [30, 3000].map(|students| {
        let watch = Watch::start(System::Moodle, students, " --every 1")?;
        watch.hand_in(0)?;
        watch.wait_for_polls(2)?;
        let before = watch.cpu_seconds()?;
        for student in 1..=5 {
            watch.hand_in(student)?;
            watch.wait_for_polls(2)?;
        }
        let each = (watch.cpu_seconds()? - before) / 5.0;
        println!("  one new attempt, {students:5} students   {each:9.3} CPU s");
        anyhow::Ok(each)
    });
    println!("  ratio {:37.2}x", large? / small?);
    Ok(())
}

fn idle() -> Result<()> {
    for system in [System::Moodle, System::Canvas] {
        let watch = Watch::start(system, 300, " --every 0")?;
        watch.wait_for_polls(20)?;
        let (megabytes, polls, requests) =
            (watch.megabytes()?, watch.polls(), watch.lms.school().requests.len());
        watch.wait_for_polls(1000)?;
        let more = watch.lms.school().requests.len() - requests;
        let each = more as f64 / (watch.polls() - polls) as f64;
        println!(
            "  {system:?}: {each:.1} requests a poll; {megabytes:.1} MB before 1,000 polls, and {:.1} MB after",
            watch.megabytes()?
        );
    }
    Ok(())
}

/// A watcher of a class in which everybody has handed in a day ago, and has been graded.
struct Watch {
    lms: StandIn,
    source: String,
    process: Child,
    _bench: Workbench,
}

impl Watch {
    fn start(system: System, students: u64, options: &str) -> Result<Watch> {
        let (bench, lms) = (Workbench::new()?, StandIn::start(system));
        bench.ludus("handout flip --solved --out handout")?;
        let source = fs::read_to_string(bench.path("handout/src/lib.rs"))?;
        let token = {
            let mut school = lms.school();
            school.clock = Some(Timestamp::now() - SignedDuration::from_hours(24));
            for id in 0..students {
                school.enrol(id + 10, &format!("Sample {id}"), None);
                school.hand_in(id + 10, &[("lib.rs", &source)]);
            }
            school.clock = None;
            school.token.clone()
        };
        fs::write(bench.path("course.toml"), "")?;
        let ludus = |arguments: &str| {
            let mut command = bench.command(arguments);
            command.env("LUDUS_TOKEN", &token).stdin(Stdio::null()).stdout(Stdio::null());
            command
        };
        for arguments in [&format!("connect flip {} --yes", lms.address()), "sync"] {
            ensure!(ludus(arguments).status()?.success(), "ludus {arguments} failed");
        }
        lms.school().requests.clear();
        let process = ludus(&format!("sync --watch{options}")).spawn()?;
        Ok(Watch { lms, source, process, _bench: bench })
    }

    /// Hands in new work for a student, and waits for its feedback.
    fn hand_in(&self, student: u64) -> Result<()> {
        let source = format!("{}\npub const SAMPLE: u64 = {student};\n", self.source);
        self.lms.school().hand_in(student + 10, &[("lib.rs", &source)]);
        wait_until(|| self.lms.school().student(student + 10).comments.len() == 2)
    }

    fn polls(&self) -> usize {
        self.lms.school().requests.iter().filter(|name| name.ends_with("submissions")).count()
    }

    fn wait_for_polls(&self, more: usize) -> Result<()> {
        let wanted = self.polls() + more;
        wait_until(|| self.polls() >= wanted)
    }

    /// That of the watcher, and of all that it has run.
    fn cpu_seconds(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let hundredths = stat.split(' ').skip(13).take(4).map(str::parse::<f64>);
        Ok(hundredths.sum::<Result<f64, _>>()? / 100.0)
    }

    fn megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .context("the watcher has ended")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1000.0)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

fn wait_until(is_done: impl Fn() -> bool) -> Result<()> {
    let start = Instant::now();
    while !is_done() {
        ensure!(start.elapsed() < Duration::from_secs(600), "the watcher has stalled");
        thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
