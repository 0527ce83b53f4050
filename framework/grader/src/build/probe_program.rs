//! Not a module: this makes a program of a quiz's probe. `MODULE` stands for the assignment's.
//!
//! Before each question come the change to make and the most steps to take. Before an answer comes its trace.

use assignment::ludus_probe::{begin, take_trace};
use ludus_protocol::Reply;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::FromRawFd;
use std::sync::Arc;

fn main() {
    if std::env::args_os().len() > 1 {
        return;
    }
    // SAFETY: the grader opened this descriptor for us, and nothing else owns it.
    let channel = unsafe { std::fs::File::from_raw_fd(3) };
    for line in BufReader::new(&channel).lines().map_while(Result::ok) {
        let [change, limit, question] = Vec::from_iter(line.splitn(3, ' '))[..] else { continue };
        // A new solution remembers no earlier question.
        begin(0, usize::MAX);
        let questions = MODULE::questions(Arc::new(assignment::Solution::default()));
        take_trace();
        begin(change.parse().unwrap(), limit.parse().unwrap());
        let reply = match questions.reply(question) {
            Reply::Answer(answer) => Reply::Answer(format!("{} {answer}", take_trace())),
            other => other,
        };
        let _ = (&channel).write_all(format!("{reply}\n").as_bytes());
    }
}
