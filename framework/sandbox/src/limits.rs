//! What a process is allowed, and what holds it to that.

use std::path::PathBuf;
use std::time::Duration;

/// The most memory that a student's program may have, in megabytes.
pub const PROGRAM_MEGABYTES: u64 = 256;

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
pub struct Limits {
    pub cpu: Duration,
    pub memory: Memory,
    /// The size of the largest file that it may write.
    pub file_megabytes: u64,
    /// How much more than usual is kept of what it prints.
    pub more_output_bytes: usize,
    pub syscalls: Syscalls,
    /// The files and folders that it may read and run, besides the system's libraries.
    pub read: Vec<PathBuf>,
    /// The one folder that it may write in.
    pub write: Option<PathBuf>,
    /// Whether it is questioned on its standard input and output, and not on descriptors 3 and 4.
    pub uses_standard_streams: bool,
}

/// A limit on memory, in megabytes.
#[derive(Clone, Copy, Debug)]
pub enum Memory {
    /// On all of its address space. It also gets a stack of 8 MB, on any machine.
    Total(u64),
    /// Only on its data, for a program that reserves far more address space than it uses.
    Data(u64),
}

/// What a process may ask of the kernel. None can use the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syscalls {
    /// Enough to compute, and to use the descriptors that it was given.
    Computing,
    /// Also enough to find a library by its name, but not to list a folder.
    FindingFiles,
    /// Also files, threads and child processes.
    Building,
}

impl Limits {
    /// Those of a program that only computes.
    pub fn computing(cpu: Duration) -> Limits {
        Limits {
            cpu,
            memory: Memory::Total(PROGRAM_MEGABYTES),
            file_megabytes: 0,
            more_output_bytes: 0,
            syscalls: Syscalls::Computing,
            read: Vec::new(),
            write: None,
            uses_standard_streams: false,
        }
    }
}
