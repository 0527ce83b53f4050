//! The crates point one way, as `docs/architecture.md` draws them, and so do the modules in each.

mod imports;

use imports::Crate;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// Each crate in `framework/`, and those that it may use. It may also use whatever they may.
const LAYERS: [(&str, &[&str]); 14] = [
    ("core", &[]),
    ("protocol", &["core"]),
    ("ui", &["protocol"]),
    ("student", &["ui"]),
    ("sandbox", &["student"]),
    ("grader", &["sandbox"]),
    ("gradebook", &["student"]),
    ("course", &["grader", "gradebook"]),
    ("pages", &["course"]),
    ("lms", &["pages"]),
    ("quiz", &["pages"]),
    ("tournament", &["pages"]),
    ("stand-in", &[]),
    ("cli", &["lms", "quiz", "tournament"]),
];

fn crates_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(Path::new("../..").join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.join("Cargo.toml").exists())
}

fn may_use(user: &str, used: &str) -> bool {
    let (_, below) = LAYERS.iter().find(|(name, _)| *name == user).expect("a crate has no layer");
    below.iter().any(|name| *name == used || may_use(name, used))
}

#[test]
fn a_crate_uses_only_those_below_it() {
    for folder in crates_in("framework") {
        let user = folder.file_name().unwrap().to_str().unwrap();
        let manifest: DocumentMut =
            fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap();
        let targets = manifest.get("target").and_then(|it| it.as_table()).into_iter().flatten();
        let sections = targets.map(|(_, it)| it).chain([manifest.as_item()]);
        for (name, _) in sections.filter_map(|it| it.get("dependencies")?.as_table()).flatten() {
            assert!(
                name.strip_prefix("ludus-").is_none_or(|used| may_use(user, used)),
                "{user} uses {name}"
            );
        }
    }
}

#[test]
fn no_crate_has_a_cycle_among_its_modules() {
    for folder in crates_in("framework").chain(crates_in("solutions")).chain(["../../games".into()])
    {
        if folder.join("src/lib.rs").exists() {
            assert_eq!(
                Crate::read(&folder.join("src")).cycles(),
                [""; 0],
                "in {}",
                folder.display()
            );
        }
    }
}

#[test]
fn a_cycle_is_found_through_a_folder_and_a_name_that_is_passed_on() {
    let src = tempfile::tempdir().unwrap();
    fs::create_dir(src.path().join("b")).unwrap();
    for (path, text) in [
        ("lib.rs", "mod a; mod b; pub use a::A;"),
        ("a.rs", "pub struct A(crate::b::B);"),
        ("b/mod.rs", "mod inner; pub use inner::B;"),
        ("b/inner.rs", "use crate::A; pub struct B(Box<A>);"),
    ] {
        fs::write(src.path().join(path), text).unwrap();
    }
    assert_eq!(Crate::read(src.path()).cycles(), ["/a -> /b", "/b -> /a"]);
}
