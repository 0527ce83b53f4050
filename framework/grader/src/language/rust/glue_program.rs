//! Not a module: this makes a program of a student's library. `QUESTIONS` stands for the assignment's.

use std::os::fd::FromRawFd;

fn main() {
    // With an argument, it only shows that it can start.
    if std::env::args_os().len() > 1 {
        return;
    }
    let questions = QUESTIONS;
    // SAFETY: the grader opened these descriptors for us, and nothing else owns them.
    let [mut input, mut output] = [3, 4].map(|it| unsafe { std::fs::File::from_raw_fd(it) });
    let _ = ludus_protocol::serve(&questions, &mut input, &mut output);
}
