use super::term::OWN_CHECKS;
use super::{Assignment, Bug, CheckSpec, Entry, Planted, Slip, Term};
use crate::digest::digest;
use crate::files::Files;
use crate::language::{Api, Conventions, Interface};
use anyhow::{Context, Result, anyhow, bail, ensure};
use ludus_core::text::{SettingError, Settings};
use ludus_protocol::calls::PRECONDITION;
use ludus_protocol::{Question, Reply};
use ludus_student::{CASES_FILE, Case, Check, MOST_CASES, Scope, Snapshot, Stamp};
use std::collections::BTreeSet;

/// An assignment under one set of rules, as one course sets it: what is handed out, and what is graded.
pub struct Edition {
    /// Its name in the course.
    pub name: String,
    pub entry: Entry,
    pub assignment: &'static Assignment,
    /// The rules, and what follows from them.
    pub settings: Settings,
    pub term: Term,
    /// The API crate, if it is the course's own.
    pub api: Option<Api>,
    /// The stored bugs of Ludus's own making, if they are for this reference.
    pub planted: Option<Planted>,
    /// The most cases that count in a student's `cases.txt`.
    pub max_cases: usize,
    /// A digest of the code, settings and questions that decide its marks.
    pub digest: String,
}

impl Edition {
    /// An assignment under rules that are given as `KEY=VALUE`, with no course's changes yet.
    pub fn new(entry: Entry, rules: &[impl AsRef<str>]) -> Result<Edition, SettingError> {
        let Entry { name, assignment, .. } = entry;
        let settings = Settings::parse(assignment.keys, rules)?;
        let (term, digest) = ((assignment.term)(&settings)?.with_calls_planned()?, String::new());
        Ok(Edition {
            name: name.into(),
            entry,
            assignment,
            settings,
            term,
            api: None,
            planted: None,
            max_cases: MOST_CASES,
            digest,
        })
    }

