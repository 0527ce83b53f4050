//! Files in a course folder that look as if they should count, and don't.

use super::Course;
use super::assignments::FOLDERS;
use crate::sheet::sheet_stem;
use ludus_grader::internal::names_in;
use std::fs;
use std::path::Path;

impl Course {
    /// The files that look like sheets of marks, groups, extensions or adjustments, and are not read.
    pub(crate) fn misplaced_sheets(&self) -> Vec<String> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let mut found = Vec::new();
        for inner in names_in(folder).into_iter().filter(|name| folder.join(name).is_dir()) {
            let is_for_assignments = ["marks", "groups"].contains(&&*inner.to_lowercase());
            let is_read = |name: &String| {
                self.knows(name) || sheet_stem(name).is_some_and(|stem| self.knows(&stem))
            };
            let unread = names_in(&folder.join(&inner))
                .into_iter()
                .filter(|name| is_for_assignments && !is_read(name));
            found.extend(unread.map(|name| format!("{inner}/{name}")));
        }
        let is_astray = |name: &String| {
            let (lower, stem) = (name.to_lowercase(), sheet_stem(name).unwrap_or_default());
            ["extension", "adjustment"]
                .iter()
                .any(|sheet| lower.contains(sheet) && stem != format!("{sheet}s"))
        };
        found.extend(names_in(folder).into_iter().filter(is_astray));
        found
    }

    /// A notice for each other file or folder that no assignment reads.
    pub(crate) fn unused_files(&self) -> Vec<String> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let is_read =
            |name: &String| name.strip_suffix(".toml").is_some_and(|stem| self.knows(stem));
        let unread = names_in(&folder.join("rubrics")).into_iter().filter(|name| !is_read(name));
        let mut notices: Vec<_> = unread
            .map(|name| {
                format!("rubrics/{name} is not used: only rubrics/ASSIGNMENT.toml is read.")
            })
            .collect();
        for name in names_in(&folder.join("assignments")) {
            let has = |inner: &&str| folder.join("assignments").join(&name).join(inner).exists();
            if !self.knows(&name) && FOLDERS.iter().any(has) {
                notices
                    .push(format!("assignments/{name} is not used: no assignment has that name."));
            }
        }
        let has_rows = |path: &Path| {
            let text = self.encoding.decode(&fs::read(path).unwrap_or_default()).text;
            text.trim().contains('\n')
        };
        if self.roster.is_none() && has_rows(&folder.join("roster.csv")) {
            notices.push("roster.csv is not used until `roster` in course.toml names it.".into());
        }
        notices
    }
}
