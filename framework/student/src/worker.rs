//! Asking a student's code in a second process, so that a loop or a crash ends only that process.
//!
//! Questions and replies go through files, which work alike on every system and leave the student
//! free to print.

use crate::Capture;
use ludus_protocol::{Questions, Reply};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// The hidden command that makes the runner a worker.
pub(crate) const COMMAND: &str = "answer";

/// The stack that the grader allows. Windows would otherwise give an eighth of it.
const STACK_BYTES: usize = 8 << 20;

/// The least that we wait. A laptop may be much slower than the grader, but a loop that eats
/// memory must not run for long.
const LEAST_TIME: Duration = Duration::from_secs(3);

/// Asks the questions in order. The replies stop short at the one that ended the process.
pub(crate) fn ask(runner: &Path, questions: &[&str], limit: Duration) -> io::Result<Vec<Reply>> {
    let folder = temp_dir::TempDir::with_prefix("ludus-")?;
    let batches: String = questions.iter().map(|question| format!("{question}\n\n")).collect();
    fs::write(folder.path().join("questions"), batches)?;
    File::create(folder.path().join("replies"))?;

    let (printed, printer) = io::pipe()?;
    let mut worker = Command::new(runner)
        .arg(COMMAND)
        .arg(folder.path())
        .stdin(Stdio::null())
        .stdout(printer.try_clone()?)
        .stderr(printer)
        .spawn()?;
    let (printed, started) = (Capture::drain(printed), Instant::now());
    let time_limit = limit.max(LEAST_TIME);
    let exit = loop {
        match worker.try_wait()? {
            None if started.elapsed() < time_limit => thread::sleep(Duration::from_millis(1)),
            exit => break exit,
        }
    };
    worker.kill()?;
    worker.wait()?;

    let printed = printed.join().unwrap_or_default();
    let path = folder.path().join("replies");
    let last_wait = fs::metadata(&path)?.modified()?.elapsed().unwrap_or_default();
    let replies = fs::read_to_string(path)?;
    let mut replies: Vec<Reply> = replies.lines().map_while(Reply::read).collect();
    if replies.len() < questions.len() {
        let how_long = format!("{} seconds", time_limit.as_secs());
        replies.push(Reply::Broke(match exit {
            Some(status) => printed.explain_exit(status),
            None if last_wait > time_limit / 2 => printed.explain_timeout(&how_long),
            None => printed.explain_slowness(&how_long, replies.len(), questions.len()),
        }));
    }
    Ok(replies)
}

/// The worker's side.
pub(crate) fn answer(questions: &Questions, folder: &Path) -> io::Result<()> {
    let mut input = File::open(folder.join("questions"))?;
    let mut output = File::create(folder.join("replies"))?;
    ludus_protocol::serve(questions, &mut input, &mut output)
}

/// Runs some work with the grader's size of stack.
pub(crate) fn with_a_full_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("main".to_string()).stack_size(STACK_BYTES);
        let finished = thread.spawn_scoped(scope, work).expect("a thread can be started").join();
        finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
