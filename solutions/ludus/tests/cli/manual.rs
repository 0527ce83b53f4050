//! The manual's commands run, and its links lead somewhere.

use crate::support::{Desk, run};
use crate::web::server::Server;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

/// What else a `sh` block may start a line with. These are other people's programs, or have scripts
/// of their own in `.ci`.
const OTHER_PROGRAMS: &str = ".ci/release cargo cd compare50 docker git journalctl loginctl parallel pip systemctl tar unzip";

/// The files that the manual's commands name, besides those of the demo.
const SAMPLES: [(&str, &str); 6] = [
    (
        "gradebook.csv",
        "Student,ID,SIS User ID,Lab 2 (7)\nPoints Possible,,,100\n\"Sample, Ada\",101,,\n",
    ),
    ("gradebook.xls", "Username\tLast Name\tFlip [Total Pts: 100 Score] |7\nzed\tSample\t\n"),
    (
        "grades.csv",
        "Username,Flip Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n#zed,,#\n",
    ),
    ("clones/flip-zed/notes.txt", "Not started."),
    ("emailed/test-account/notes.txt", "A trial."),
    ("emailed/zed/notes.txt", "Not started."),
];

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages(root: &Path) -> impl Iterator<Item = PathBuf> {
    let walk =
        WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| {
            entry.file_name() != "target" && !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
    walk.map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some("md".as_ref()))
}

/// The text inside each element of a page that starts with a chosen tag.
pub fn contents(page: &Path, is_chosen: fn(&Tag) -> bool) -> Vec<String> {
    let (text, mut found, mut inside) = (fs::read_to_string(page).unwrap(), Vec::new(), None);
    for event in Parser::new(&text) {
        match event {
            Event::Start(tag) if is_chosen(&tag) => inside = Some(String::new()),
            Event::Text(text) | Event::Code(text) => inside.iter_mut().for_each(|it| *it += &text),
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock) => found.extend(inside.take()),
            _ => {}
        }
    }
    found
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    contents(page, |tag| matches!(tag, Tag::Heading { .. })).into_iter().any(|mut heading| {
        heading.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
        heading.to_lowercase().replace(' ', "-") == anchor
    })
}

/// Checks the links of every page below a folder, and returns how many there were.
#[track_caller]
pub fn assert_links_lead_somewhere(root: &Path) -> usize {
    let mut count = 0;
    for page in pages(root) {
        for event in Parser::new_ext(&fs::read_to_string(&page).unwrap(), Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let is_there =
                    target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
                assert!(is_there, "{} links to {dest_url}", page.display());
                count += 1;
            }
        }
    }
    count
}

#[test]
fn every_link_leads_somewhere() {
    assert!(assert_links_lead_somewhere(&root()) > 50);
}

/// Each page's commands run in order, in a copy of the course that `demo` leaves.
#[test]
fn every_command_runs() {
    let demo = Desk::new();
    demo.ludus("demo --out .").exits(0);
    SAMPLES.iter().for_each(|(path, text)| demo.write(path, text));
    let attempt = [("Flip_zed_attempt_2027-03-12-16-00-00_notes.txt", "Not started.")];
    demo.write("gradebook_flip.zip", ludus_lms::zipped(attempt).unwrap());
    let mut count = 0;
    for page in pages(&root().join("docs")).chain([root().join("README.md")]) {
        let desk = Desk::new();
        run(Command::new("cp").arg("-Rp").arg(demo.path(".")).arg(desk.path("")), b"").exits(0);
        // `authoring.rs` runs those in the `console` blocks of its pages.
        let is_unrun = |tag: &Tag| matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(kind)) if &**kind != "sh");
        let is_command = |line: &str| {
            line.starts_with("ludus ")
                || line.starts_with("$ ludus ")
                    && !["authoring.md", "notation.md"].iter().any(|it| page.ends_with(it))
        };
        assert!(!contents(&page, is_unrun).concat().lines().any(is_command), "{}", page.display());
        let is_shell = |tag: &Tag| *tag == Tag::CodeBlock(CodeBlockKind::Fenced("sh".into()));
        for line in contents(&page, is_shell).concat().lines() {
            let line = line.split('#').next().unwrap().trim();
            let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
            if program == "ludus" {
                follow(&desk, arguments);
                count += 1;
            } else if !line.is_empty() {
                assert!(OTHER_PROGRAMS.split(' ').any(|known| known == program), "{line}");
            }
        }
    }
    assert!(count > 25);
}

fn follow(desk: &Desk, arguments: &str) {
    if arguments.starts_with("serve") || arguments.starts_with("mark ") {
        // A test may take neither a fixed port nor a public address, so these are only parsed.
        ludus::catalog()
            .command()
            .try_get_matches_from(["ludus"].into_iter().chain(arguments.split(' ')))
            .unwrap();
        let server = match arguments.starts_with("serve") {
            true => Server::start(desk, ""),
            false => Server::of(&mut desk.command("mark results --port 0")),
        };
        return assert_eq!(server.client.get("").0, 200);
    }
    // `verify` takes minutes, so `.ci/slow` runs it. The others need an LMS, so `sync/mod.rs` runs them.
    let run_elsewhere = ["verify", "connect", "sync", "release flip", "grade flip --"];
    if run_elsewhere.iter().any(|start| arguments.starts_with(start)) {
        let words = ["ludus"].into_iter().chain(arguments.split(' '));
        return drop(ludus::catalog().command().try_get_matches_from(words).unwrap());
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_ludus")]);
    let ran = run(shell.current_dir(desk.path("")).env("SLURM_ARRAY_TASK_ID", "1"), b"");
    assert_eq!(ran.code, Some(0), "ludus {arguments}\n{}", ran.err);
}
