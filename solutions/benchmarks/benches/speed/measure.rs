//! Timing whole processes.

use anyhow::{Result, ensure};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fmt, fs};
use wait4::Wait4;

pub const JOB_FLAG: &str = "--job";

/// What a process took, with all that it started, and what it printed.
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// The peak of the largest process.
    pub megabytes: f64,
    pub output: String,
}

/// Runs a command, which must succeed.
pub fn command(command: &mut Command) -> Result<Cost> {
    let (mut out, mut err) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(out.try_clone()?).stderr(err.try_clone()?);
    let start = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let [output, complaint] = [&mut out, &mut err].map(|file| {
        let mut text = String::new();
        file.rewind().and_then(|()| file.read_to_string(&mut text)).map(|_| text)
    });
    let output = output?.trim().to_string();
    ensure!(ended.status.success(), "{command:?} failed:\n{output}\n{}", complaint?);
    let cpu_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Cost { seconds, cpu_seconds, megabytes: ended.rusage.maxrss as f64 / 1e6, output })
}

/// CPU seconds in a process's own code, in the kernel for it, and in the processes that it started.
pub fn split(command: &mut Command) -> Result<[f64; 3]> {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
    // Linux keeps the figures of a process that has ended, until it is reaped.
    waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    let stat = fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
    ensure!(child.wait()?.success(), "{command:?} failed");
    let hundredths = stat.split(' ').skip(13).take(4).map(str::parse::<f64>);
    let times = hundredths.collect::<Result<Vec<_>, _>>()?;
    Ok([times[0], times[1], times[2] + times[3]].map(|time| time / 100.0))
}

/// Runs a job, given as its name and then its arguments, in a fresh process.
pub fn job(words: &str) -> Result<Cost> {
    command(Command::new(env::current_exe()?).arg(JOB_FLAG).args(words.split(' ')))
}

/// The middle one of several runs, for work that is too short to time once.
pub fn median(runs: usize, mut run: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    let mut costs = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(costs.swap_remove(runs / 2))
}

/// Prints two costs, and how many times the first is the second.
pub fn compare((first_name, first): (&str, &Cost), (second_name, second): (&str, &Cost)) {
    println!("  {first_name:36}{first}\n  {second_name:36}{second}");
    println!(
        "  {:36}{:9.2}x  {:9.2}x      {:7.2}x",
        "ratio",
        first.seconds / second.seconds,
        first.cpu_seconds / second.cpu_seconds,
        first.megabytes / second.megabytes
    );
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cost { seconds, cpu_seconds, megabytes, .. } = self;
        write!(f, "{seconds:9.3} s {cpu_seconds:9.3} CPU s {megabytes:7.0} MB")
    }
}
