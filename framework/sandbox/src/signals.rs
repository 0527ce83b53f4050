//! Keeping the grader's signals away from a process that still shares its memory.
#![allow(unsafe_code, reason = "the standard library has no way to block a signal")]

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, sigset_t};
use std::{io, mem, ptr};

/// While this lives, no signal reaches this thread, or a process that the thread starts.
pub(crate) struct Blocked {
    before: sigset_t,
}

impl Blocked {
    pub(crate) fn all() -> io::Result<Blocked> {
        // SAFETY: all zeroes is the empty set, and the pointer outlives the call.
        let all = unsafe {
            let mut all = mem::zeroed();
            libc::sigfillset(&mut all);
            all
        };
        Ok(Blocked { before: block(&all)? })
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        let _ = block(&self.before);
    }
}

/// Gives every signal its default effect, and then lets them all in. It is for a new process that has
/// just left the grader's process group.
pub(crate) fn start_afresh() -> io::Result<()> {
    // SAFETY: none of these installs a handler, and all zeroes is the empty set.
    unsafe {
        // Ignoring a signal discards one that is waiting, such as a Ctrl-Z that was meant for the
        // grader. `fg` would never wake this process, and the grader would wait for it for ever.
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP] {
            libc::signal(signal, SIG_IGN);
        }
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, SIG_DFL);
        }
        block(&mem::zeroed()).map(drop)
    }
}

/// Blocks just these signals in this thread, and returns those that were blocked before.
fn block(signals: &sigset_t) -> io::Result<sigset_t> {
    // SAFETY: all zeroes is the empty set, and both pointers outlive the call.
    unsafe {
        let mut before = mem::zeroed();
        match libc::pthread_sigmask(libc::SIG_SETMASK, signals, ptr::from_mut(&mut before)) {
            0 => Ok(before),
            code => Err(io::Error::from_raw_os_error(code)),
        }
    }
}
