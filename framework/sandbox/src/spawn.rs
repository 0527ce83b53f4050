//! Starting a process that takes some steps of its own before it runs its program.
#![allow(unsafe_code, reason = "only a system call can start a process without copying this one")]

use rustix::process::Pid;
use std::io;
use std::process::Command;

/// Runs a command's program, which must be given by its path, and returns the id of its process.
/// It leads a process group of its own, and its environment is only what was set on it.
///
/// The standard library would `fork` to call `prepare`. That copies the grader's page tables, and
/// then costs it a fault for each page that it writes, and a tournament would do so twice a game.
/// Here the new process borrows the grader's memory, as in `posix_spawn`, while this thread waits.
///
/// The kernel keeps the "dumpable" flag with that memory. So once `prepare` has called `setuid`, the
/// grader itself is no longer dumpable: it leaves no core file, and only root can trace it. Only root
/// confines in that way, so nothing is lost.
///
/// # Safety
///
/// `prepare` must make system calls and nothing else: it takes no lock and no memory.
#[cfg(target_os = "linux")]
pub(crate) unsafe fn spawn(
    command: Command,
    prepare: impl Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    use crate::errno::check;
    use crate::signals::{self, Blocked};
    use crate::stack::Stack;
    use rustix::process::{WaitOptions, chdir, setpgid, waitpid};
    use std::ffi::{CString, OsStr, c_int, c_void};
    use std::os::unix::ffi::OsStrExt;
    use std::{iter, ptr};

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
        .map(|list| list.iter().map(|it| it.as_ptr()).chain([ptr::null()]).collect::<Vec<_>>());

    // SAFETY: the strings and the two lists are terminated, and outlive the calls.
    let run = || unsafe {
        setpgid(None, None)?;
        signals::start_afresh()?;
        chdir(&folder)?;
        prepare()?;
        check(libc::execve(argv[0], argv.as_ptr(), envp.as_ptr()))
    };
    let mut outcome = Ok(());
    let mut steps: &mut dyn FnMut() = &mut || outcome = run();
    // A handler of the grader's must not run in the new process, where it would write our memory.
    let (stack, _blocked) = (Stack::new()?, Blocked::all()?);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: `clone` returns only when the process has run its program or ended. Until then it uses
    // its own stack, and writes to nothing else but `outcome` and the `errno` of this thread.
    let id = unsafe { libc::clone(begin, stack.top(), flags, (&raw mut steps).cast()) };
    let id = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    if outcome.is_err() {
        waitpid(Some(id), WaitOptions::empty())?;
    }
    outcome.map(|()| id)
}

#[cfg(not(target_os = "linux"))]
pub(crate) unsafe fn spawn(
    mut command: Command,
    prepare: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Pid> {
    use std::os::unix::process::CommandExt;
    // SAFETY: `pre_exec` asks of `prepare` what this function does.
    Ok(Pid::from_child(&unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?))
}
