//! The sequences that one check asks.

use super::domain::{Domain, Draw};
use super::{Call, Growth, pattern};
use anyhow::{Context, Result, ensure};
use ludus_core::{Seeded, seeded};
use ludus_protocol::calls::{Calls, Form, PRECONDITION, Receiver, Value, write_values};
use ludus_student::Case;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

/// Small cases are listed, a whole size at a time, until there are this many, or this many have been tried.
const SMALL_CASES: usize = 600;
const MOST_TRIES: usize = 20_000;

/// How many are drawn at random, and the most calls in one.
const LARGE_CASES: usize = 200;
const LONGEST: usize = 40;

/// The values of the large cases keep within each of these in turn.
const SPREADS: [Option<usize>; 5] = [Some(2), Some(4), Some(4), Some(8), None];

const MOST_EXAMPLES: usize = 3;

pub(crate) type Condition = dyn Fn(&[Call]) -> bool + Send + Sync;

/// Some calls, and the reference's result for each. It has fewer results only if it panicked.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub(crate) calls: Vec<Value>,
    pub(crate) results: Vec<Value>,
}

/// The calls that some patterns allow.
struct Choices {
    /// The first call, if a value has to be made.
    start: Option<Domain>,
    steps: Vec<Domain>,
    /// Whether an earlier call can bear on a later one. If not, a question has one step.
    has_state: bool,
}

pub(crate) struct Plan {
    calls: Arc<Calls>,
    patterns: Vec<String>,
    condition: Option<Arc<Condition>>,
    pub(crate) growth: Option<Growth>,
    /// The methods that its patterns name.
    pub(crate) methods: Vec<&'static str>,
    /// There are none in a check of cost, or one that has only a generator.
    choices: Option<Choices>,
    small: OnceLock<Vec<Sequence>>,
}

impl Choices {
    fn read(
        calls: &Calls,
        patterns: &[String],
        n: Option<u32>,
    ) -> Result<(Vec<&'static str>, Choices)> {
        let read =
            |text: &str| pattern::read(calls, text, n).with_context(|| format!("in `{text}`"));
        let mut all = patterns.iter().map(|it| read(it)).collect::<Result<Vec<_>>>()?;
        let has = |receiver| all.iter().any(|(method, _)| method.receiver == receiver);
        let has_state = has(Receiver::Mutable);
        let is_unmade = (has_state || has(Receiver::Shared)) && !has(Receiver::Constructor);
        if let Some(constructor) = calls.constructor().filter(|_| is_unmade) {
            all.insert(0, read(constructor.name())?);
        }
        let methods = all.iter().map(|(method, _)| method.name()).collect();
        let (mut starts, mut steps) = (Vec::new(), Vec::new());
        for (method, domain) in all {
            if method.receiver == Receiver::Constructor { &mut starts } else { &mut steps }
                .push(domain);
        }
        ensure!(!steps.is_empty(), "name a method whose result can be compared");
        let start = (!starts.is_empty()).then_some(Domain::Either(starts));
        Ok((methods, Choices { start, steps, has_state }))
    }

    fn of_size(&self, size: usize) -> impl Iterator<Item = Vec<Value>> {
        let item = Box::new(Domain::Either(self.steps.clone()));
        let lengths = 1..=if self.has_state { LONGEST } else { 1 };
        let steps = Domain::Many { item, lengths, is_text: false };
        let whole = Domain::Parts(Form::Tuple, self.start.iter().cloned().chain([steps]).collect());
        whole.of_size(size).into_iter().filter_map(|both| {
            let (steps, start) = both.parts().split_last()?;
            Some([start, steps.parts()].concat())
        })
    }

    /// A sequence in which the first pattern is called `first` times, and then any of them `more` times.
    fn draw(&self, draw: &mut Draw, first: usize, more: usize) -> Vec<Value> {
        let (any, [first, more]) = (
            Domain::Either(self.steps.clone()),
            if self.has_state { [first, more] } else { [0, 1] },
        );
        let steps = [vec![&self.steps[0]; first], vec![&any; more]].concat();
        self.start.iter().chain(steps).map(|it| it.draw(draw, 0)).collect()
    }

    fn contains(&self, calls: &[Value]) -> bool {
        let mut domains =
            self.start.iter().map(std::slice::from_ref).chain(std::iter::repeat(&*self.steps));
        calls
            .iter()
            .all(|call| domains.next().is_some_and(|all| all.iter().any(|it| it.contains(call))))
    }
}

