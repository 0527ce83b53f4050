//! A confined process: waiting for it, and learning how it ended.
#![allow(unsafe_code, reason = "the standard library does not say what CPU time a process took")]

use crate::errno::check;
use crate::spawn::spawn;
use crate::{Confinement, Limits, pre_exec};
use ludus_student::Capture;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// A long wait is made of short ones, and none counts for more than this. Any more was the grader's
/// own delay, as when it is paused with Ctrl-Z.
const LONGEST_POLL: Duration = Duration::from_millis(20);

/// A running process, which is ended when it is dropped.
///
/// It has no thread of its own. What it prints is read, and its time is counted, only while the
/// grader waits for it.
pub struct Process {
    id: Pid,
    cpu_limit: Duration,
    /// How much longer it will be waited for, before it is killed.
    time_left: Duration,
    /// Where it prints, until that closes.
    output: Option<PipeReader>,
    printed: Capture,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    Killed,
    /// Its id may be another process's now.
    Reaped,
}

/// The ends that the process has: where it reads the questions, and where it replies.
pub type Ends = (PipeReader, PipeWriter);

/// How a process ended.
pub struct Exit {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub out_of_cpu: bool,
    /// Whether the wall clock ran out before the CPU time did: it slept, or the machine is swamped.
    pub stalled: bool,
    pub printed: Capture,
}

impl Exit {
    /// Whether something else ended it, such as a kernel that is short of memory. A confined process
    /// can't send a signal.
    pub fn was_killed(&self) -> bool {
        matches!(self.status.signal(), Some(libc::SIGKILL | libc::SIGTERM)) && !self.out_of_cpu
    }
}

impl Process {
    /// Starts a command, which has no input but its `channel`. Its environment is only what was set on it.
    pub fn start(
        command: Command,
        confinement: Confinement,
        limits: &Limits,
        time_limit: Duration,
        channel: Option<Ends>,
    ) -> io::Result<Process> {
        let (nothing, (output, printer)) = (File::open("/dev/null")?, io::pipe()?);
        let [null, print] = [nothing.as_raw_fd(), printer.as_raw_fd()].map(Some);
        let (questions, replies) =
            channel.as_ref().map(|it| (it.0.as_raw_fd(), it.1.as_raw_fd())).unzip();
        let descriptors = match limits.uses_standard_streams && channel.is_some() {
            true => [questions, replies, print, None, None],
            false => [null, print, print, questions, replies],
        };
        let steps = pre_exec::steps(confinement, limits, descriptors)?;
        Ok(Process {
            // SAFETY: the steps make system calls and nothing else.
            id: unsafe { spawn(command, steps) }?,
            cpu_limit: limits.cpu,
            time_left: time_limit,
            output: Some(output),
            printed: Capture::with_more(limits.more_output_bytes),
            state: State::Running,
        })
    }

    /// Sets how much longer it will be waited for.
    pub fn wait_at_most(&mut self, time: Duration) {
        if !self.time_left.is_zero() {
            self.time_left = time;
        }
    }

    /// Waits until a pipe of its channel is ready. If the time runs out, the process is killed, and
    /// that closes the pipe.
    pub(crate) fn wait_for(&mut self, pipe: &PollFd) -> io::Result<()> {
        while !self.watch(Some(pipe), self.time_left)? {}
        Ok(())
    }

    /// Waits `at_most` so long for a pipe to be ready, or for something to be printed. It says whether
    /// the pipe is ready.
    fn watch(&mut self, pipe: Option<&PollFd>, at_most: Duration) -> io::Result<bool> {
        let output = self.output.as_ref().map(|it| PollFd::new(it, PollFlags::IN));
        let mut watched: Vec<_> = pipe.cloned().into_iter().chain(output).collect();
        let (began, is_running) = (Instant::now(), self.state == State::Running);
        let at_most = at_most.min(LONGEST_POLL);
        let timeout = Timespec::try_from(at_most).ok().filter(|_| is_running);
        match poll(&mut watched, timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = watched.iter().map(|it| !it.revents().is_empty());
        let is_ready = pipe.is_some() && ready.next() == Some(true);
        if let (Some(true), Some(output)) = (ready.next(), &mut self.output) {
            let mut buffer = [0; 8 << 10];
            match output.read(&mut buffer)? {
                0 => self.output = None,
                count => self.printed.write_all(&buffer[..count])?,
            }
        }
        if is_running {
            self.time_left = self.time_left.saturating_sub(began.elapsed().min(at_most));
        }
        if self.time_left.is_zero() {
            self.kill();
        }
        Ok(is_ready)
    }

    /// Ends the process now, if it is still running.
    pub fn kill(&mut self) {
        if self.state == State::Running {
            let _ = kill_process_group(self.id, Signal::KILL);
            self.state = State::Killed;
        }
    }

    pub fn wait(mut self) -> io::Result<Exit> {
        self.reap()
    }

    fn reap(&mut self) -> io::Result<Exit> {
        while self.output.is_some() {
            self.watch(None, self.time_left)?;
        }
        // SAFETY: all zeroes is a valid `rusage`.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
        // The output closes just before the process ends, unless the process has closed it and goes on.
        loop {
            let flags = if self.state == State::Running { libc::WNOHANG } else { 0 };
            // SAFETY: the pointers outlive the call.
            let reaped =
                unsafe { libc::wait4(self.id.as_raw_pid(), &mut status, flags, &mut usage) };
            if reaped != 0 {
                self.state = State::Reaped;
                break check(reaped)?;
            }
            self.watch(None, Duration::from_millis(1))?;
        }

        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let (status, cpu) =
            (ExitStatus::from_raw(status), time(usage.ru_utime) + time(usage.ru_stime));
        let out_of_cpu = status.signal() == Some(libc::SIGPROF) || cpu > self.cpu_limit;
        let (stalled, printed) =
            (self.time_left.is_zero() && !out_of_cpu, std::mem::take(&mut self.printed));
        Ok(Exit { status, cpu, out_of_cpu, stalled, printed })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.state != State::Reaped {
            self.kill();
            let _ = self.reap();
        }
    }
}
