//! Starting and waiting, with the shell in a program's place. The command's tests try the confinement.

use crate::errno::check;
use crate::{Channel, Confinement, Ends, Limits, Process};
use std::io::{self, Read, Write};
use std::process::Command;
use std::thread;
use std::time::Duration;

const AMPLE: Duration = Duration::from_secs(30);
const BRIEF: Duration = Duration::from_millis(100);

fn start(command: Command, time_limit: Duration, channel: Option<Ends>) -> io::Result<Process> {
    Process::start(command, Confinement::Unconfined, &Limits::computing(AMPLE), time_limit, channel)
}

fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap_or_default())
        .args(["-c", script]);
    shell
}

fn channel_to(script: &str, time_limit: Duration) -> Channel {
    Channel::to(|ends| Ok(start(shell(script), time_limit, Some(ends))?)).unwrap()
}

#[test]
fn a_process_has_its_arguments_its_folder_and_only_its_own_variables() {
    let mut command = shell(r#"echo "$0|$GIVEN|$CARGO_PKG_NAME|$(pwd)"; echo oh >&2; exit 7"#);
    command.arg("two words").env("GIVEN", "a=b").current_dir("/");
    let exit = start(command, AMPLE, None).unwrap().wait().unwrap();
    assert_eq!(exit.printed.head(), "two words|a=b||/\noh\n");
    assert_eq!((exit.status.code(), exit.stalled), (Some(7), false));
}

#[test]
fn a_process_that_cannot_start_gives_the_cause() {
    let mut lost = shell("");
    lost.current_dir("/no/such/folder");
    for (command, cause) in [
        (Command::new("/no/such/program"), io::ErrorKind::NotFound),
        (Command::new("/dev/null"), io::ErrorKind::PermissionDenied),
        (lost, io::ErrorKind::NotFound),
    ] {
        assert_eq!(start(command, AMPLE, None).err().map(|it| it.kind()), Some(cause));
    }
}

#[test]
fn neither_side_is_stuck_when_both_fill_a_pipe() {
    let script = "head -c 300000 /dev/zero; echo printed; head -c 300000 <&3 | wc -c >&4";
    let (mut channel, mut reply) = (channel_to(script, AMPLE), String::new());
    channel.write_all(&vec![b'?'; 300_000]).unwrap();
    channel.read_to_string(&mut reply).unwrap();
    assert_eq!(reply.trim(), "300000");
    assert!(channel.process.wait().unwrap().printed.ends_with("printed\n"));
}

#[test]
fn every_kind_of_wait_ends_when_the_time_runs_out() {
    let mut unheard = channel_to("sleep 20", BRIEF);
    assert!(unheard.write_all(&vec![b'?'; 300_000]).is_err());
    let mut unanswered = channel_to("sleep 20", BRIEF);
    assert_eq!(unanswered.read(&mut [0]).unwrap(), 0);
    let others = ["sleep 20", "exec >&- 2>&-; sleep 20"].map(|it| channel_to(it, BRIEF).process);

    for process in [unheard.process, unanswered.process].into_iter().chain(others) {
        let exit = process.wait().unwrap();
        assert!(exit.stalled && exit.was_killed(), "{}", exit.status);
    }
}

#[test]
fn a_process_is_not_ended_while_it_has_nothing_to_answer() {
    let mut channel = channel_to("read line <&3; echo $line >&4", BRIEF);
    thread::sleep(3 * BRIEF);
    channel.process.wait_at_most(AMPLE);
    channel.write_all(b"still here\n").unwrap();
    assert_eq!(io::read_to_string(channel).unwrap(), "still here\n");
}

#[test]
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "it installs a handler, as the grader does")]
fn no_handler_of_the_graders_runs_in_a_new_process() {
    use std::sync::atomic::{AtomicBool, Ordering};

    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    extern "C" fn handler(_: libc::c_int) {
        HAS_RUN.store(true, Ordering::SeqCst);
    }
    let mut status = 0;
    // SAFETY: the handler only sets a flag, and the new process makes only system calls.
    unsafe {
        libc::signal(libc::SIGUSR1, handler as *const () as libc::sighandler_t);
        let signal_itself = || check(libc::kill(libc::getpid(), libc::SIGUSR1));
        libc::waitpid(
            crate::spawn::spawn(shell(""), signal_itself).unwrap().as_raw_pid(),
            &mut status,
            0,
        );
    }
    assert_eq!((HAS_RUN.load(Ordering::SeqCst), libc::WTERMSIG(status)), (false, libc::SIGUSR1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_starts_with_no_signal_blocked_and_leaves_ours_as_they_were() {
    let blocked =
        |status: &str| status.lines().find(|line| line.starts_with("SigBlk")).map(String::from);
    let ours = || blocked(&std::fs::read_to_string("/proc/thread-self/status").unwrap());
    let (before, mut cat) = (ours(), Command::new("/bin/cat"));
    cat.arg("/proc/self/status");
    let theirs = blocked(&start(cat, AMPLE, None).unwrap().wait().unwrap().printed.head());
    assert_eq!((theirs.unwrap().as_str(), ours()), ("SigBlk:\t0000000000000000", before));
}
