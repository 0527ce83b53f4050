//! `adopt`.

use super::new::{check_name, write_assignment};
use super::options::CourseChoice;
use crate::Catalog;
use crate::workspace::manifests;
use anyhow::{Context, Result};
use clap::Args;
use ludus_course::Course;
use ludus_grader::internal::{Api, Files};

/// Copy a built-in assignment into the course, to edit its Rust
#[derive(Args)]
#[command(after_help = "Example:\n  ludus adopt flip --as flip-plus\n\n\
    To change only its parts, points, brief or questions, you needn't adopt it: see course.toml.")]
pub(super) struct Adopt {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// The name of the copy [default: the same, and the course then uses only the copy]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    course: CourseChoice,
}

impl Adopt {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let original = catalog.entry(&Course::default(), &self.assignment)?.assignment;
        let name = self.name.as_deref().unwrap_or(original.name);
        check_name(name)?;
        let course = self.course.folder()?;
        let course = course.context("run this in a course; `ludus init` makes one")?;

        let (sources, folder) = (catalog.sources(), format!("solutions/{}/", original.name));
        let inside = |inner: &'static str, files: Files| {
            files.into_iter().map(move |(path, text)| (format!("{inner}/{path}"), text))
        };
        let mut files = Files::from_iter(inside("staff", sources.below(&folder)));
        let has_api = original.language.conventions().has_api;
        if has_api {
            // The copy keeps the crate's name, so no source has to change.
            files.extend(inside("api", sources.api_for(original.module)?));
            files.insert("api/Cargo.toml".into(), manifests::api(name, Api::BUILT_IN));
        }
        let manifest = sources.manifest(&format!("{folder}Cargo.toml"))?;
        let uses = manifest.get("dependencies").and_then(|it| it.as_table()).into_iter().flatten();
        let uses = uses.map(|(name, _)| name).filter(|it| !has_api || *it != "ludus-games");
        // The examples in its comments still use the original's name.
        let manifest = manifests::staff(name, has_api, uses) + "\n[lib]\ndoctest = false\n";
        files.insert("staff/Cargo.toml".into(), manifest);

        let notes = [
            ("api/src/", "its types, trait and questions, which students get"),
            ("staff/src/", "the reference, the checks and the planted bugs"),
            ("staff/handout/", "the brief and the skeleton"),
        ];
        write_assignment(catalog, &course, name, files, &notes[usize::from(!has_api)..])
    }
}
