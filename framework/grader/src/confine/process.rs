//! Starting a confined process, and learning how it ended.
#![allow(
    unsafe_code,
    reason = "a process can be confined only by system calls between fork and exec"
)]

use super::{Allowance, Confinement, PROGRAM_MEGABYTES, Role};
use ludus_student::Capture;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// The descriptor on which a program is asked its questions, apart from all that it prints.
const CHANNEL: RawFd = 3;

const MEGABYTE: u64 = 1 << 20;

/// A running process, which is ended when it is dropped.
pub(crate) struct Process {
    id: libc::pid_t,
    cpu_limit: Duration,
    printed: Option<JoinHandle<Capture>>,
    /// Ends the process unless it hears first that there is no need, and says whether it did.
    watchdog: Option<(mpsc::Sender<()>, JoinHandle<bool>)>,
}

/// How a process ended.
pub(crate) struct Exit {
    pub(crate) status: ExitStatus,
    pub(crate) cpu: Duration,
    pub(crate) out_of_cpu: bool,
    /// Whether the wall clock ran out before the CPU time did: it slept, or the machine is swamped.
    pub(crate) stalled: bool,
    pub(crate) printed: Capture,
}

impl Exit {
    /// Whether something else ended it, such as a kernel that is short of memory. A confined process
    /// can't send a signal.
    pub(crate) fn was_killed(&self) -> bool {
        matches!(self.status.signal(), Some(libc::SIGKILL | libc::SIGTERM)) && !self.out_of_cpu
    }
}

impl Process {
    /// Starts a command with no input. Its environment is only what was set on it.
    pub(crate) fn start(
        mut command: Command,
        confinement: Confinement,
        allowance: &Allowance,
        time_limit: Duration,
        mut channel: Option<OwnedFd>,
    ) -> io::Result<Process> {
        let (printed, printer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(printer.try_clone()?).stderr(printer).process_group(0);
        if let Some(channel) = channel.take_if(|_| allowance.role == Role::Interpreter) {
            command.stdin(channel.try_clone()?).stdout(channel);
        }
        if confinement == Confinement::OtherUser {
            let stranger = stranger();
            command.uid(stranger).gid(stranger);
            if let Some(folder) = &allowance.write {
                std::os::unix::fs::chown(folder, Some(stranger), Some(stranger))?;
            }
        }
        let (role, cpu_limit) = (allowance.role, allowance.cpu);
        let enter = entrance(confinement, allowance)?;
        let prepare = move || {
            limit(role, cpu_limit)?;
            enter(channel.as_ref().map(AsRawFd::as_raw_fd))
        };
        // SAFETY: `prepare` makes system calls and nothing else: it takes no lock and no memory.
        let id = unsafe { command.pre_exec(prepare) }.spawn()?.id() as libc::pid_t;

        let (stand_down, order) = mpsc::channel();
        let watchdog = thread::spawn(move || {
            let overdue = order.recv_timeout(time_limit) == Err(RecvTimeoutError::Timeout);
            if overdue {
                kill(id);
            }
            overdue
        });
        let (printed, watchdog) = (Some(Capture::drain(printed)), Some((stand_down, watchdog)));
        Ok(Process { id, cpu_limit, printed, watchdog })
    }

    /// Ends the process now, if it is still running.
    pub(crate) fn kill(&self) {
        kill(self.id);
    }

    /// Waits for the process to end.
    pub(crate) fn wait(mut self) -> io::Result<Exit> {
        self.reap()
    }

    fn reap(&mut self) -> io::Result<Exit> {
        // The output closes when the process ends. Until it is reaped its id can't be reused, so
        // the watchdog is dismissed in between and never kills a stranger.
        let printed = self.printed.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        // SAFETY: all zeroes is a valid `siginfo_t` and `rusage`, and the pointers outlive the calls.
        let (mut info, mut usage, mut status) =
            unsafe { (std::mem::zeroed(), std::mem::zeroed(), 0) };
        let leave_unreaped = libc::WEXITED | libc::WNOWAIT;
        let ended =
            check(unsafe { libc::waitid(libc::P_PID, self.id as _, &mut info, leave_unreaped) });
        let stalled = self.watchdog.take().is_some_and(|(stand_down, watchdog)| {
            drop(stand_down);
            watchdog.join().unwrap_or(true)
        });
        ended?;
        check(unsafe { libc::wait4(self.id, &mut status, 0, &mut usage) })?;

        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let (status, cpu) =
            (ExitStatus::from_raw(status), time(usage.ru_utime) + time(usage.ru_stime));
        let out_of_cpu = status.signal() == Some(libc::SIGPROF) || cpu > self.cpu_limit;
        Ok(Exit { status, cpu, out_of_cpu, stalled: stalled && !out_of_cpu, printed })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.watchdog.is_some() {
            self.kill();
            let _ = self.reap();
        }
    }
}

fn kill(group: libc::pid_t) {
    // SAFETY: it takes no pointers, and the group is that of a child which has not been reaped.
    unsafe { libc::kill(-group, libc::SIGKILL) };
}

/// A user id that nobody has, and that no other confined process has just now: two students with
/// one id could look into each other through `/proc`.
fn stranger() -> u32 {
    static STARTED: AtomicU32 = AtomicU32::new(0);
    61_000 + (std::process::id() * 101 + STARTED.fetch_add(1, Ordering::Relaxed)) % 4_000
}

fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Sets the limits of the calling process.
fn limit(role: Role, cpu: Duration) -> io::Result<()> {
    let (memory, stack, file_size) = match role {
        // rustc reserves far more address space than it uses.
        Role::Compiler => ((libc::RLIMIT_DATA, 2048 * MEGABYTE), None, 256 * MEGABYTE),
        Role::Program | Role::Interpreter => {
            ((libc::RLIMIT_AS, PROGRAM_MEGABYTES * MEGABYTE), Some(8 * MEGABYTE), 0)
        }
    };
    let limits = [
        // macOS refuses a limit on memory.
        Some(memory).filter(|_| cfg!(target_os = "linux")),
        stack.map(|bytes| (libc::RLIMIT_STACK, bytes)),
        Some((libc::RLIMIT_FSIZE, file_size)),
        Some((libc::RLIMIT_CORE, 0)),
        Some((libc::RLIMIT_CPU, cpu.as_secs() + 2)),
    ];
    for (resource, most) in limits.into_iter().flatten() {
        let mut inherited = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both pointers outlive their calls.
        unsafe {
            check(libc::getrlimit(resource, &mut inherited))?;
            // A container may have set a tighter limit already, which only root could loosen.
            let most = most.min(inherited.rlim_max);
            check(libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }))?;
        }
    }
    // RLIMIT_CPU counts whole seconds, so it only backs up this timer, which outlasts the exec.
    let timer = libc::itimerval {
        it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 },
        it_value: libc::timeval { tv_sec: cpu.as_secs() as _, tv_usec: cpu.subsec_micros() as _ },
    };
    // SAFETY: the first pointer outlives the call, and the second may be null.
    check(unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) })
}

