//! Putting a draft into words, for the student and for the key.

use crate::draft::Draft;
use crate::excerpt::{edit, excerpt, name_of};
use crate::question::{Evidence, Kind, Line, Question};
use crate::trials::Trials;
use anyhow::Result;
use ludus_student::{Row, clipped};
use std::collections::BTreeSet;

/// A taller drawing leaves no room for the code, so its position is only written.
const TALLEST_DRAWING: usize = 8;

fn fits(drawing: &str) -> bool {
    drawing.lines().count() <= TALLEST_DRAWING
}

impl Draft<'_> {
    /// Whether all that it asks of the code is drawn.
    pub(crate) fn is_drawn(&self, trials: &Trials) -> bool {
        let asked =
            trials.probe.autograder.edition().term.reference.read(&self.input.case.question);
        asked.is_ok_and(|asked| asked.rows.iter().all(|(_, text)| fits(text)))
    }

    /// The question about some `items`, for a page that has some `earlier` ones.
    pub(crate) fn worded(
        &self,
        trials: &Trials,
        items: &BTreeSet<usize>,
        earlier: &[Question],
    ) -> Result<Question> {
        let Draft { kind, input, changes, key } = self;
        let (code, check) = (&trials.probe.code, trials.check(input.check));
        let asked = trials.probe.autograder.edition().term.reference.read(&input.case.question)?;
        let shown = |answer: &str| {
            let drawing = asked.question.read_answer(answer).ok().map(|it| it.drawing);
            clipped(&drawing.filter(|it| !it.contains('\n')).unwrap_or(answer.to_string()))
        };
        let evidence: Vec<_> = changes
            .iter()
            .map(|change| Evidence {
                edit: edit(code, &code.changes[*change]),
                check: check.id.clone(),
                question: asked.line.clone(),
                answer: input.changed[change].answer.clone(),
            })
            .collect();
        let line = |it: &Evidence| name_of(code, (&it.edit.file, it.edit.line));
        let effect = |it: &Evidence| {
            format!(
                "If {} {}, `{}` would give `{}`",
                line(it),
                it.edit.in_words(),
                it.question,
                clipped(&it.answer)
            )
        };
        let facts = |more: &[(&str, &str)]| {
            let rows = asked
                .rows
                .iter()
                .filter(|(_, text)| fits(text))
                .map(|(label, text)| (*label, text.clone()));
            let rows = [("input", asked.line.clone())].into_iter().chain(rows);
            let answers = more.iter().map(|(label, answer)| (*label, shown(answer)));
            Vec::<Row>::from_iter(
                rows.chain(answers).map(|(label, text)| (label.to_string(), text)),
            )
        };
        let (right, own) = (&evidence[*key], &*input.run.answer);
        let contrast = format!("{}, and not `{}`.", effect(right), clipped(own));

        let mut question = Question {
            kind: *kind,
            prompt: String::new(),
            edits: Vec::new(),
            code: excerpt(code, items),
            same_code_as: None,
            facts: Vec::new(),
            choices: Vec::new(),
            key: ('A'..).nth(*key),
            notes: Vec::new(),
            evidence: evidence.clone(),
            steps: self.steps(),
        };
        match kind {
            Kind::Answer => {
                question.prompt = "One line is changed like this. What is the result now?".into();
                if evidence.iter().any(|it| it.answer == own) {
                    question.prompt += " It may be the same as before.";
                }
                question.edits.push((format!("{}:", line(right)), right.edit.clone()));
                question.facts = facts(&[("result before", own)]);
                question.choices = evidence.iter().map(|it| shown(&it.answer)).collect();
                question.notes.push(format!("{}.", effect(right)));
            }
            Kind::Change => {
                question.prompt =
                    "One of these three changes gives the wrong result. Which?".into();
                let labelled = |(it, letter): (&Evidence, char)| {
                    (format!("({letter}) {}:", line(it)), it.edit.clone())
                };
                question.edits = evidence.iter().zip('A'..).map(labelled).collect();
                question.facts = facts(&[("right result", own), ("wrong result", &right.answer)]);
                question.notes = evidence
                    .iter()
                    .zip('A'..)
                    .map(|(it, letter)| format!("{letter}: {}.", effect(it)))
                    .collect();
            }
            Kind::Line => {
                question.prompt =
                    "Which of the three marked lines makes your code follow this rule?".into();
                question.facts = vec![("rule".into(), format!("{}. {}", check.title, check.hint))];
                question.choices = evidence.iter().map(line).collect();
                for (Evidence { edit, .. }, letter) in evidence.iter().zip('A'..) {
                    let marked = question
                        .code
                        .iter_mut()
                        .filter(|it| it.file == edit.file && it.number == Some(edit.line));
                    marked.for_each(|it| it.mark = Some(letter));
                }
                question.notes = vec![
                    contrast,
                    "No change that was tried on the other two lines breaks this rule.".into(),
                ];
            }
            Kind::Open => {
                let describe = "Describe an input whose result would be wrong after this change.";
                question.prompt = format!("Answer aloud. {describe} Say why.");
                question.edits.push((format!("{}:", line(right)), right.edit.clone()));
                question.key = None;
                if !self.lacks_a_rule(trials) {
                    question.prompt =
                        format!("Answer aloud. What is {} for? {describe}", line(right));
                    question.notes.push(format!(
                        "The rule, in their own words: \"{}\". {}",
                        check.title, check.hint
                    ));
                }
                question
                    .notes
                    .push(format!("Any input that shows the change. This is one: {contrast}"));
            }
        }
        let has_it = |it: &Question| {
            let is_there = |line: &Line| {
                it.code.iter().any(|other| (other.number, &other.text) == (line.number, &line.text))
            };
            it.same_code_as.is_none() && *kind != Kind::Line && question.code.iter().all(is_there)
        };
        question.same_code_as = earlier.iter().position(has_it).map(|at| at + 1);
        Ok(question)
    }
}
