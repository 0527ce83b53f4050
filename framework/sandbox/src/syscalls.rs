//! The seccomp allow-lists, which say what a process may ask of the kernel.

use crate::Syscalls;
use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;

#[rustfmt::skip]
const COMPUTING: &[c_long] = &[
    SYS_execve, SYS_exit, SYS_exit_group, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_ppoll,
    SYS_fstat, SYS_newfstatat,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_futex, SYS_sched_yield, SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_getrandom,
    SYS_clock_gettime, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")] SYS_poll,
];

#[rustfmt::skip]
const FINDING_FILES: &[c_long] = &[
    SYS_getcwd, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getrusage, SYS_times,
    #[cfg(target_arch = "x86_64")] SYS_access,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
    #[cfg(target_arch = "x86_64")] SYS_stat,
];

#[rustfmt::skip]
const BUILDING: &[c_long] = &[
    SYS_openat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2,
    SYS_linkat, SYS_ftruncate, SYS_fallocate, SYS_pwrite64, SYS_copy_file_range, SYS_sendfile,
    SYS_fchmod, SYS_fchmodat, SYS_umask, SYS_msync, SYS_fsync, SYS_flock, SYS_fcntl, SYS_ioctl,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_socketpair, SYS_clone, SYS_clone3, SYS_wait4, SYS_waitid,
    SYS_prctl, SYS_uname, SYS_sysinfo, SYS_getrusage, SYS_times, SYS_membarrier,
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getppid, SYS_recvfrom, SYS_sendto,
];

/// The older spellings of the same calls, which newer processors have dropped.
#[rustfmt::skip]
const BUILDING_LEGACY: &[c_long] = {
    #[cfg(target_arch = "x86_64")]
    { &[
        SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_link, SYS_chmod, SYS_dup2, SYS_pipe, SYS_fork, SYS_vfork, SYS_time,
    ] }
    #[cfg(not(target_arch = "x86_64"))]
    { &[] }
};

/// A call that is not allowed fails as "not permitted", which a student's code sees as
/// an ordinary error.
pub(crate) fn filter(syscalls: Syscalls) -> Result<BpfProgram, BackendError> {
    let only_if = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Qword,
            test,
            value,
        )?])
    };
    let always = |calls: &'static [c_long]| calls.iter().map(|call| (*call, Vec::new()));
    let mut allowed: BTreeMap<_, _> = always(COMPUTING).collect();
    // Limits may be read but not set: root could raise its own.
    allowed.insert(SYS_prlimit64, vec![only_if(2, SeccompCmpOp::Eq, 0)?]);
    let writing = (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC) as u64;
    allowed.insert(SYS_openat, vec![only_if(2, SeccompCmpOp::MaskedEq(writing), 0)?]);
    match syscalls {
        Syscalls::Computing => {}
        Syscalls::FindingFiles => allowed.extend(always(FINDING_FILES)),
        // This replaces the rule above, so a compiler may open files for writing.
        Syscalls::Building => allowed.extend(always(BUILDING).chain(always(BUILDING_LEGACY))),
    }
    let (refuse, processor) =
        (SeccompAction::Errno(EPERM as u32), std::env::consts::ARCH.try_into()?);
    SeccompFilter::new(allowed, refuse, SeccompAction::Allow, processor)?.try_into()
}
