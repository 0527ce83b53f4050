//! Choosing the one solution among a student's files.

use super::error::IntakeError;
use super::limits::Quota;
use super::search::Found;
use super::{MOST_COPIES, layout, names};
use ludus_grader::Language;
use ludus_grader::internal::Files;
use ludus_student::{MOST_SOURCE_BYTES, Stamp};
use ludus_ui::Encoding;
use std::cmp::Reverse;

/// A main file, and the sources that go with it.
pub(super) struct Solution<'a> {
    pub main: &'a Found,
    pub sources: Files,
    language: Language,
}

impl<'a> Solution<'a> {
    /// The solution, if there is no doubt which it is. A guess could mark the wrong draft without
    /// anyone noticing, so two that differ are left to a person.
    pub fn among(files: &[&'a Found], encoding: Encoding) -> Result<Solution<'a>, IntakeError> {
        let language =
            layout::of_solution(&files.iter().map(|it| &*it.file.name).collect::<Vec<_>>());
        let is_source = |found: &&Found| layout::of_source(&found.file.name) == Some(language);
        let sources: Vec<&Found> = files.iter().copied().filter(is_source).collect();
        let mains = mains(&sources, encoding)?;
        if mains.len() > MOST_COPIES {
            return Err(
                format!("It is over the limit of {MOST_COPIES} copies of a solution").into()
            );
        }
        let read = |main: &&'a Found| Solution::read(language, main, &mains, &sources, encoding);
        let mut candidates = mains.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        if !candidates.iter().all(Solution::is_untouched) {
            candidates.retain(|candidate| !candidate.is_untouched());
        }
        candidates.sort_by_key(|one| (Reverse(one.sources.len()), !in_source_folder(one.main)));

        let mut candidates = candidates.into_iter();
        let fullest = candidates.next().ok_or_else(|| missing(files))?;
        match candidates.find(|other| !fullest.includes(other)) {
            None => Ok(fullest),
            Some(other) => {
                let (one, other) = (fullest.main.path(), other.main.path());
                Err(format!("It holds two different solutions, `{one}` and `{other}`").into())
            }
        }
    }

    fn read(
        language: Language,
        main: &'a Found,
        mains: &[&Found],
        files: &[&Found],
        encoding: Encoding,
    ) -> Result<Solution<'a>, IntakeError> {
        let mut room = Quota::new(MOST_SOURCE_BYTES, "source");
        let mut text = |found: &Found| -> Result<String, IntakeError> {
            room.spend(found.file.size())?;
            found.file.text(encoding)
        };
        let mut sources =
            Files::from([(language.conventions().main_file.to_string(), text(main)?)]);

        let belongs_elsewhere = |found: &Found| {
            mains.iter().any(|other| {
                let nearer = is_below(other, main) && found.folders.starts_with(&other.folders);
                nearer || std::ptr::eq(found, *other)
            })
        };
        for found in files.iter().filter(|found| !belongs_elsewhere(found)) {
            let Some(folders) = found.folders.strip_prefix(&main.folders[..]) else { continue };
            let Some(path) = layout::module_path(folders, &found.file.name) else { continue };
            // `dice (1).rs` stands in for `dice.rs`, but never displaces it.
            if names::tidied(&found.file.name) == found.file.name || !sources.contains_key(&path) {
                sources.insert(path, text(found)?);
            }
        }
        Ok(Solution { main, sources, language })
    }

    /// Whether a file might be work, besides the main file and the copies that were compared with it.
    pub fn has_beside_it(&self, found: &Found) -> bool {
        let name = &found.file.name;
        let is_a_copy = layout::is_main(name) && !is_below(found, self.main);
        found.file.size() > 0
            && !std::ptr::eq(found, self.main)
            && !is_a_copy
            && !names::is_furniture(name)
    }

    fn is_untouched(&self) -> bool {
        self.sources.len() == 1
            && self.sources.values().all(|text| layout::is_untouched(self.language, text))
    }

    /// Whether the other is a copy of this, or of a part of it.
    fn includes(&self, other: &Solution) -> bool {
        other.sources.iter().all(|(path, text)| self.sources.get(path) == Some(text))
    }
}

/// The files that a solution might start from: each that has the main file's name or a stamp, or
/// failing those an only source.
fn mains<'a>(sources: &[&'a Found], encoding: Encoding) -> Result<Vec<&'a Found>, IntakeError> {
    let named = sources.iter().copied().filter(|found| layout::is_main(&found.file.name));
    let named: Vec<&Found> = named.take(MOST_COPIES + 1).collect();
    let is_module = |found: &Found| {
        named.iter().any(|main| in_source_folder(main) && found.folders.starts_with(&main.folders))
    };
    let is_buried =
        |found| named.iter().any(|main| in_source_folder(main) && is_below(found, main));
    if named.len() > MOST_COPIES {
        return Ok(named);
    }
    let mut mains: Vec<&Found> = named.iter().copied().filter(|found| !is_buried(found)).collect();

    let mut room = Quota::new(MOST_SOURCE_BYTES, "source");
    for found in sources.iter().filter(|found| !layout::is_main(&found.file.name)) {
        if !is_module(found) {
            room.spend(found.file.size())?;
            if sources.len() == 1
                || Stamp::find(&encoding.decode(&found.file.read()?).text).is_some()
            {
                mains.push(found);
            }
        }
    }
    Ok(mains)
}

fn in_source_folder(found: &Found) -> bool {
    found.folders.last().is_some_and(|folder| layout::is_source_folder(folder))
}

/// Whether a file is in a subfolder of the one that holds another.
fn is_below(found: &Found, other: &Found) -> bool {
    found.folders.len() > other.folders.len() && found.folders.starts_with(&other.folders)
}

fn missing(files: &[&Found]) -> String {
    let names: Vec<&str> = files.iter().take(3).map(|found| &*found.file.name).collect();
    let more = if files.len() > names.len() { " and more" } else { "" };
    let mains = Language::ALL.map(|it| it.conventions().main_file).join(" or ");
    format!("It has no {mains}, only `{}`{more}", names.join("`, `"))
}
