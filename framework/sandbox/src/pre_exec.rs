//! The steps by which a new process confines itself, before it runs its program.
#![allow(unsafe_code, reason = "a process can confine itself only by system calls")]

use crate::errno::check;
use crate::{Confinement, Limits, Memory};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

const MEGABYTE: u64 = 1 << 20;

/// What a process is to have as its descriptors 0 to 4. It has no other.
pub(crate) type Descriptors = [Option<RawFd>; 5];

/// Does beforehand all that needs memory, and returns the steps that the new process takes itself.
pub(crate) fn steps(
    confinement: Confinement,
    limits: &Limits,
    descriptors: Descriptors,
) -> io::Result<impl Fn() -> io::Result<()> + Send + Sync + use<>> {
    let (&Limits { cpu, memory, file_megabytes, .. }, confine) =
        (limits, confine(confinement, limits)?);
    Ok(move || {
        limit(cpu, memory, file_megabytes)?;
        confine(descriptors)
    })
}

/// Sets the limits of the calling process.
fn limit(cpu: Duration, memory: Memory, file_megabytes: u64) -> io::Result<()> {
    let (memory, stack) = match memory {
        Memory::Total(megabytes) => ((Resource::As, megabytes * MEGABYTE), Some(8 * MEGABYTE)),
        Memory::Data(megabytes) => ((Resource::Data, megabytes * MEGABYTE), None),
    };
    let limits = [
        // macOS refuses a limit on memory.
        Some(memory).filter(|_| cfg!(target_os = "linux")),
        stack.map(|bytes| (Resource::Stack, bytes)),
        Some((Resource::Fsize, file_megabytes * MEGABYTE)),
        Some((Resource::Core, 0)),
        Some((Resource::Cpu, cpu.as_secs() + 2)),
    ];
    for (resource, most) in limits.into_iter().flatten() {
        // A container may have set a tighter limit already, which only root could loosen.
        let most = Some(most.min(getrlimit(resource).maximum.unwrap_or(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // RLIMIT_CPU counts whole seconds, so it only backs up this timer, which outlasts the exec.
    let timer = libc::itimerval {
        it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 },
        it_value: libc::timeval { tv_sec: cpu.as_secs() as _, tv_usec: cpu.subsec_micros() as _ },
    };
    // SAFETY: the first pointer outlives the call, and the second may be null.
    check(unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) })
}

/// Gives each descriptor its number, and keeps it open across the exec.
fn connect(mut descriptors: Descriptors) -> io::Result<()> {
    // One may have the number that another is to take, so they all step aside first.
    let aside = descriptors.len() as RawFd;
    for descriptor in descriptors.iter_mut().flatten() {
        // SAFETY: it takes no pointers.
        *descriptor = unsafe { libc::fcntl(*descriptor, libc::F_DUPFD_CLOEXEC, aside) };
        check(*descriptor)?;
    }
    for (number, descriptor) in (0..).zip(descriptors) {
        // SAFETY: it takes no pointers, and nothing uses what had this number afterwards.
        descriptor.map_or(Ok(()), |it| check(unsafe { libc::dup2(it, number) }))?;
    }
    Ok(())
}

/// The steps that differ from one system to another.
#[cfg(target_os = "linux")]
fn confine(
    confinement: Confinement,
    limits: &Limits,
) -> io::Result<impl Fn(Descriptors) -> io::Result<()> + Send + Sync + use<>> {
    use rustix::process::{Gid, Signal, Uid, set_parent_process_death_signal};
    use rustix::thread;
    use std::os::fd::AsRawFd;

    let user = (confinement == Confinement::OtherUser).then(unused_uid);
    if let (Some(_), Some(folder)) = (user, &limits.write) {
        std::os::unix::fs::chown(folder, user, user)?;
    }
    let files = (confinement == Confinement::Landlock).then(|| crate::files::ruleset(limits));
    let calls =
        (confinement != Confinement::Unconfined).then(|| crate::syscalls::filter(limits.syscalls));
    let (files, calls) = (files.transpose()?, calls.transpose().map_err(io::Error::other)?);
    Ok(move |descriptors| {
        if let Some(user) = user {
            // The C library's functions would tell the grader's threads to do the same.
            thread::set_thread_groups(&[])?;
            thread::set_thread_gid(Gid::from_raw(user))?;
            thread::set_thread_uid(Uid::from_raw(user))?;
        }
        set_parent_process_death_signal(Some(Signal::KILL))?;
        // Whatever the grader inherited stays behind. An old kernel lacks the call.
        // SAFETY: it takes no pointers.
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        if let Some(files) = &files {
            thread::set_no_new_privs(true)?;
            // SAFETY: it takes no pointers.
            check(unsafe {
                libc::syscall(libc::SYS_landlock_restrict_self, files.as_raw_fd(), 0)
            })?;
        }
        // This may replace the descriptor of the Landlock rules, and the filter would forbid it.
        connect(descriptors)?;
        let applied = calls.as_deref().map_or(Ok(()), seccompiler::apply_filter);
        applied.map_err(|_| io::Error::last_os_error())
    })
}

#[cfg(not(target_os = "linux"))]
fn confine(
    confinement: Confinement,
    _: &Limits,
) -> io::Result<impl Fn(Descriptors) -> io::Result<()> + Send + Sync + use<>> {
    match confinement {
        Confinement::Unconfined => Ok(connect),
        _ => Err(io::Error::other("confinement needs Linux")),
    }
}

/// A user id that nobody has, and that no other confined process has just now: two students with
/// one id could look into each other through `/proc`.
#[cfg(target_os = "linux")]
fn unused_uid() -> u32 {
    use std::sync::atomic::{AtomicU32, Ordering};

    static STARTED: AtomicU32 = AtomicU32::new(0);
    61_000 + (std::process::id() * 101 + STARTED.fetch_add(1, Ordering::Relaxed)) % 4_000
}