impl Plan {
    pub(crate) fn new(
        calls: &Arc<Calls>,
        patterns: &[String],
        condition: Option<Arc<Condition>>,
        growth: Option<Growth>,
    ) -> Result<Plan> {
        let read = |n| Choices::read(calls, patterns, n);
        let (methods, choices) = match growth {
            Some(growth) => {
                (read(Some(growth.sizes()[3])).and(read(Some(growth.sizes()[0])))?.0, None)
            }
            None if patterns.is_empty() => (Vec::new(), None),
            None => read(None).map(|(methods, choices)| (methods, Some(choices)))?,
        };
        let (calls, patterns, small) = (calls.clone(), patterns.to_vec(), OnceLock::new());
        Ok(Plan { calls, patterns, condition, growth, methods, choices, small })
    }

    /// Puts calls to the reference, unless their types or its preconditions forbid them.
    pub(crate) fn run(&self, calls: &[Value]) -> Option<Sequence> {
        let calls = self.calls.conform(calls).ok()?;
        let (results, panic) = self.calls.run(&calls);
        panic
            .is_none_or(|it| !it.message.starts_with(PRECONDITION))
            .then_some(Sequence { calls, results })
    }

    pub(crate) fn read(&self, question: &str) -> Option<Sequence> {
        self.run(&self.calls.read(question).ok()?)
    }

    pub(crate) fn case(&self, Sequence { calls, results }: &Sequence) -> Option<Case> {
        let expected =
            (results.len() == calls.len()).then(|| self.calls.answer(calls, results.clone()))?;
        Some(Case { question: write_values(calls), expected })
    }

    /// Whether a sequence meets the check's condition. One on which the reference panics does, so that this is reported.
    pub(crate) fn admits(&self, Sequence { calls, results }: &Sequence) -> bool {
        let Some(condition) = self.condition.as_ref().filter(|_| results.len() == calls.len())
        else {
            return true;
        };
        let both = calls.iter().zip(results);
        let call =
            both.map(|(it, result)| Call { method: it.name(), arguments: it.parts(), result });
        condition(&Vec::from_iter(call))
    }

    /// Whether its patterns and its condition allow a sequence.
    pub(crate) fn covers(&self, sequence: &Sequence) -> bool {
        self.choices.as_ref().is_some_and(|it| it.contains(&sequence.calls))
            && self.admits(sequence)
    }

    /// Some calls, with each of its own simplest constructors in place of their first.
    pub(crate) fn with_own_starts(&self, calls: &[Value]) -> Vec<Sequence> {
        let starts = self.choices.iter().flat_map(|it| &it.start);
        let starts = starts.flat_map(|start| (0..4).flat_map(|size| start.of_size(size)).take(8));
        starts.filter_map(|start| self.run(&[&[start], &calls[1..]].concat())).collect()
    }

    /// Its own questions: every small one, smallest first, and then large seeded ones.
    pub(crate) fn questions(&self, rng: &mut Seeded) -> Vec<String> {
        let mut large = Vec::new();
        if let Some(choices) = &self.choices {
            for (at, spread) in SPREADS.into_iter().cycle().take(LARGE_CASES).enumerate() {
                let length = 4 + at * (LONGEST - 4) / LARGE_CASES;
                let first = if at % 2 == 0 { length / 3 } else { 0 };
                let calls = choices.draw(&mut Draw { rng, spread }, first, length - first);
                large.extend(self.salvage(calls));
            }
        }
        large.extend(
            self.growth.and_then(|it| self.workload(it.sizes()[0]).ok()).into_iter().flatten(),
        );
        let mut seen = HashSet::new();
        let all = self.small().iter().chain(&large).map(|it| write_values(&it.calls));
        all.filter(|it| seen.insert(it.clone())).collect()
    }

    /// One of an author's own questions, unless a precondition or the check's condition rules it out.
    pub(crate) fn sift(&self, question: String) -> Option<String> {
        // One that can't be read is kept, so that this is reported.
        let Ok(calls) = self.calls.read(&question) else { return Some(question) };
        self.run(&calls).filter(|it| self.admits(it)).map(|it| write_values(&it.calls))
    }

    /// The calls whose cost is counted at a size. They are the same for every class.
    pub(crate) fn workload(&self, n: u32) -> Result<Vec<Sequence>> {
        let (_, choices) = Choices::read(&self.calls, &self.patterns, Some(n))?;
        let (mut rng, size) = (seeded(n.into()), n as usize);
        let draws = if choices.has_state { 1 } else { 8 };
        let draw = |_| {
            self.salvage(choices.draw(&mut Draw { rng: &mut rng, spread: None }, size, 3 * size))
        };
        let sequences = Vec::from_iter((0..draws).filter_map(draw));
        ensure!(!sequences.is_empty(), "the preconditions allow none of its calls when n is {n}");
        Ok(sequences)
    }

