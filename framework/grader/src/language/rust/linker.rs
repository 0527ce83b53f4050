use crate::tool;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

const MISSING: &str =
    "grading needs a linker, and there is no `cc`: install gcc (Debian's build-essential)";

/// Where a system keeps the parts of its linker, besides its libraries.
const SYSTEM_FOLDERS: [&str; 6] =
    ["/usr/bin", "/bin", "/usr/libexec", "/etc/ld.so.conf.d", "/nix/store", "/gnu/store"];

/// The variables by which environment modules and the like lead a linker to its parts.
const VARIABLES: [&str; 5] =
    ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX"];

/// The `cc` on this machine, wherever it is installed.
pub(super) struct Linker {
    pub(super) program: PathBuf,
    pub(super) version: String,
    /// What it needs to read.
    pub(super) folders: Vec<PathBuf>,
    pub(super) environment: Vec<(&'static str, OsString)>,
}

impl Linker {
    pub(super) fn find() -> Result<Linker> {
        let program = tool::find("cc").context(MISSING)?;
        let ask = |question: &str| {
            let output = tool::command(&program).arg(question).env("LC_ALL", "C").output();
            let output = output.with_context(|| format!("can't run {}", program.display()));
            output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
        };
        let mut parts = vec![program.clone()];
        parts.extend(tool::find(ask("-print-prog-name=ld")?.trim()));
        // Each line is like `programs: =/usr/libexec/gcc/:/usr/lib/gcc/`.
        for (_, list) in ask("-print-search-dirs")?.lines().filter_map(|it| it.split_once(": ")) {
            parts.extend(env::split_paths(list.trim_start_matches('=')));
        }
        parts.extend(env::var_os("LD_LIBRARY_PATH").iter().flat_map(env::split_paths));

        let mut folders = BTreeSet::from(SYSTEM_FOLDERS.map(PathBuf::from));
        for part in parts.iter().filter(|part| part.is_absolute()) {
            // Both a link and what it leads to are needed.
            if let Ok(real) = fs::canonicalize(part) {
                folders.extend([installation(part), installation(&real)].map(PathBuf::from));
            }
        }
        let variable = |name| Some((name, env::var_os(name)?));
        Ok(Linker {
            version: ask("--version")?,
            folders: folders.into_iter().collect(),
            environment: VARIABLES.into_iter().filter_map(variable).collect(),
            program,
        })
    }
}

/// The folder in which something is installed: `/opt/gcc` for `/opt/gcc/bin/cc`. It is never the
/// root or the home folder, which hold much else.
fn installation(path: &Path) -> &Path {
    let is_usual =
        |folder: &&Path| ["bin", "lib", "lib64", "libexec"].iter().any(|it| folder.ends_with(it));
    let Some(usual) = path.ancestors().find(is_usual) else {
        return path.parent().filter(|_| path.is_file()).unwrap_or(path);
    };
    let home = env::home_dir().unwrap_or("/".into());
    usual.parent().filter(|prefix| !home.starts_with(prefix)).unwrap_or(usual)
}
