//! The steps by which a new process confines itself, before it runs its program.
#![allow(unsafe_code, reason = "a process can confine itself only by system calls")]

use super::{Allowance, Confinement, PROGRAM_MEGABYTES, Role, check};
use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

const MEGABYTE: u64 = 1 << 20;

/// What a process is to have as its descriptors 0 to 4. It has no other.
pub(super) type Descriptors = [Option<RawFd>; 5];

/// Does beforehand all that needs memory, and returns the steps that the new process takes itself.
pub(super) fn steps(
    confinement: Confinement,
    allowance: &Allowance,
    descriptors: Descriptors,
) -> io::Result<impl Fn() -> io::Result<()> + Send + Sync + use<>> {
    let (role, cpu, enter) = (allowance.role, allowance.cpu, entrance(confinement, allowance)?);
    Ok(move || {
        limit(role, cpu)?;
        enter(descriptors)
    })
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
fn entrance(
    confinement: Confinement,
    allowance: &Allowance,
) -> io::Result<impl Fn(Descriptors) -> io::Result<()> + Send + Sync + use<>> {
    use std::os::fd::AsRawFd;

    let user = (confinement == Confinement::OtherUser).then(stranger);
    if let (Some(_), Some(folder)) = (user, &allowance.write) {
        std::os::unix::fs::chown(folder, user, user)?;
    }
    let files = (confinement == Confinement::Landlock).then(|| super::files::ruleset(allowance));
    let calls =
        (confinement != Confinement::Unconfined).then(|| super::syscalls::filter(allowance.role));
    let (files, calls) = (files.transpose()?, calls.transpose().map_err(io::Error::other)?);
    Ok(move |descriptors| {
        // SAFETY: none of these calls follows a pointer.
        unsafe {
            if let Some(user) = user {
                // The C library's functions would tell the grader's threads to do the same.
                check(libc::syscall(libc::SYS_setgroups, 0, 0))?;
                check(libc::syscall(libc::SYS_setgid, user))?;
                check(libc::syscall(libc::SYS_setuid, user))?;
            }
            check(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
            // Whatever the grader inherited stays behind. An old kernel lacks the call.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            if let Some(files) = &files {
                check(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
                check(libc::syscall(libc::SYS_landlock_restrict_self, files.as_raw_fd(), 0))?;
            }
        }
        // This may replace the descriptor of the Landlock rules, and the filter would forbid it.
        connect(descriptors)?;
        let applied = calls.as_deref().map_or(Ok(()), seccompiler::apply_filter);
        applied.map_err(|_| io::Error::last_os_error())
    })
}

#[cfg(not(target_os = "linux"))]
fn entrance(
    confinement: Confinement,
    _: &Allowance,
) -> io::Result<impl Fn(Descriptors) -> io::Result<()> + Send + Sync + use<>> {
    match confinement {
        Confinement::Unconfined => Ok(connect),
        _ => Err(io::Error::other("confinement needs Linux")),
    }
}

/// A user id that nobody has, and that no other confined process has just now: two students with
/// one id could look into each other through `/proc`.
#[cfg(target_os = "linux")]
fn stranger() -> u32 {
    use std::sync::atomic::{AtomicU32, Ordering};

    static STARTED: AtomicU32 = AtomicU32::new(0);
    61_000 + (std::process::id() * 101 + STARTED.fetch_add(1, Ordering::Relaxed)) % 4_000
}
