//! Starting a process that takes some steps of its own before it runs its program.
#![allow(unsafe_code, reason = "only a system call can start a process without copying this one")]

use std::io;
use std::process::Command;

/// Runs a command's program, which must be given by its path, and returns the id of its process.
/// Its environment is only what was set on it.
///
/// The standard library would `fork` to call `prepare`. That copies the grader's page tables, and
/// then costs it a fault for each page that it writes, and a tournament would do so twice a game.
/// Here the new process borrows the grader's memory, as in `posix_spawn`, while this thread waits.
///
/// # Safety
///
/// `prepare` must make system calls and nothing else: it takes no lock and no memory.
#[cfg(target_os = "linux")]
pub(super) unsafe fn spawn(
    command: Command,
    prepare: impl Fn() -> io::Result<()>,
) -> io::Result<libc::pid_t> {
    use super::check;
    use std::ffi::{CString, OsStr, c_int, c_void};
    use std::os::unix::ffi::OsStrExt;
    use std::{iter, ptr};

    const STACK_BYTES: usize = 64 << 10;

    extern "C" fn begin(steps: *mut c_void) -> c_int {
        // SAFETY: this is the pointer that `clone` was given, and its owner is waiting.
        let steps = unsafe { &mut *steps.cast::<&mut dyn FnMut()>() };
        steps();
        libc::EXIT_FAILURE
    }

    let text = |parts: &[&OsStr]| CString::new(parts.join("=".as_ref()).as_bytes());
    let words = iter::once(command.get_program()).chain(command.get_args());
    let words = words.map(|word| text(&[word])).collect::<Result<Vec<_>, _>>()?;
    let variables = command.get_envs().filter_map(|(name, value)| Some(text(&[name, value?])));
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let folder = text(&[command.get_current_dir().unwrap_or(".".as_ref()).as_os_str()])?;
    let [argv, envp] = [&words, &variables]
        .map(|list| Vec::from_iter(list.iter().map(|it| it.as_ptr()).chain([ptr::null()])));

    // SAFETY: the strings and the two lists are terminated, and outlive the calls.
    let run = || unsafe {
        // The Rust runtime ignores this signal, which a program would inherit.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        check(libc::chdir(folder.as_ptr()))?;
        prepare()?;
        check(libc::execve(argv[0], argv.as_ptr(), envp.as_ptr()))
    };
    let mut outcome = Ok(());
    let mut steps: &mut dyn FnMut() = &mut || outcome = run();
    let mut stack = Vec::<u128>::with_capacity(STACK_BYTES / size_of::<u128>());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: `clone` returns only when the process has run its program or ended. Until then it uses
    // its own stack, and writes to nothing else but `outcome` and the `errno` of this thread.
    let id = unsafe { libc::clone(begin, top.cast(), flags, (&raw mut steps).cast()) };
    check(id)?;
    if outcome.is_err() {
        // SAFETY: the pointer may be null.
        unsafe { libc::waitpid(id, ptr::null_mut(), 0) };
    }
    outcome.map(|()| id)
}

#[cfg(not(target_os = "linux"))]
pub(super) unsafe fn spawn(
    mut command: Command,
    prepare: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<libc::pid_t> {
    use std::os::unix::process::CommandExt;
    // SAFETY: `pre_exec` asks of `prepare` what this function does.
    Ok(unsafe { command.pre_exec(prepare) }.spawn()?.id() as libc::pid_t)
}
