//! What happens between Ctrl-C, or `kill`, and the end of the process.

use anyhow::Result;
use libc::{SIGINT, SIGTERM};
use ludus_grader::internal::abandon_grading;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

static LAST_WORK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has an interruption remove the scratch folders, and then end the process as it usually does.
pub(crate) fn clean_up_when_interrupted() -> Result<()> {
    static WATCHING: AtomicBool = AtomicBool::new(false);
    if !WATCHING.swap(true, Ordering::Relaxed) {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        thread::spawn(move || {
            let signal = signals.forever().next()?;
            LAST_WORK.get().into_iter().for_each(|work| work());
            abandon_grading();
            emulate_default_handler(signal).ok()
        });
    }
    Ok(())
}

/// The same, after one last piece of work. A process has only one such piece.
pub(crate) fn finish_when_interrupted(work: impl Fn() + Send + Sync + 'static) -> Result<()> {
    LAST_WORK.get_or_init(|| Box::new(work));
    clean_up_when_interrupted()
}
