//! `init`, and the options by which other commands find a course and its rules.

use super::{Misuse, quoted};
use crate::catalog::{self, ASSIGNMENTS};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_grader::course::{COURSE_FILE, Course};
use ludus_grader::{Edition, Files, write_files};
use ludus_ui::columns;
use std::env;
use std::path::{Path, PathBuf};

/// The files of a new course: the path, the text, and what it is for.
pub(super) const NEW_COURSE: [[&str; 3]; 4] = [
    [
        COURSE_FILE,
        include_str!("../../course/course.toml"),
        "rules, points, deadlines and the late policy; start here",
    ],
    ["roster.csv", "id,name,email,group\n", "your students, once course.toml names it"],
    [
        "extensions.csv",
        "student,assignment,deadline,days,waived,submitted,reason\n",
        "extensions and waivers",
    ],
    [
        "marks/flip.csv",
        "student,report,comment\n",
        "manual marks and comments: a file for each assignment",
    ],
];

/// Make a course folder, with a commented course.toml
#[derive(Args)]
#[command(after_help = "Example:\n  ludus init spring-2027")]
pub(super) struct Init {
    /// The folder, which may exist already
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub(super) fn run(self) -> Result<()> {
        ensure!(
            !self.folder.join(COURSE_FILE).exists(),
            "{} is a course already",
            self.folder.display()
        );
        let new = || NEW_COURSE.iter().filter(|[path, ..]| !self.folder.join(path).exists());
        let listing = columns(new().map(|[path, _, purpose]| ["", path, purpose]), &[]);
        write_files(
            &self.folder,
            &Files::from_iter(new().map(|[path, text, _]| (path.to_string(), text.to_string()))),
        )?;
        Ok(say!("Made a course in {}:\n{listing}", self.folder.display())?)
    }
}

/// The option that names a course.
#[derive(Args)]
pub(super) struct CourseChoice {
    /// The course folder [default: the nearest one around the current folder]
    #[arg(long, value_name = "DIR")]
    pub(super) course: Option<PathBuf>,
}

impl CourseChoice {
    /// The course, which has every default if there is none.
    pub(super) fn open(&self) -> Result<Course> {
        let around = || {
            let depth = env::current_dir()
                .ok()?
                .ancestors()
                .position(|folder| folder.join(COURSE_FILE).exists())?;
            Some(std::iter::repeat_n(Path::new(".."), depth).collect::<PathBuf>())
        };
        match self.course.clone().or_else(around) {
            Some(folder) => Course::open(&folder, ASSIGNMENTS),
            None => Ok(Course::default()),
        }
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
    pub(super) fn of(&self, name: &str) -> Result<(Course, Vec<String>)> {
        let course = self.course.open()?;
        let variant = match &self.variant {
            Some(variant) => catalog::assignment(name)?.variant(variant).map_err(Misuse::of)?.rules,
            None => Vec::new(),
        };
        let rules =
            [course.policy(&name.to_lowercase()).rules, variant, self.rules.clone()].concat();
        Ok((course, rules))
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
    pub(super) fn edition(&self, name: &str) -> Result<(Course, Edition)> {
        let (course, rules) = self.of(name)?;
        Ok((course, catalog::edition(name, &rules)?))
    }
}
