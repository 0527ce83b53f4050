//! Running a compiler or a program that can't be trusted.
//!
//! No one mechanism is enough. Landlock, or failing that another user id, guards the files; a
//! seccomp allow-list takes away sockets, signals and new processes; resource limits bound the
//! time and the memory; and the environment is empty.

mod channel;
mod entrance;
#[cfg(target_os = "linux")]
mod files;
mod process;
#[cfg(target_os = "linux")]
mod signals;
mod spawn;
#[cfg(target_os = "linux")]
mod stack;
#[cfg(target_os = "linux")]
mod syscalls;
#[cfg(test)]
mod tests;
mod undecided;

pub(crate) use channel::{Channel, Ends};
pub(crate) use process::{Exit, Process};
pub(crate) use undecided::Undecided;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// How untrusted code is kept from the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// Landlock and seccomp.
    Landlock,
    /// Another user id and seccomp: for root, where there is no Landlock. It hides only the files
    /// that are hidden from other users.
    OtherUser,
    /// Nothing but the limits on time, memory and output.
    Unconfined,
}

impl Confinement {
    /// Its name in the results.
    pub fn name(self) -> &'static str {
        match self {
            Confinement::Landlock => "landlock",
            Confinement::OtherUser => "other-user",
            Confinement::Unconfined => "unconfined",
        }
    }
}

/// What one process is allowed.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux can guard files"))]
pub(crate) struct Allowance {
    pub(crate) role: Role,
    /// The files and folders that it may read and run, besides the system's libraries.
    pub(crate) read: Vec<PathBuf>,
    /// The one folder that it may write in.
    pub(crate) write: Option<PathBuf>,
    pub(crate) cpu: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// `rustc` and the linker, which need threads, processes and a scratch folder.
    Compiler,
    /// A student's program, which needs nothing but to compute.
    Program,
    /// An interpreter with a student's program, which must also find its own libraries. It is
    /// questioned on its standard input and output, and prints on its standard error.
    Interpreter,
}

/// The most memory that a student's program may have, in megabytes.
pub const PROGRAM_MEGABYTES: u64 = 256;

/// The error of a system call, if it failed.
fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
