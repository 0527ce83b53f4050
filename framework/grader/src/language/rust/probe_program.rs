//! Not a module: this makes a program of a probe. `QUESTIONS` stands for the assignment's.
//!
//! Before each question come the change to make and the most steps to take. Before an answer comes its trace.

use assignment::ludus_probe::{begin, take_trace};
use ludus_protocol::Reply;
use ludus_protocol::calls::take_key_operations;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::FromRawFd;

fn main() {
    if std::env::args_os().len() > 1 {
        return;
    }
    // SAFETY: the grader opened these descriptors for us, and nothing else owns them.
    let [input, mut output] = [3, 4].map(|it| unsafe { std::fs::File::from_raw_fd(it) });
    for line in BufReader::new(input).lines().map_while(Result::ok) {
        let [change, limit, question] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { continue };
        // A new solution remembers no earlier question.
        begin(0, usize::MAX);
        let questions = QUESTIONS;
        take_trace();
        take_key_operations();
        begin(change.parse().unwrap(), limit.parse().unwrap());
        let reply = match questions.reply(question) {
            Reply::Answer(answer) => Reply::Answer(format!("{}+{} {answer}", take_key_operations(), take_trace())),
            other => other,
        };
        let _ = output.write_all(format!("{reply}\n").as_bytes());
    }
}
