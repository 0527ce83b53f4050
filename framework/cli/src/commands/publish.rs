//! `publish`.

use super::options::CourseChoice;
use crate::handout::ensure_builds;
use crate::publish::{Repository, published_files, trim_lockfile};
use crate::{Catalog, catalog, say};
use anstream::eprintln;
use anyhow::{Result, ensure};
use clap::Args;
use ludus_course::Course;
use std::path::PathBuf;

/// Write or update a git repository for students: the framework and the assignments, but no solution
#[derive(Args)]
#[command(after_help = "Example:\n  ludus publish flags flip --out course-repository\n\n\
    Run it again with the same --out to add an assignment or a correction, as a new commit.")]
pub(super) struct Publish {
    /// The assignments to put in it [default: those that it has already; or in a new one, the course's]
    #[arg(value_name = "ASSIGNMENT")]
    assignments: Vec<String>,
    /// The folder to write: new, empty, or written by an earlier `publish`
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    course: CourseChoice,
}

impl Publish {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (course, repository) = (self.course.open(catalog)?, Repository::open(&self.out)?);
        let mut names = catalog.names(&course);
        let takes_all = self.assignments.is_empty() && repository.is_new();
        let is_set = |name: &str| course.folder.is_none() || course.sets(name);
        names.retain(|name| repository.has(name) || takes_all && is_set(name));
        for name in self.assignments.iter().map(|name| name.to_lowercase()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        ensure!(
            !names.is_empty(),
            "the course sets no assignment; name some, or add them to course.toml"
        );
        catalog.need(&course, &names)?;
        for (name, spoiled) in spoilers(catalog, &course, &names)? {
            let danger = format!("{name} shows the rules that students must write in {spoiled}");
            if takes_all {
                eprintln!("Left out: {danger}. To publish it all the same, name it.");
                names.retain(|other| *other != name);
            } else {
                eprintln!("Warning: {danger}.");
            }
        }
        let editions =
            names.iter().map(|it| catalog.edition(&course, it, &course.policy(it).rules));
        let editions = editions.collect::<Result<Vec<_>>>()?;
        editions.iter().try_for_each(|it| ensure_builds(catalog.sources(), &course, it))?;
        let mut files = published_files(catalog.sources(), &course, &Vec::from_iter(&editions))?;
        trim_lockfile(&mut files)?;
        let spared = repository.spare_students_files(&mut files)?;
        let added =
            names.iter().filter(|it| !repository.has(it)).cloned().collect::<Vec<_>>().join(", ");
        let subject =
            if added.is_empty() { "Update the course".into() } else { format!("Add {added}") };
        let has_changed = repository.commit(&files, &subject)?;

        for path in spared {
            eprintln!("Warning: {path} would now differ. Students edit it, so it stays as it was.");
        }
        let (out, names) = (self.out.display(), names.join(", "));
        let done = match (repository.is_new(), has_changed) {
            (true, _) => format!("Wrote a repository to {out}, with one commit and no solution"),
            (false, true) => {
                format!("Committed \"{subject}\" in {out}; push it when you are ready")
            }
            (false, false) => format!("Nothing has changed in {out}"),
        };
        Ok(say!("{done}. It has {names}.")?)
    }
}

/// Each of some assignments that gives others of them away, with the names of those.
fn spoilers(catalog: &Catalog, course: &Course, names: &[String]) -> Result<Vec<(String, String)>> {
    let mut spoilers = Vec::new();
    for name in names {
        let reveals = catalog.entry(course, name)?.assignment.reveals;
        let is_spoiled = |other: &&String| reveals.contains(&&*catalog::base(course, other));
        let spoiled: Vec<String> = names.iter().filter(is_spoiled).cloned().collect();
        spoilers.extend((!spoiled.is_empty()).then(|| (name.clone(), spoiled.join(" and "))));
    }
    Ok(spoilers)
}