    /// A few small cases that use most of its methods, and whose results are of different kinds. Those that
    /// no earlier check asks show its own rule best.
    pub(crate) fn examples(&self, earlier: &[&Plan]) -> Vec<String> {
        let kinds = |it: &Sequence| {
            HashSet::<String>::from_iter(
                it.calls.iter().zip(&it.results).map(|(call, result)| kind(call, result)),
            )
        };
        let short = Vec::from_iter(self.small().iter().filter(|it| it.calls.len() <= 5));
        let is_own = |it: &&Sequence| earlier.iter().all(|plan| !plan.covers(it));
        let has_own = short.iter().any(is_own);
        let candidates = short.into_iter().filter(|it| !has_own || is_own(it));
        let candidates = Vec::from_iter(candidates.map(|it| (it, kinds(it))));
        let (mut shown, mut chosen) = (HashSet::new(), Vec::new());
        while chosen.len() < MOST_EXAMPLES {
            let news = |(_, (_, kinds)): &(usize, &(&Sequence, HashSet<String>))| {
                (kinds - &shown).len().min(4)
            };
            let best =
                candidates.iter().enumerate().rev().max_by_key(news).filter(|it| news(it) > 0);
            let Some((at, (sequence, kinds))) = best else { break };
            shown.extend(kinds.iter().cloned());
            chosen.push((at, write_values(&sequence.calls)));
        }
        chosen.sort();
        chosen.into_iter().map(|(_, question)| question).collect()
    }

    fn small(&self) -> &[Sequence] {
        self.small.get_or_init(|| {
            let Some(choices) = &self.choices else { return Vec::new() };
            let (mut small, mut tried, mut gap) = (Vec::new(), 0, 0);
            for size in 0.. {
                if small.len() >= SMALL_CASES
                    || tried >= MOST_TRIES
                    || gap > if tried == 0 { 64 } else { 8 }
                {
                    break;
                }
                gap += 1;
                for calls in choices.of_size(size) {
                    (tried, gap) = (tried + 1, 0);
                    if calls.last().is_some_and(|it| self.calls.has_result(it)) {
                        small.extend(self.run(&calls).filter(|it| self.admits(it)));
                    }
                }
            }
            small
        })
    }

    /// Some drawn calls without those that break a precondition, up to where they last meet the condition.
    fn salvage(&self, calls: Vec<Value>) -> Option<Sequence> {
        let mut calls = self.calls.conform(&calls).ok()?;
        let results = loop {
            match self.calls.run(&calls) {
                (results, Some(it)) if it.message.starts_with(PRECONDITION) => {
                    calls.remove(Some(results.len()).filter(|at| *at > 0)?);
                }
                (results, Some(_)) => return Some(Sequence { calls, results }),
                (results, None) => break results,
            }
        };
        let mut sequence = Sequence { calls, results };
        while !(self.calls.has_result(sequence.calls.last()?) && self.admits(&sequence)) {
            sequence.calls.pop();
            sequence.results.pop();
        }
        Some(sequence)
    }
}

/// Whether some method has two different results in some sequences, so that no fixed answers pass them all.
pub(crate) fn results_vary(sequences: &[Sequence]) -> bool {
    let mut firsts = HashMap::new();
    let mut all = sequences.iter().flat_map(|it| it.calls.iter().zip(&it.results));
    all.any(|(call, result)| *firsts.entry(call.name()).or_insert(result) != result)
}

/// A method and its result, in which all numbers but 0 are alike, and so are all lists but the empty one.
fn kind(call: &Value, result: &Value) -> String {
    fn outline(value: &Value, depth: usize) -> String {
        match value {
            Value::Bool(it) => it.to_string(),
            Value::Integer(it) => it.signum().to_string(),
            Value::Float(it) => (it.0 == 0.0).to_string(),
            Value::Text(it) => it.is_empty().to_string(),
            Value::Compound(_, parts) if depth > 0 => {
                let first = parts.first().map(|it| outline(it, depth - 1));
                format!("{}({})", value.name(), first.unwrap_or_default())
            }
            _ => value.name().to_string(),
        }
    }
    format!("{} {}", call.name(), outline(result, 1))
}
