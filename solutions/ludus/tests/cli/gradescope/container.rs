//! A mock of Gradescope's container: root, 768 MB, no network and no Landlock.

use crate::catalog;
use crate::support::{Desk, Ran, run};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

const MEMORY: u64 = 768 << 20;

pub struct Container<'a> {
    desk: &'a Desk,
    /// The mock's own copy of the libraries for grading.
    libraries: PathBuf,
    cgroup: Option<PathBuf>,
}

impl Container<'_> {
    /// Makes a desk the `/autograder`, with the slow work of `setup.sh` done already.
    pub fn around(desk: &Desk) -> Container<'_> {
        for folder in ["source/bin", "tools/rust", "tools/cache"] {
            fs::create_dir_all(desk.path(folder)).unwrap();
        }
        // All starts open, so that it is the scripts which must close it.
        for folder in ["", "source", "results", "tools", "tools/cache"] {
            fs::set_permissions(desk.path(folder), Permissions::from_mode(0o755)).unwrap();
        }
        let built = catalog::libraries();
        let libraries = desk.path("tools/cache").join(built.file_name().unwrap());
        copy(&built, &libraries);
        copy(env!("CARGO_BIN_EXE_ludus").as_ref(), &desk.path("source/bin/ludus"));
        copy(&desk.path("source/run_autograder"), &desk.path("run_autograder"));
        Container { desk, libraries, cgroup: memory_cgroup() }
    }

    /// Runs one of the autograder's scripts.
    pub fn run(&self, script: &str) -> Ran {
        // Without a cgroup, each process has the limit to itself.
        let limit = match &self.cgroup {
            Some(cgroup) => format!("echo $$ > {:?}", cgroup.join("cgroup.procs")),
            None => format!("ulimit -d {}", MEMORY >> 10),
        };
        // The toolchain's real home may be closed to other users.
        let mount = r#"mount --bind --read-only "$(rustc --print=sysroot)" tools/rust"#;
        let mut command = Command::new("unshare");
        command.args(["--mount", "--net", "sh", "-ec", &format!("{limit}; {mount}; ./{script}")]);
        command.current_dir(self.desk.path(""));
        // Cargo sets this for its tests, and it would lead rustc back to its real home.
        command.env_remove("LD_LIBRARY_PATH");
        command.env("AUTOGRADER_ROOT", self.desk.path(""));
        command.env("AUTOGRADER_TOOLS", self.desk.path("tools"));
        if self.desk.path("tools/broken").exists() {
            command.env("CARGO_HOME", self.desk.path("tools/broken"));
        }
        let without_landlock = move || {
            hide_landlock();
            run(&mut command, b"")
        };
        thread::spawn(without_landlock).join().unwrap()
    }

    /// Leaves the libraries damaged, and cargo unable to build them again.
    pub fn break_the_libraries(&self) {
        let crates = self.libraries.join("crates");
        fs::remove_dir_all(&crates).and_then(|()| fs::create_dir(&crates)).unwrap();
        self.desk.write("tools/broken/config.toml", "not TOML");
    }
}

impl Drop for Container<'_> {
    fn drop(&mut self) {
        if let Some(cgroup) = &self.cgroup {
            let _ = fs::remove_dir(cgroup);
        }
    }
}

fn copy(from: &Path, to: &Path) {
    run(Command::new("cp").arg("--archive").args([from, to]), b"").exits(0);
}

/// A new cgroup, if the system allows one. It is inside our own, whose limits therefore still hold.
fn memory_cgroup() -> Option<PathBuf> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let (_, ours) = memberships.lines().find_map(|line| line.split_once(":memory:"))?;
    let cgroup = PathBuf::from(format!("/sys/fs/cgroup/memory{ours}/ludus-{}", std::process::id()));
    fs::create_dir(&cgroup).ok()?;
    fs::write(cgroup.join("memory.limit_in_bytes"), MEMORY.to_string()).unwrap();
    Some(cgroup)
}

/// Makes the kernel seem to lack Landlock, to this thread and its children.
fn hide_landlock() {
    let missing = [(libc::SYS_landlock_create_ruleset, Vec::new())];
    let (absent, processor) =
        (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new(missing.into(), SeccompAction::Allow, absent, processor);
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
}