    pub fn conventions(&self) -> &'static Conventions {
        self.assignment.language.conventions()
    }

    pub fn interface(&self) -> Interface<'_> {
        Interface {
            api: self.api.as_ref(),
            module: self.assignment.module,
            glue: self.assignment.glue,
            subject: self.term.reference.calls().map(|calls| calls.subject),
        }
    }

    /// Whether Ludus makes the planted bugs.
    pub fn plants_bugs(&self) -> bool {
        self.term.bugs.is_empty() && self.term.own_tests.points_for_catching > 0
    }

    /// Takes the stored bugs from the text of their file, unless the reference has changed since.
    pub fn read_planted(&mut self, text: &str) -> Result<()> {
        let stored = Planted::read(text).with_context(|| {
            format!("can't read the staff's {}; delete it to have it written again", Planted::PATH)
        })?;
        self.planted = (stored.reference == self.reference_digest()).then_some(stored);
        Ok(())
    }

    pub(crate) fn reference_digest(&self) -> String {
        digest(self.source(self.assignment.answer).lines().skip(1))
    }

    /// The line that ties a submission to this edition.
    pub fn stamp(&self) -> Stamp {
        Stamp { assignment: self.name.clone(), rules: self.term.stamp.clone() }
    }

    /// The stamp as a comment in the assignment's language.
    pub fn stamp_line(&self) -> String {
        self.stamp().after(self.conventions().comment)
    }

    /// Every check in the order of the brief, with its questions. Those that are left out have no points.
    pub fn declared_checks(&self) -> impl Iterator<Item = (Check, &CheckSpec)> {
        self.term.parts.iter().zip(1..).flat_map(|(part, number)| {
            let heading = format!("Part {number}: {}", part.title);
            part.rules
                .iter()
                .map(move |spec| (Check { part: heading.clone(), ..spec.check.clone() }, spec))
        })
    }

    /// Those of them that are set.
    pub fn checks(&self) -> impl Iterator<Item = (Check, &CheckSpec)> {
        self.declared_checks().filter(|(_, spec)| !spec.is_left_out)
    }

    /// Whether any check of the student's code is left out.
    pub fn leaves_out_checks(&self) -> bool {
        self.declared_checks().any(|(_, spec)| spec.is_left_out)
    }

    /// Whether the whole of a part is left out. Parts count from 1, and the student's own tests are last.
    pub fn leaves_out_part(&self, number: usize) -> bool {
        match number.checked_sub(1).and_then(|index| self.term.parts.get(index)) {
            Some(part) => part.rules.iter().all(CheckSpec::is_left_out),
            None => self.term.own_tests.points() == 0,
        }
    }

    /// Adds one of the course's own questions to a check.
    pub fn add_question(&mut self, id: &str, question: &str, is_public: bool) -> Result<()> {
        ensure!(
            self.term.reference.split_once(question, "=>").is_none(),
            "write only the question: the reference answers it"
        );
        let question = self.case(question)?.question;
        let specs = self.term.parts.iter_mut().flat_map(|part| &mut part.rules);
        for spec in specs.filter(|spec| spec.check.id == id) {
            let questions = if is_public { &mut spec.examples } else { &mut spec.added };
            if !questions.contains(&question) {
                questions.push(question.clone());
            }
            ensure!(
                spec.examples.len() <= MOST_CASES,
                "a check has {MOST_CASES} public questions at most"
            );
        }
        self.digest = digest([&self.digest, id, &is_public.to_string(), &question]);
        Ok(())
    }

    /// The code that each of the [`checks`](Edition::checks) runs. One that is dependent, and doesn't
    /// say on what, uses the methods of every earlier part.
    pub fn scopes(&self) -> Vec<Scope> {
        let (mut scopes, mut earlier) = (Vec::new(), BTreeSet::new());
        for part in &self.term.parts {
            let set = || part.rules.iter().filter(|spec| !spec.is_left_out);
            scopes.extend(set().map(|spec| {
                let is_unsaid = spec.is_dependent() && spec.uses.is_empty();
                let uses =
                    if is_unsaid { earlier.iter().cloned().collect() } else { spec.uses.clone() };
                Scope { check: spec.check.id.clone(), method: spec.method.clone(), uses }
            }));
            earlier.extend(set().map(|spec| spec.method.clone()));
        }
        scopes
    }

    /// The two checks of a student's own tests: that they are right, and that they catch bugs.
    pub fn own_checks(&self) -> [Check; 2] {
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
            Reply::Broke(why) if why.contains(PRECONDITION) => bail!("{}", forbidden(&why)),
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

    /// The kind of question that a case asks.
    pub fn question_of(&self, case: &Case) -> Option<&Question> {
        self.term.reference.iter().find(|question| question.name() == case.name())
    }

    /// Whether a check would take a reply, where `expected` is the right answer or answers.
    pub fn takes(&self, check: &Check, case: &Case, expected: &str, reply: &Reply) -> bool {
        self.question_of(case).is_some_and(|question| check.passes(question, expected, reply))
    }

    /// A public check, with the reference's answers.
    pub fn snapshot(&self, (check, spec): (Check, &CheckSpec)) -> Result<Snapshot> {
        let case =
            |question: &String| self.case(question).with_context(|| format!("in `{question}`"));
        Ok(Snapshot { check, cases: spec.examples.iter().map(case).collect::<Result<_>>()? })
    }

    /// The same for each check that is set.
    pub fn snapshots(&self) -> Result<Vec<Snapshot>> {
        self.checks().map(|check| self.snapshot(check)).collect()
    }

    /// The model `cases.txt`, with its answers filled in.
    pub fn model_cases(&self) -> Result<String> {
        let answer = |line: &str| match line.trim() {
            line if line.is_empty() || line.starts_with('#') => Ok(format!("{line}\n")),
            line => Ok(format!("{}\n", self.case(line).with_context(|| format!("in `{line}`"))?)),
        };
        let planted = self.planted.iter().filter(|_| self.plants_bugs()).flat_map(|it| &it.bugs);
        let planted = BTreeSet::from_iter(planted.map(|bug| bug.question.as_str()));
        self.term.own_tests.model.lines().chain(planted).map(answer).collect()
    }

    /// A solution's source as a student's main file: stamped, and with this term's rules as the
    /// value of its `const THIS_TERM: Rules` or its `this_term/1`, if it has one.
    pub fn source(&self, answer: &str) -> String {
        let [start, end] = self.conventions().around_rules;
        let with_rules = answer.split_once(start).and_then(|(before, rest)| {
            let (_, after) = rest.split_once(end)?;
            Some(format!("{before}{start} {}{end}{after}", self.term.rules_source))
        });
        format!("{}\n\n{}", self.stamp_line(), with_rules.as_deref().unwrap_or(answer))
    }

    /// The sources of a solution that has only its main file.
    pub fn sources(&self, main: String) -> Files {
        Files::from([(self.conventions().main_file.to_string(), main)])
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

/// Why a question may not be asked, given why the reference gave no answer to it.
pub(crate) fn forbidden(why: &str) -> String {
    match why.split_once(PRECONDITION) {
        Some((_, promise)) => format!("this is never asked, as {promise}"),
        None => "this is larger than the largest input, or is never asked".to_string(),
    }
}
