//! Keeping `grades.csv`, the feedback and the report up to date while people mark.

use crate::publish::{is_out_of_date, note_out_of_date, publish};
use anyhow::Result;
use jiff::Timestamp;
use ludus_course::{Course, Results};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Changes that come within this time of one are written with it.
const PAUSE: Duration = Duration::from_secs(1);

/// After writing, it rests this many times as long. So a class of any size leaves time for the markers.
const REST: u32 = 10;

pub(super) struct Publisher {
    results: Results,
    course: Course,
    wake: Sender<()>,
    /// Why the latest try failed, if it did.
    problem: Mutex<Option<String>>,
}

impl Publisher {
    /// It works on a thread of its own, and begins with whatever an earlier server left unwritten.
    pub(super) fn start(results: Results, course: Course) -> Arc<Publisher> {
        let (wake, woken) = channel();
        _ = wake.send(());
        let publisher = Arc::new(Publisher { results, course, wake, problem: Mutex::default() });
        let worker = Arc::clone(&publisher);
        thread::spawn(move || {
            while woken.recv().is_ok() {
                thread::sleep(PAUSE);
                woken.try_iter().for_each(drop);
                let start = Instant::now();
                if is_out_of_date(&worker.results) && worker.publish().is_err() {
                    _ = worker.wake.send(());
                }
                thread::sleep(REST * start.elapsed());
            }
        });
        publisher
    }

    pub(super) fn note_change(&self) -> Result<()> {
        note_out_of_date(&self.results)?;
        Ok(self.wake.send(())?)
    }

    /// Writes everything now, under the course's settings of now.
    pub(super) fn publish(&self) -> Result<()> {
        let course = self.course.read_again();
        let done = course.and_then(|course| publish(&self.results, &course, Timestamp::now()));
        let problem = done.as_ref().err().map(|error| format!("{error:#}"));
        *self.problem.lock().unwrap_or_else(PoisonError::into_inner) = problem;
        done.map(drop)
    }

    /// Why the files are out of date and will stay so, if they will.
    pub(super) fn problem(&self) -> Option<String> {
        self.problem.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
