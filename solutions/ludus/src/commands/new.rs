//! `new`.

use super::Misuse;
use anyhow::{Context, Result, ensure};
use clap::Args;
use ludus_grader::{Files, write_files};
use ludus_ui::columns;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Each new file: its path, what it is for, and its text.
const SCAFFOLD: [[&str; 3]; 7] = [
    [
        "games/src/__module__.rs",
        "the trait, its questions and the game",
        include_str!("../../scaffold/game.rs.in"),
    ],
    [
        "solutions/__name__/src/answer.rs",
        "the reference",
        include_str!("../../scaffold/answer.rs.in"),
    ],
    [
        "solutions/__name__/src/another_answer.rs",
        "a second right solution",
        include_str!("../../scaffold/another_answer.rs.in"),
    ],
    [
        "solutions/__name__/src/lib.rs",
        "rule keys, checks and planted bugs",
        include_str!("../../scaffold/lib.rs.in"),
    ],
    [
        "solutions/__name__/handout/README.md.j2",
        "the brief",
        include_str!("../../scaffold/README.md.j2.in"),
    ],
    [
        "solutions/__name__/handout/lib.rs.j2",
        "the skeleton",
        include_str!("../../scaffold/lib.rs.j2.in"),
    ],
    [
        "solutions/__name__/Cargo.toml",
        "its manifest",
        include_str!("../../scaffold/manifest.toml.in"),
    ],
];

const CATALOG: &str = "solutions/ludus/src/catalog.rs";

/// Each line that makes the assignment known: the file, what it follows, and the line.
const ENTRIES: [[&str; 3]; 6] = [
    ["games/Cargo.toml", "\ndefault = [\n", "    \"__module__\",\n"],
    ["games/Cargo.toml", "\n]\n", "__module__ = []\n"],
    ["games/src/lib.rs", "\n\n", "#[cfg(feature = \"__module__\")]\npub mod __module__;\n"],
    [
        "solutions/ludus/Cargo.toml",
        "\n[dependencies]\n",
        "ludus-__name__ = { path = \"../__name__\" }\n",
    ],
    [CATALOG, "pub const ASSIGNMENTS: &[Assignment] = &[\n", "    ludus___module__::ASSIGNMENT,\n"],
    [
        CATALOG,
        "pub const GAMES: &[Game] = &[\n",
        "    Game::of(&ludus___module__::ASSIGNMENT, ludus___module__::game),\n",
    ],
];

/// Rust's keywords, and the names that a crate or a module of Ludus has or needs.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for game gen if impl in let lib loop macro match mod move mut override priv pub \
    ref return self static struct super trait true try type typeof unsafe unsized use virtual where while \
    yield answer assignment benchmarks core default games grader ludus protocol rand runner std student ui";

/// Start an assignment of your own, as a small one that already works; run this in a checkout
#[derive(Args)]
#[command(after_help = "Example:\n  ludus new chomp\n\ndocs/authoring.md takes it from there.")]
pub(super) struct New {
    /// Its name: lower-case letters, digits and hyphens
    name: String,
}

impl New {
    pub(super) fn run(self) -> Result<()> {
        let is_word = |word: &str| {
            !word.is_empty()
                && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        if !self.name.starts_with(char::is_alphabetic) || !self.name.split('-').all(is_word) {
            return Err(Misuse::of(
                "a name is lower-case letters, digits and hyphens, such as `two-heaps`",
            ));
        }
        if RESERVED.split_whitespace().any(|word| word == self.name) {
            return Err(Misuse::of(format!(
                "`{}` means something else to Rust or to Ludus; choose another name",
                self.name
            )));
        }
        let here = env::current_dir()?;
        let root = here.ancestors().find(|root| root.join(CATALOG).exists());
        let root = root.context("`new` adds to the source of Ludus, so run it in a checkout")?;
        write_files(root, &self.files(root)?)?;

        let listing = SCAFFOLD
            .map(|[path, purpose, _]| [String::new(), self.fill(path), purpose.to_string()]);
        say!(
            "Wrote:\n{}\n\nNow building it, and writing assignments/{}.",
            columns(listing, &[]),
            self.name
        )?;
        let cargo =
            |arguments: &[&str]| Command::new("cargo").args(arguments).current_dir(root).status();
        // Only the layout is at stake, so it doesn't matter if rustfmt is missing.
        cargo(&["fmt", "--all"])?;
        let verified = cargo(&["run", "--quiet", "--", "verify", &self.name, "--update-skeleton"])?;
        ensure!(
            verified.success(),
            "the files are written, but `cargo run -- verify {} --update-skeleton` failed",
            self.name
        );
        Ok(say!(
            "\nTry `cargo run -- play {}`. docs/authoring.md says how to make it your own.",
            self.name
        )?)
    }

    /// Every file to write, new or changed. Nothing is written until all of them are ready.
    fn files(&self, root: &Path) -> Result<Files> {
        for taken in [
            "solutions/__name__",
            "assignments/__name__",
            "games/src/__module__",
            "games/src/__module__.rs",
        ] {
            ensure!(!root.join(self.fill(taken)).exists(), "{} exists already", self.fill(taken));
        }
        let mut files =
            Files::from(SCAFFOLD.map(|[path, _, text]| (self.fill(path), self.fill(text))));
        for [path, anchor, entry] in ENTRIES {
            let text =
                files.remove(path).map_or_else(|| fs::read_to_string(root.join(path)), Ok)?;
            ensure!(text.contains(anchor), "{path} has no {anchor:?} to add the assignment after");
            files.insert(
                path.to_string(),
                text.replacen(anchor, &format!("{anchor}{}", self.fill(entry)), 1),
            );
        }
        Ok(files)
    }

    fn fill(&self, template: &str) -> String {
        let words: Vec<String> =
            self.name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        template
            .replace("__name__", &self.name)
            .replace("__module__", &self.name.replace('-', "_"))
            .replace("__Title__", &words.join(" "))
            .replace("__Trait__", &format!("{}Rules", words.concat()))
    }
}
