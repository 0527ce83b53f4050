use crate::catalog::{self, Form, render};
use ludus_course::Record;
use ludus_course::sheet::Sheet;
use ludus_grader::internal::{Files, write_files};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// What a command did.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A command that needs no input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

impl Ran {
    /// Insists on an exit status.
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}\n{}", self.out, self.err);
        self
    }

    /// Insists on some words in either output, however they were wrapped.
    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert_says(&format!("{}\n{}", self.out, self.err), words);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.exits(0).out).unwrap()
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped(text).contains(&unwrapped(words)), "no `{words}` in:\n{text}");
}

/// A folder outside the checkout, in which to run `ludus`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// A command line, split at its spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ludus"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn ludus(&self, arguments: &str) -> Ran {
        run(&mut self.command(arguments), b"")
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Writes a Flip submission with the model cases.
    pub fn submit(&self, folder: &str, source: &str) {
        let files = [("src/lib.rs", source.to_string()), ("cases.txt", model_cases())];
        write_files(
            &self.path(folder),
            &Files::from(files.map(|(path, text)| (path.into(), text))),
        )
        .unwrap();
    }

    /// A student's record in the folder `results`.
    #[track_caller]
    pub fn record(&self, student: &str) -> Record {
        Record::read(&self.read(&format!("results/records/{student}.json"))).unwrap()
    }

    /// Some columns of `results/grades.csv`, with a bar between them, for each student.
    #[track_caller]
    pub fn grades(&self, columns: &str) -> Vec<String> {
        let sheet = Sheet::read(&self.path("results/grades.csv"), &["student"]).unwrap();
        let columns: Vec<usize> =
            columns.split(' ').map(|name| sheet.column(&[name]).unwrap()).collect();
        let cells =
            |cells: &[String]| Vec::from_iter(columns.iter().map(|at| &*cells[*at])).join("|");
        sheet.rows.iter().map(|row| cells(&row.cells)).collect()
    }

    #[track_caller]
    pub fn feedback(&self, student: &str) -> String {
        self.read(&format!("results/feedback/{student}.txt"))
    }
}

/// Runs a command that needs no folder.
pub fn ludus(arguments: &str) -> Ran {
    Desk::new().ludus(arguments)
}

/// Flip's reference, as a student's `src/lib.rs`.
pub fn reference() -> String {
    let edition = catalog::edition("flip", &[]).unwrap();
    edition.source(edition.assignment.answer)
}

pub fn model_cases() -> String {
    catalog::edition("flip", &[]).unwrap().model_cases().unwrap()
}

/// The reference, with some code at the start of `is_won`, on which no other part depends.
pub fn reference_that_first(code: &str) -> String {
    let signature = "fn is_won(&self, position: &Position) -> bool {";
    reference().replace(signature, &format!("{signature} {code}"))
}

/// Every file below a folder, as text.
pub fn all_text(folder: &Path) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => all_text(&path),
        path => String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned(),
    };
    fs::read_dir(folder).unwrap().map(read).collect()
}

/// How many sheets Chromium prints for a page. They are of Letter paper, unless it asks for another.
pub fn sheets_printed(desk: &Desk, page: &str) -> usize {
    // Chromium prints nothing for a missing page, and an earlier page's sheets would be counted.
    assert!(desk.path(page).exists(), "there is no {page}");
    let mut chromium = Command::new("chromium");
    chromium
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--no-first-run"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .arg(format!("--user-data-dir={}", desk.path("profile").display()))
        .arg(format!("--print-to-pdf={}", desk.path("printed.pdf").display()))
        .arg(format!("file://{}", desk.path(page).display()));
    run(&mut chromium, b"").exits(0);
    String::from_utf8_lossy(&fs::read(desk.path("printed.pdf")).unwrap())
        .matches("/MediaBox")
        .count()
}

/// Does some work on a thread for which, as for the commands that it starts, some system calls fail.
pub fn with_failing_calls(calls: &[libc::c_long], error: i32, work: impl FnOnce() + Send) {
    let calls = calls.iter().map(|call| (*call, Vec::new())).collect();
    let (fail, processor) =
        (SeccompAction::Errno(error as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, fail, processor).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
            work();
        });
    });
}

/// A solution to Flip that is quick to mark, as it has only part 5. That earns 10 points, or 6 if it
/// forgets the take-back.
pub fn part_five(remembers_the_take_back: bool) -> String {
    let skeleton = render(&catalog::edition("flip", &[]).unwrap(), Form::Skeleton).unwrap();
    let code = format!(
        "position.mover.is_empty() && (position.played.is_none() || !{remembers_the_take_back})"
    );
    skeleton["src/lib.rs"].replace("todo!(\"part 5 (has_lost)\")", &code)
}

/// Acey-deucey's reference, with an expression in place of its player.
pub fn with_player(player: &str) -> String {
    let edition = catalog::edition("acey-deucey", &[]).unwrap();
    edition.source(edition.assignment.answer).replace("Planner::new(4)", player)
}

/// A player for [`with_player`] that is as strong as the reference, but first runs some code each turn.
pub fn player_that_first(code: &str) -> String {
    with_player(&format!("{{ {code}; Planner::new(4) }}"))
}

/// A solution whose player passes in every turn, though it may not.
pub fn always_passing() -> String {
    with_player("Planner::new(4)")
        .replace("|(_, mv)| Action::Move(mv)", "|_| Action::Move(Move::Pass)")
}
