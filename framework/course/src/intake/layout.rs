//! Where the files of a solution lie in a handout.

use super::names::{is_plain, tidied};
use ludus_grader::Language;

/// The folder that holds a solution.
pub(super) const SOURCE_FOLDER: &str = "src";

pub(super) fn is_source_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case(SOURCE_FOLDER)
}

pub(super) fn is_main(name: &str) -> bool {
    let path = format!("{SOURCE_FOLDER}/{}", tidied(name));
    Language::ALL.iter().any(|language| path.eq_ignore_ascii_case(language.conventions().main_file))
}

pub(super) fn of_source(name: &str) -> Option<Language> {
    Language::of_file(&tidied(name))
}

pub(super) fn is_source(name: &str) -> bool {
    of_source(name).is_some()
}

/// The language of a solution that has these files. A main file outweighs any stray source.
pub(super) fn of_solution(names: &[&str]) -> Language {
    let holds = |language, only_mains: bool| {
        names.iter().any(|name| of_source(name) == Some(language) && (is_main(name) || !only_mains))
    };
    let first = |only_mains| Language::ALL.into_iter().find(|it| holds(*it, only_mains));
    first(true).or_else(|| first(false)).unwrap_or_default()
}

/// Where a module belongs, given its path from the main file's folder. The result is safe to join
/// to a scratch folder: a file with any other name could not have been declared as a module.
pub(super) fn module_path(folders: &[String], name: &str) -> Option<String> {
    let name = tidied(name);
    let extension = Language::of_file(&name)?.conventions().extension;
    let stem = name.strip_suffix(extension)?.strip_suffix('.')?;
    let steps: Vec<&str> = folders.iter().map(String::as_str).chain([stem]).collect();
    let path = format!("{SOURCE_FOLDER}/{}.{extension}", steps.join("/"));
    (steps.into_iter().all(is_plain) && path.len() < 1_000).then_some(path)
}

/// Whether a path leads into what the compiler wrote.
pub(super) fn is_build_output(path: &[&str]) -> bool {
    let mut above_sources = path.windows(2).take_while(|pair| !is_source_folder(pair[0]));
    above_sources.any(|pair| matches!(pair, ["target", "debug" | "release" | "doc"]))
}

/// Whether a folder is the framework's or the compiler's. The names alone don't tell, because a
/// student may well keep their work in a folder called `ludus`.
pub(super) fn is_scaffolding(name: &str, has_sibling: impl Fn(&str) -> bool) -> bool {
    let in_handout = || {
        has_sibling("Cargo.toml")
            || has_sibling(SOURCE_FOLDER)
            || (has_sibling("ludus") && has_sibling("runner"))
    };
    name == "target" || (matches!(name, "ludus" | "runner") && in_handout())
}

/// Whether a source is still as it was handed out.
pub(super) fn is_untouched(language: Language, source: &str) -> bool {
    let lines = source.lines().map(str::trim);
    let code: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with(language.conventions().comment))
        .collect();
    language.support().is_untouched(source, &code)
}

#[cfg(test)]
mod tests {
    use super::module_path;
    use proptest::prelude::*;
    use std::path::{Component, Path};

    proptest! {
        #![proptest_config(crate::seeded_tests())]

        #[test]
        fn any_name_gives_a_safe_path(name in "(_|\\.|/|\\.rs|-1|\\PC){0,12}") {
            let path = module_path(&[], &name).unwrap_or_default();
            prop_assert!(Path::new(&path).components().all(|step| matches!(step, Component::Normal(_))));
        }
    }
}
