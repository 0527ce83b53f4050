//! A student's player in a second process: today's, or a version that was kept.
//!
//! Questions go to its input. Its replies share its output with whatever the student prints, so each
//! has a mark in front.

use crate::Handout;
use ludus_protocol::{Reply, turn_question};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The hidden command that makes the runner such a process.
pub(crate) const COMMAND: &str = "answer-turns";

const MARK: &str = "\u{1}reply ";

/// The longest that a turn may take at home, where a laptop may be slow.
const LONGEST_TURN: Duration = Duration::from_secs(3);

pub(crate) struct RemotePlayer {
    runner: PathBuf,
    /// It is started when it is needed, and again after a crash.
    process: Option<(Child, Receiver<Reply>)>,
    /// All the time that it has been waited for.
    pub(crate) waited: Duration,
    /// What it has not written yet, if it has reached a `todo!()`.
    pub(crate) unwritten: Option<String>,
    pub(crate) has_hung: bool,
}

impl RemotePlayer {
    pub(crate) fn new(runner: &Path) -> RemotePlayer {
        RemotePlayer {
            runner: runner.into(),
            process: None,
            waited: Duration::ZERO,
            unwritten: None,
            has_hung: false,
        }
    }

    /// The moves of a turn, or why there are none.
    pub(crate) fn ask(&mut self, position: &str, seed: u64) -> Result<String, String> {
        let (mut child, replies) = match self.process.take() {
            Some(process) => process,
            None => start(&self.runner).map_err(|error| format!("it can't be started: {error}"))?,
        };
        let (question, asked) = (turn_question(position, seed) + "\n", Instant::now());
        // If the program has died, the lack of a reply will tell.
        let _ = child.stdin.as_mut().map(|input| input.write_all(question.as_bytes()));
        let reply = replies.recv_timeout(LONGEST_TURN);
        self.waited += asked.elapsed();
        self.process = Some((child, replies));
        match reply {
            Ok(Reply::Answer(moves)) => Ok(moves),
            Ok(Reply::NotStarted(what)) => Err(self.unwritten.insert(what).clone()),
            Ok(Reply::Broke(why) | Reply::Refused(why)) => Err(why),
            Err(silence) => {
                self.stop();
                self.has_hung = silence == RecvTimeoutError::Timeout;
                Err(match self.has_hung {
                    true => format!("it gave no move in {} seconds", LONGEST_TURN.as_secs()),
                    false => "the program crashed".to_string(),
                })
            }
        }
    }

    fn stop(&mut self) {
        if let Some((mut child, _)) = self.process.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

impl Drop for RemotePlayer {
    fn drop(&mut self) {
        self.stop();
    }
}

fn start(runner: &Path) -> io::Result<(Child, Receiver<Reply>)> {
    let ((output, writer), (sender, replies)) = (io::pipe()?, mpsc::channel());
    let child = Command::new(runner)
        .arg(COMMAND)
        .stdin(Stdio::piped())
        .stdout(writer)
        .stderr(Stdio::null())
        .spawn()?;
    thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        lines
            .filter_map(|line| Reply::read(line.split_once(MARK)?.1))
            .try_for_each(|reply| sender.send(reply))
    });
    Ok((child, replies))
}

/// The second process's side.
pub(crate) fn answer(handout: &Handout) -> io::Result<()> {
    let questions = (handout.questions)();
    io::stdin()
        .lines()
        .try_for_each(|line| writeln!(io::stdout(), "{MARK}{}", questions.reply(&line?)))
}
