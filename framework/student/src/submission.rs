//! What a student hands in, and the ways in which it might build at home but not when graded.

use crate::{CASES_FILE, Project, Stamp, seal};
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

/// The most source that one submission may hold.
pub const MOST_SOURCE_BYTES: u64 = 5_000_000;

/// Each reaches for a file or a variable that the grader won't have.
const REACHING: [&str; 6] =
    ["include!", "include_str!", "include_bytes!", "env!", "option_env!", "#[path"];

/// Whether a file beside `Cargo.toml` is a report: `report.md`, `Report.pdf` and the like.
pub fn is_report(name: &str) -> bool {
    name.to_lowercase().starts_with("report.")
}

/// The files to hand in, by their paths from the root.
pub(crate) fn gather(root: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{folder}{name}");
            let in_sources = path == "src" || (!folder.is_empty() && !name.starts_with('.'));
            if entry.path().is_dir() {
                folders.extend(in_sources.then(|| format!("{path}/")));
            } else if (in_sources && name.ends_with(".rs"))
                || path == CASES_FILE
                || is_report(&path)
            {
                files.insert(path, fs::read(entry.path())?);
            }
        }
    }
    Ok(files)
}

/// Why the grader would not build these files, even if cargo does.
pub(crate) fn objections(project: &Project, files: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let root = project.root();
    let mut objections = Vec::new();
    for (path, original) in project.sealed {
        if project.read(path).map(|text| seal(&text)).ok() != Some(*original) {
            objections.push(format!(
                "{path} has been changed, but the grader uses the original. Copy it back from the \
                 handout, and keep your own code in src/."
            ));
        }
    }
    if root.join("build.rs").exists() {
        objections.push("The grader does not run build.rs. Remove it.".to_string());
    }

    let sources = files.iter().filter(|(path, _)| path.starts_with("src/"));
    let sources: BTreeMap<&str, String> =
        sources.map(|(path, text)| (&**path, project.decode(text))).collect();
    if sources.values().map(|text| text.len() as u64).sum::<u64>() > MOST_SOURCE_BYTES {
        objections.push(format!("src/ holds over {} MB.", MOST_SOURCE_BYTES / 1_000_000));
    }
    if sources.get("src/lib.rs").and_then(|text| Stamp::find(text)) != Stamp::find(project.stamp) {
        objections.push(format!("src/lib.rs must begin with this line:\n{}", project.stamp));
    }
    for (path, text) in &sources {
        for (line, number) in text.lines().zip(1..) {
            if let Some(word) = reaching(line) {
                objections.push(format!(
                    "{path}:{number} uses `{word}`, but the grader has only the .rs files in src/."
                ));
            }
        }
    }
    objections
}

/// The way in which a line of Rust reaches outside the submission, if it does.
fn reaching(line: &str) -> Option<&'static str> {
    let code = line.split("//").next().unwrap_or_default();
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    REACHING.into_iter().find(|word| {
        let Some(name) = word.strip_suffix('!') else {
            return code.replace(' ', "").contains(word);
        };
        // Neither `include != 0` nor `my_env!()` calls one of these macros.
        code.match_indices(name).any(|(at, _)| {
            let call = code[at + name.len()..].trim_start().strip_prefix('!');
            call.is_some_and(|rest| !rest.starts_with('=')) && !code[..at].ends_with(is_in_a_name)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::reaching;

    #[test]
    fn only_a_real_call_reaches_outside() {
        let lines = [
            ("let text = include_str!(\"notes.txt\");", Some("include_str!")),
            ("return std::env ! [\"HOME\"];", Some("env!")),
            ("if option_env!(\"CI\").is_some() {", Some("option_env!")),
            ("# [ path = \"../dice.rs\" ]", Some("#[path")),
            ("if include != 0 && env!=1 {", None),
            ("my_env!(); also_include!();", None),
            ("let sum = 1; // not include!(\"this\")", None),
        ];
        for (line, word) in lines {
            assert_eq!(reaching(line), word, "{line}");
        }
    }
}
