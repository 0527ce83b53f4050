//! Running a compiler or a program that can't be trusted.
//!
//! No one mechanism is enough. Landlock, or failing that another user id, guards the files; a
//! seccomp allow-list takes away sockets, signals and new processes; resource limits bound the
//! time and the memory; and the environment is empty.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod channel;
mod errno;
#[cfg(target_os = "linux")]
mod files;
mod limits;
mod pre_exec;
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

pub use channel::Channel;
pub use limits::{Confinement, Limits, Memory, PROGRAM_MEGABYTES, Syscalls};
pub use process::{Ends, Exit, Process};
