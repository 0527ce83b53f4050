//! What Ludus needs to know about a language.

use super::{Installation, Toolchain};
use crate::code::{Code, Mutation};
use crate::files::Files;
use anyhow::{Result, anyhow, bail};
use ludus_student::{Scope, Snapshot};
use minijinja::Environment;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

pub trait Support: Sync {
    fn conventions(&self) -> &'static Conventions;

    /// Finds its compiler or interpreter, and prepares whatever all submissions are built with.
    fn toolchain(&self, installation: &Installation) -> Result<Box<dyn Toolchain>>;

    /// Whether a source is still as it was handed out. `code` has its lines that are not comments.
    fn is_untouched(&self, source: &str, code: &[&str]) -> bool;

    /// Adds a file's functions to some code, with the small changes that can be made to them.
    fn read(&self, code: &mut Code, file: &str, text: &str) -> Result<()>;

    /// Where each token of a source is, leaving out comments. There are none if it is not in this language.
    fn tokens(&self, text: &str) -> Vec<Range<usize>>;

    /// The text that has a probe run the changed `body` while the change with this number is on.
    fn changed_copy(&self, number: usize, change: &Mutation, body: &str) -> String;

    /// Every file of a handout.
    fn handout(&self, materials: Materials) -> Result<Files>;

    /// The skeleton of an assignment that has no template for one, made from a `module` of its API.
    fn skeleton(
        &self,
        _templates: &Environment,
        _api: &Files,
        _module: &str,
        _reference: &str,
    ) -> Result<String> {
        bail!("give `templates` a {}", self.conventions().main_file)
    }

    /// Takes what a course leaves out from a skeleton, and gives from the reference what the rest needs.
    /// It returns nothing if that can't be done for this skeleton.
    fn give(&self, _omission: &Omission) -> Result<Option<Trimmed>> {
        Ok(None)
    }

    /// Whether the rest of the reference may call what is left out.
    fn may_call(&self, _omission: &Omission) -> bool {
        true
    }

    /// Sees that the skeleton in a handout builds.
    fn try_building(&self, _handout: &Files) -> Result<()> {
        Ok(())
    }

    /// Copies into a written handout all that it would otherwise take from the network.
    fn vendor(&self, _handout: &Path) -> Result<()> {
        Ok(())
    }
}

/// The plain facts about a language.
pub struct Conventions {
    /// The file that a solution starts from, from the root of a handout.
    pub main_file: &'static str,
    pub extension: &'static str,
    /// Its name among syntect's syntaxes, if it has one.
    pub highlighting: Option<&'static str>,
    /// What a student types before `check`, `ask` or `submit`.
    pub runner: &'static str,
    /// What begins a comment.
    pub comment: &'static str,
    /// The words that can't be names.
    pub keywords: &'static [&'static str],
    /// What stands before and after this term's rules, in the source of a reference.
    pub around_rules: [&'static str; 2],
    /// The call that stands for work to do in a skeleton, and what replaces one that is left out.
    pub todo: &'static str,
    pub stub: &'static str,
    /// The files of a handout that are no student's work, in lower case.
    pub furniture: &'static [&'static str],
    /// Text that shows that code is for another operating system.
    pub signs_of_another_system: &'static [&'static str],
    /// Whether an assignment has an API crate, which students get.
    pub has_api: bool,
    /// For a quick check and for a slow one: about how many cases two programs are compared on, and
    /// among how many of the first.
    pub samples: [(usize, usize); 2],
    /// Whether a program takes longer to start than to answer a few questions.
    pub is_slow_to_start: bool,
}

/// What a handout is made from.
pub struct Materials<'a> {
    /// They know all about the assignment.
    pub templates: Environment<'static>,
    /// The assignment's own files: the brief, the skeleton and `cases.txt`.
    pub own: Files,
    /// The crates of Ludus that go with it.
    pub crates: Files,
    pub glue: &'a [(&'a str, &'a str)],
    pub stamp: String,
    /// The public checks, and the code that each runs.
    pub checks: Vec<(Snapshot, Scope)>,
}

/// Renders a template into the file at a path.
pub fn fill(templates: &Environment, (path, template): (&str, &str)) -> Result<(String, String)> {
    let text = templates.render_named_str(path, template, ());
    text.map(|text| (path.to_string(), text)).map_err(|error| anyhow!("{error:#}"))
}

/// The methods that a course leaves out of an assignment.
pub struct Omission<'a> {
    pub skeleton: &'a str,
    pub reference: &'a str,
    /// Where the skeleton has work to do, left out or not.
    pub todos: Vec<usize>,
    pub left_out: BTreeSet<String>,
    /// Those of them that the game or a later part calls.
    pub called: BTreeSet<String>,
}

/// What becomes of a skeleton.
#[derive(Default)]
pub struct Trimmed {
    /// The skeleton, with nothing to write for what is left out.
    pub skeleton: String,
    /// The methods whose reference is in it, after the line [`GIVEN`].
    pub given: BTreeSet<String>,
    /// That skeleton, solved: it shows whether the rest can be done without the stubs.
    pub solved: Option<String>,
}

/// The comment before the given code, which ends a skeleton.
pub const GIVEN: &str = "The code below is given to you. Leave it as it is.";
