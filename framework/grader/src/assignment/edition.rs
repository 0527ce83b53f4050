use super::changes::OWN_CHECKS;
use super::{Assignment, Bug, CheckSpec, Slip, Term};
use crate::Files;
use anyhow::{Context, Result, anyhow, bail};
use ludus_core::text::Settings;
use ludus_protocol::Reply;
use ludus_student::{CASES_FILE, Case, Check, Scope, Snapshot, Stamp};
use std::collections::BTreeSet;

/// An assignment under one set of rules: what is handed out, and what is graded.
pub struct Edition {
    /// What is the same every term.
    pub assignment: &'static Assignment,
    /// The rules.
    pub settings: Settings,
    /// What follows from them.
    pub term: Term,
}

impl Edition {
    /// The line that ties a submission to this edition.
    pub fn stamp(&self) -> Stamp {
        Stamp { assignment: self.assignment.name.to_string(), rules: self.term.stamp.clone() }
    }

    /// The stamp as a comment in the assignment's language.
    pub fn stamp_line(&self) -> String {
        self.stamp().after(self.assignment.language.comment())
    }

    /// Every check in the order of the brief, with its questions.
    pub fn checks(&self) -> impl Iterator<Item = (Check, &CheckSpec)> {
        self.term.parts.iter().zip(1..).flat_map(|(part, number)| {
            let heading = format!("Part {number}: {}", part.title);
            part.rules
                .iter()
                .map(move |rule| (Check { part: heading.clone(), ..rule.check.clone() }, rule))
        })
    }

    /// The code that each of the [`checks`](Edition::checks) runs. One that is dependent, and doesn't
    /// say on what, uses the methods of every earlier part.
    pub fn scopes(&self) -> Vec<Scope> {
        let (mut scopes, mut earlier) = (Vec::new(), BTreeSet::new());
        for part in &self.term.parts {
            scopes.extend(part.rules.iter().map(|spec| {
                let is_unsaid = spec.is_dependent() && spec.uses.is_empty();
                let uses =
                    if is_unsaid { earlier.iter().cloned().collect() } else { spec.uses.clone() };
                Scope::new(&spec.check.id, &spec.method, uses)
            }));
            earlier.extend(part.rules.iter().map(|spec| spec.method.clone()));
        }
        scopes
    }

    /// The two checks of a student's own tests: that they are right, and that they catch bugs.
    pub(crate) fn own_checks(&self) -> [Check; 2] {
        let check = |id: &str, title: &str, points| Check {
            id: id.to_string(),
            part: format!("Part {}: Your own tests", self.term.parts.len() + 1),
            title: format!("{CASES_FILE}: {title}"),
            points,
            ..Check::default()
        };
        let (own, [right, catching]) = (&self.term.own_tests, OWN_CHECKS);
        [
            check(right, "your answers are right", own.points_for_right),
            check(catching, "your cases catch planted bugs", own.points_for_catching),
        ]
    }

    /// The [`checks`](Edition::checks), and then those of the student's own tests.
    pub fn all_checks(&self) -> Vec<Check> {
        self.checks().map(|(check, _)| check).chain(self.own_checks()).collect()
    }

    /// The most points that there are to earn.
    pub fn points(&self) -> u32 {
        self.checks().map(|(check, _)| check.points).sum::<u32>() + self.term.own_tests.points()
    }

    /// The right answer to a question that is trusted to be within the brief's limits. Where several
    /// are right, it is all of them.
    pub fn expected(&self, question: &str) -> Result<String> {
        if let Some(answers) = (self.term.right_answers)(question) {
            return Ok(answers.join(Case::OR));
        }
        match self.term.reference.reply(question) {
            Reply::Answer(answer) => Ok(answer),
            failure => bail!("the reference did not answer `{question}`: {failure}"),
        }
    }

    /// A question as Ludus writes it, or why the brief promises never to ask it.
    pub fn admit(&self, question: &str) -> Result<String> {
        let asked = self.term.reference.read(question)?;
        let admitted = asked.excess.map_or_else(|| (self.term.admit)(&asked.line), Err);
        admitted.map(|()| asked.line).map_err(|reason| anyhow!(reason))
    }

    /// Any question with its right answer, or why it may not be asked.
    pub fn case(&self, question: &str) -> Result<Case> {
        let question = self.admit(question)?;
        Ok(Case { expected: self.expected(&question)?, question })
    }

    /// The public checks, with the reference's answers.
    pub fn snapshots(&self) -> Result<Vec<Snapshot>> {
        let snapshot = |(check, rule): (Check, &CheckSpec)| {
            let case =
                |question: &String| self.case(question).with_context(|| format!("in `{question}`"));
            Ok(Snapshot { check, cases: rule.examples.iter().map(case).collect::<Result<_>>()? })
        };
        self.checks().map(snapshot).collect()
    }

    /// The questions of the public checks, for those who don't need their answers worked out.
    pub(crate) fn public_questions(&self) -> Result<BTreeSet<String>> {
        let examples = self.checks().flat_map(|(_, rule)| &rule.examples);
        examples.map(|question| self.admit(question)).collect()
    }

    /// The first public case of each check.
    pub(crate) fn first_public_cases(&self) -> Result<Vec<Case>> {
        let firsts = self.checks().filter_map(|(_, rule)| rule.examples.first());
        firsts.map(|question| self.case(question)).collect()
    }

    /// The model `cases.txt`, with its answers filled in.
    pub fn model_cases(&self) -> Result<String> {
        let answer = |line: &str| match line.trim() {
            line if line.is_empty() || line.starts_with('#') => Ok(format!("{line}\n")),
            line => Ok(format!("{}\n", self.case(line).with_context(|| format!("in `{line}`"))?)),
        };
        self.term.own_tests.model.lines().map(answer).collect()
    }

    /// A solution's source as a student's main file: stamped, and with this term's rules as the
    /// value of its `const THIS_TERM: Rules` or its `this_term/1`, if it has one.
    pub fn source(&self, answer: &str) -> String {
        let (start, end) = self.assignment.language.around_rules();
        let with_rules = answer.split_once(start).and_then(|(before, rest)| {
            let (_, after) = rest.split_once(end)?;
            Some(format!("{before}{start} {}{end}{after}", self.term.rules_source))
        });
        format!("{}\n\n{}", self.stamp_line(), with_rules.as_deref().unwrap_or(answer))
    }

    /// The sources of a solution that has only its main file.
    pub fn sources(&self, main: String) -> Files {
        Files::from([(self.assignment.language.main_file().to_string(), main)])
    }

    /// The reference's source with a bug planted in it.
    pub fn source_with(&self, bug: &Bug) -> Result<String> {
        self.source_with_slip(&Slip::from(*bug))
    }

    /// The reference's source with a slip made in it.
    pub fn source_with_slip(&self, Slip { name, right, wrong, .. }: &Slip) -> Result<String> {
        match self.assignment.answer.matches(right).count() {
            1 => Ok(self.source(&self.assignment.answer.replace(right, wrong))),
            count => bail!("the bug `{name}` matches the reference {count} times, not once"),
        }
    }
}