/// Moves a descriptor to [`CHANNEL`], and keeps it open across the exec.
fn connect(channel: Option<RawFd>) -> io::Result<()> {
    let Some(channel) = channel else { return Ok(()) };
    // SAFETY: neither call takes a pointer, and nothing in this process uses CHANNEL afterwards.
    check(unsafe { libc::dup2(channel, CHANNEL) })?;
    check(unsafe { libc::fcntl(CHANNEL, libc::F_SETFD, 0) })
}

/// Does beforehand all that needs memory, and returns the steps that the new process takes itself.
#[cfg(target_os = "linux")]
fn entrance(
    confinement: Confinement,
    allowance: &Allowance,
) -> io::Result<impl Fn(Option<RawFd>) -> io::Result<()> + Send + Sync + use<>> {
    let files = (confinement == Confinement::Landlock).then(|| super::files::ruleset(allowance));
    let calls =
        (confinement != Confinement::Unconfined).then(|| super::syscalls::filter(allowance.role));
    let (files, calls) = (files.transpose()?, calls.transpose().map_err(io::Error::other)?);
    Ok(move |channel| {
        // SAFETY: none of these calls takes a pointer.
        unsafe {
            check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
            // Whatever the grader inherited stays behind. An old kernel lacks the call.
            libc::syscall(libc::SYS_close_range, CHANNEL, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            if let Some(files) = &files {
                check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
                check(libc::syscall(libc::SYS_landlock_restrict_self, files.as_raw_fd(), 0))?;
            }
        }
        connect(channel)?;
        let applied = calls.as_deref().map_or(Ok(()), seccompiler::apply_filter);
        applied.map_err(|_| io::Error::last_os_error())
    })
}

#[cfg(not(target_os = "linux"))]
fn entrance(
    confinement: Confinement,
    _: &Allowance,
) -> io::Result<impl Fn(Option<RawFd>) -> io::Result<()> + Send + Sync + use<>> {
    match confinement {
        Confinement::Unconfined => Ok(connect),
        _ => Err(io::Error::other("confinement needs Linux")),
    }
}
