//! Not a module: this makes a program of a student's library. `MODULE` stands for the assignment's.

use std::os::fd::FromRawFd;
use std::sync::Arc;

fn main() {
    // With an argument, it only shows that it can start.
    if std::env::args_os().len() > 1 {
        return;
    }
    let questions = MODULE::questions(Arc::new(assignment::Solution::default()));
    // SAFETY: the grader opened this descriptor for us, and nothing else owns it.
    let channel = unsafe { std::fs::File::from_raw_fd(3) };
    let _ = ludus_protocol::serve(&questions, &mut &channel, &mut &channel);
}
