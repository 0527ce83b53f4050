//! Rust. The libraries are built once with cargo, and each submission with `rustc` alone.
//!
//! Cargo never sees a submission. It would run the student's `build.rs`, and with a shared target
//! folder and a zip's old file times it can take one student's program for the next's.

mod api;
mod canary;
mod compiler;
mod declared;
mod generated;
mod handout;
mod libraries;
mod linker;
mod lints;
mod mutations;
mod rustc;
mod syntax;

pub(crate) use declared::text_of;
pub use generated::{GENERATED, generate};

use super::support::Support;
use super::{Conventions, Installation, Interface, Lint, Materials, Omission, Toolchain, Trimmed};
use crate::code::{Code, Mutation};
use crate::digest::digest;
use crate::files::Files;
use crate::program::{Built, Program, Purpose};
use crate::sandbox::Sandbox;
use anyhow::Result;
use compiler::Compiler;
use handout::{STUB, cargo_project, from_trait, give, try_building, vendor};
use libraries::Libraries;
use minijinja::Environment;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(super) struct Rust;

impl Support for Rust {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            main_file: "src/lib.rs",
            extension: "rs",
            highlighting: Some("Rust"),
            runner: ludus_student::RUNNER,
            comment: "//",
            keywords: &[
                "as", "break", "const", "continue", "else", "enum", "false", "fn", "for", "if",
                "impl", "in", "let", "loop", "match", "mod", "move", "mut", "return", "self",
                "struct", "true", "use", "while",
            ],
            around_rules: ["const THIS_TERM: Rules =", ";\n"],
            todo: "todo!",
            stub: STUB,
            furniture: &["cargo.toml", "cargo.lock", "insta.yaml"],
            signs_of_another_system: &[
                "os::windows",
                "os::macos",
                "os::darwin",
                "cfg(windows",
                "cfg(target_os",
            ],
            has_api: true,
            samples: [(2_000, usize::MAX); 2],
            is_slow_to_start: false,
        }
    }

    fn toolchain(&self, installation: &Installation) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Libraries::prepare(installation)?))
    }

    fn is_untouched(&self, source: &str, code: &[&str]) -> bool {
        source.trim().is_empty() || has_only_todos(code)
    }

    fn read(&self, code: &mut Code, file: &str, text: &str) -> Result<()> {
        syntax::read(code, file, text)
    }

    fn tokens(&self, text: &str) -> Vec<Range<usize>> {
        syntax::tokens(text)
    }

    fn changed_copy(&self, number: usize, _: &Mutation, body: &str) -> String {
        format!("if crate::ludus_probe::is_on({number}) {{ return {body}; }}")
    }

    fn handout(&self, materials: Materials) -> Result<Files> {
        cargo_project(materials)
    }

    fn skeleton(
        &self,
        templates: &Environment,
        api: &Files,
        module: &str,
        reference: &str,
    ) -> Result<String> {
        from_trait(templates, api, module, reference)
    }

    fn give(&self, omission: &Omission) -> Result<Option<Trimmed>> {
        give(omission)
    }

    fn try_building(&self, handout: &Files) -> Result<()> {
        try_building(handout)
    }

    fn vendor(&self, folder: &Path) -> Result<()> {
        vendor(folder)
    }
}

impl Toolchain for Libraries {
    fn version(&self) -> String {
        format!("{} {}", self.rustc.version, self.rustc.linker.version)
    }

    fn try_canaries(&self, sandbox: &Sandbox, nest: &Path, private: &[PathBuf]) -> Result<()> {
        canary::try_canaries(Compiler { libraries: self, sandbox }, nest, private)
    }

    fn build(
        &self,
        sandbox: &Sandbox,
        interface: Interface,
        sources: Files,
        purpose: Purpose,
    ) -> Result<Built> {
        Compiler { libraries: self, sandbox }.build(interface, sources, purpose)
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.folder)
    }

    fn cached(&self, Interface { api, module, .. }: Interface, source: &str) -> Option<Program> {
        let api = api.iter().flat_map(|api| api.files.values()).map(String::as_str);
        let name = digest(compiler::RECIPE.into_iter().chain([module, source]).chain(api));
        Some(self.program(self.folder.join("programs").join(name), None))
    }

    fn lint(&self, sandbox: &Sandbox, interface: Interface, sources: &Files) -> Result<Vec<Lint>> {
        lints::lint(Compiler { libraries: self, sandbox }, interface, sources)
    }
}

/// Whether some Rust has a `todo!` for the body of each function.
fn has_only_todos(code: &[&str]) -> bool {
    let is_function = |line: &str| line.starts_with("fn ") || line.contains(" fn ");
    let mut functions = (0..code.len()).filter(|&at| is_function(code[at])).peekable();
    let is_unwritten = |at: usize| {
        let mut from_brace = code[at..].iter().take(20).skip_while(|line| !line.ends_with('{'));
        from_brace.nth(1).is_some_and(|body| body.starts_with("todo!("))
    };
    functions.peek().is_some() && functions.all(is_unwritten)
}
