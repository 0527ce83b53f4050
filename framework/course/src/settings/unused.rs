//! Files in a course folder that look as if they should count, and don't.

use super::Course;
use super::assignments::FOLDERS;
use ludus_grader::internal::names_in;
use std::fs;
use std::path::Path;

impl Course {
    /// A notice for each sheet or folder that no assignment reads.
    pub(crate) fn unused_files(&self) -> Vec<String> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let mut notices = Vec::new();
        for (inner, ending) in [("marks", ".csv"), ("groups", ".csv"), ("rubrics", ".toml")] {
            let is_read = |name: &str| {
                inner == "marks" && self.knows(name)
                    || name.strip_suffix(ending).is_some_and(|it| self.knows(it))
            };
            let unread = names_in(&folder.join(inner)).into_iter().filter(|name| !is_read(name));
            notices.extend(unread.map(|name| {
                format!("{inner}/{name} is not used: only {inner}/ASSIGNMENT{ending} is read.")
            }));
        }
        for name in names_in(&folder.join("assignments")) {
            let has = |inner: &&str| folder.join("assignments").join(&name).join(inner).exists();
            if !self.knows(&name) && FOLDERS.iter().any(has) {
                notices
                    .push(format!("assignments/{name} is not used: no assignment has that name."));
            }
        }
        for name in names_in(folder) {
            for sheet in ["extension", "adjustment"] {
                if name.to_lowercase().starts_with(sheet) && name != format!("{sheet}s.csv") {
                    notices.push(format!("{name} is not used: only {sheet}s.csv is read."));
                }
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
