//! SWI-Prolog.

mod handout;
mod loading;
mod swipl;
mod syntax;

use super::support::Support;
use super::{Conventions, Installation, Materials, Omission, Toolchain};
use crate::code::{Code, Mutation};
use crate::files::Files;
use anyhow::Result;
use std::ops::Range;
use swipl::Swipl;

pub(super) struct Prolog;

impl Support for Prolog {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            main_file: loading::MAIN_FILE,
            extension: "pl",
            highlighting: None,
            runner: "swipl run.pl",
            comment: "%",
            keywords: &["is", "mod"],
            around_rules: ["this_term(Rules) :-\n    Rules =", ".\n"],
            todo: "todo",
            stub: "throw(left_out)",
            furniture: &["run.pl", "setup.md"],
            signs_of_another_system: &[],
            has_api: false,
            // It takes far longer over a case than Rust does, and above all over the large ones of a slow check.
            samples: [(250, usize::MAX), (6, 6)],
            is_slow_to_start: true,
        }
    }

    fn toolchain(&self, _: &Installation) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(Swipl::find()?))
    }

    fn is_untouched(&self, _: &str, code: &[&str]) -> bool {
        code.iter().all(|clause| clause.contains(":- todo("))
    }

    fn read(&self, code: &mut Code, file: &str, text: &str) -> Result<()> {
        syntax::read(code, file, text);
        Ok(())
    }

    fn tokens(&self, text: &str) -> Vec<Range<usize>> {
        syntax::tokens(text)
    }

    fn changed_copy(
        &self,
        number: usize,
        Mutation { item, copy_at, .. }: &Mutation,
        body: &str,
    ) -> String {
        let body = body.replacen("probe:enter(", &format!("probe:instead({number}, "), 1);
        format!(":- assertz(probe:replaces({number}, {item}, {copy_at})).\n{body}")
    }

    fn handout(&self, materials: Materials) -> Result<Files> {
        Ok(handout::files(materials))
    }

    fn may_call(&self, Omission { reference, left_out, .. }: &Omission) -> bool {
        let names = left_out.iter().flat_map(|predicate| predicate.split('/').next());
        let calls = Vec::from_iter(names.map(|name| format!("{name}(")));
        let code = reference
            .lines()
            .flat_map(|line| line.split('%').next())
            .collect::<Vec<_>>()
            .join("\n");
        let is_left =
            |clause: &&str| calls.iter().any(|call| clause.trim_start().starts_with(call));
        let mut others = code.split(".\n").filter(|clause| !is_left(clause));
        others.any(|clause| calls.iter().any(|call| clause.contains(call)))
    }
}
