//! The options by which commands find a course and its rules.

use crate::misuse::Misuse;
use crate::output::quoted;
use crate::{Catalog, nearest_course};
use anyhow::Result;
use clap::Args;
use ludus_course::{Course, Results};
use ludus_grader::internal::Edition;
use std::path::{Path, PathBuf};

/// The option that names a course.
#[derive(Args)]
pub(super) struct CourseChoice {
    /// The course folder [default: the one around the current folder]
    #[arg(long, value_name = "DIR")]
    pub(super) course: Option<PathBuf>,
    /// The paths that hold students' work. No course is taken from those.
    #[arg(skip)]
    pub(super) submitted: Vec<PathBuf>,
}

impl CourseChoice {
    /// Its folder, if there is a course.
    pub(super) fn folder(&self) -> Result<Option<PathBuf>> {
        match &self.course {
            Some(folder) => Ok(Some(folder.clone())),
            None => nearest_course::find(&self.submitted),
        }
    }

    /// The course, which has every default if there is none.
    pub(super) fn open(&self, catalog: &Catalog) -> Result<Course> {
        self.folder()?.map_or_else(|| Ok(Course::default()), |folder| catalog.course(&folder))
    }

    /// Some results, and their course.
    pub(super) fn open_with(&self, catalog: &Catalog, results: &Path) -> Result<(Results, Course)> {
        let results = Results::open(results)?;
        let submitted = results.downloads_outside_a_course()?;
        Ok((results, CourseChoice { course: self.course.clone(), submitted }.open(catalog)?))
    }

    /// The same, for a command that helps to fix a mistake in `course.toml`, and so must not stop at one.
    pub(super) fn open_or_warn(&self, catalog: &Catalog) -> Course {
        self.open(catalog).unwrap_or_else(|mistake| {
            anstream::eprintln!("Warning: going on without the course: {mistake:#}");
            Course::default()
        })
    }
}

/// The options that choose this term's rules.
#[derive(Args)]
pub(super) struct Rules {
    /// Vary a rule; repeat it to vary several. `ludus list` shows them all
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    pub(super) rules: Vec<String>,
    /// Take the rules that this name stands for, such as spring-2027; see `ludus variants`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    pub(super) course: CourseChoice,
}

impl Rules {
    /// The course, and the rules of a game or an assignment: the course's, then the variant's,
    /// then those that were typed one by one. The later overrule the earlier.
    pub(super) fn of(&self, catalog: &Catalog, name: &str) -> Result<(Course, Vec<String>)> {
        let course = self.course.open(catalog)?;
        let variant = match &self.variant {
            Some(variant) => {
                catalog.entry(&course, name)?.variant(variant).map_err(Misuse::of)?.rules
            }
            None => Vec::new(),
        };
        let rules =
            [course.policy(&name.to_lowercase()).rules, variant, self.rules.clone()].concat();
        Ok((course, rules))
    }

    /// Whether any rule is varied from the course's.
    pub(super) fn are_given(&self) -> bool {
        self.variant.is_some() || !self.rules.is_empty()
    }

    /// These options as they were typed, each with a space before it, for passing on.
    pub(super) fn flags(&self) -> String {
        let course = self.course.course.iter().map(|folder| ("course", quoted(folder)));
        let variant = self.variant.iter().map(|name| ("variant", quoted(name)));
        let rules = self.rules.iter().map(|rule| match rule.split_once('=') {
            Some((key, value)) => ("rule", format!("{}={}", quoted(key), quoted(value))),
            None => ("rule", quoted(rule)),
        });
        course.chain(variant).chain(rules).map(|(flag, word)| format!(" --{flag} {word}")).collect()
    }

    /// The course, and an assignment under its rules.
    pub(super) fn edition(&self, catalog: &Catalog, name: &str) -> Result<(Course, Edition)> {
        let (course, rules) = self.of(catalog, name)?;
        let edition = catalog.edition(&course, name, &rules)?;
        Ok((course, edition))
    }
}
