//! Which of a team's attempts may count.

use super::team::{Dated, Fix, Team};
use crate::Results;
use crate::results::Content;
use anyhow::Result;
use ludus_gradebook::AttemptPolicy;

/// The work that is to be marked: just one piece, unless the best is wanted. There is none for a
/// team that sent nothing.
pub(super) struct Choice<'a> {
    pub(super) candidates: Vec<Candidate<'a>>,
    /// What staff should know about it.
    pub(super) notes: Vec<String>,
}

/// An attempt that may count, or the fix that stands in for it.
pub(super) struct Candidate<'a> {
    /// There is none if staff supplied the only work.
    pub(super) attempt: Option<&'a Dated>,
    pub(super) content: Content,
    pub(super) is_fix: bool,
}

/// Law 2: a fix replaces only the files that it has.
fn with_fix(results: &Results, sent: &Content, fix: &Content) -> Result<Content> {
    let Content::Work(fix) = fix else { return Ok(fix.clone()) };
    let sent =
        sent.digest().map(|digest| results.received(digest)).transpose()?.unwrap_or_default();
    Ok(Content::Work(results.keep(&sent.with_fix(results.received(fix)?))?))
}

impl<'a> Choice<'a> {
    pub(super) fn new(
        team: &'a Team,
        fix: Option<&Fix>,
        policy: AttemptPolicy,
        results: &Results,
    ) -> Result<Choice<'a>> {
        let attempts = &team.attempts[..];
        let counted = |attempts: &'a [Dated]| {
            if policy == AttemptPolicy::First { attempts.first() } else { attempts.last() }
        };
        let mut candidates = match policy {
            AttemptPolicy::Best => attempts.iter().map(Candidate::of).collect(),
            _ => Vec::from_iter(
                counted(attempts).map(|counted| Candidate::unless_tied(counted, attempts)),
            ),
        };
        let mut notes = Vec::new();
        if let Some(fix) = fix {
            // A fix that came with their first work is for that.
            let first_run = attempts.iter().map(|dated| dated.attempt.run).min();
            let is_seen = |dated: &Dated| {
                dated.attempt.run < fix.run.max(1)
                    || first_run == Some(fix.run) && dated.attempt.run == fix.run
            };
            let fixed = candidates.iter_mut().rfind(|it| it.attempt.is_some_and(is_seen));
            let is_used = fixed.is_some() || attempts.is_empty();
            match fixed {
                Some(it) => {
                    (it.content, it.is_fix) = (with_fix(results, &it.content, &fix.content)?, true)
                }
                None if is_used => candidates.push(Candidate {
                    attempt: None,
                    content: with_fix(results, &Content::Lost, &fix.content)?,
                    is_fix: true,
                }),
                None => {}
            }
            if !attempts.iter().all(is_seen) {
                let outcome = if is_used {
                    "still stands for the earlier attempt"
                } else {
                    "no longer counts"
                };
                notes.push(format!(
                    "Newer work has arrived since the fix in {}, which {outcome}. To fix the newer \
                     work, change the files there.",
                    fix.path
                ));
            }
        }
        let unread =
            candidates.iter().filter(|it| candidates.len() > 1 && it.content.digest().is_none());
        notes.extend(unread.filter_map(|it| it.attempt).map(|dated| {
            format!(
                "Their attempt {} can't be read, so it is left out of the best.",
                dated.attempt.origin
            )
        }));
        if team.has_later_draft {
            notes.push(
                "They have a later draft, which was not handed in and does not count.".into(),
            );
        }
        Ok(Choice { candidates, notes })
    }
}

impl<'a> Candidate<'a> {
    pub(super) fn of(dated: &'a Dated) -> Candidate<'a> {
        Candidate { attempt: Some(dated), content: dated.attempt.content.clone(), is_fix: false }
    }

    /// The first or last attempt, if it is known to be that.
    fn unless_tied(counted: &'a Dated, attempts: &[Dated]) -> Candidate<'a> {
        let Some(rival) = attempts.iter().find(|other| other.ties_with(counted)) else {
            return Candidate::of(counted);
        };
        let (one, other) = (&rival.attempt.origin, &counted.attempt.origin);
        let problem =
            format!("They have different submissions in no known order: {one} and {other}.");
        Candidate { content: Content::Unreadable(problem), ..Candidate::of(counted) }
    }
}
