//! Reading what an LMS wrote into a file's name.

use jiff::civil::DateTime;

pub(super) const BLACKBOARD_TIME: &str = "%Y-%m-%d-%H-%M-%S";

/// The parts of a name in a download. `file` is what the student called it, and is empty for a
/// Moodle folder or a Blackboard receipt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label<'a> {
    /// `Ada Sample_12_assignsubmission_file`, perhaps followed by `_` or `_lib.rs`.
    Moodle { name: Option<&'a str>, participant: &'a str, file: &'a str },
    /// `sampleada_LATE_12_345_lib.rs`.
    Canvas { name: Option<&'a str>, user: &'a str, late: bool, file: &'a str },
    /// `Flip_ada_attempt_2030-01-31-23-59-00_lib.rs`. Both the assignment and the user may hold
    /// underscores, so one name can't tell where to divide the `heading`.
    Blackboard { heading: &'a str, sent: DateTime, file: &'a str },
}

impl<'a> Label<'a> {
    /// Canvas comes last, as its names have the least to know them by.
    pub fn read(text: &'a str) -> Option<Label<'a>> {
        moodle(text).or_else(|| blackboard(text)).or_else(|| canvas(text))
    }

    pub fn file(self) -> &'a str {
        let (Label::Moodle { file, .. }
        | Label::Canvas { file, .. }
        | Label::Blackboard { file, .. }) = self;
        file
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn moodle(text: &str) -> Option<Label<'_>> {
    let (who, what) = text.split_once("_assignsubmission_")?;
    let (name, participant) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let (_plugin, file) = what.split_once('_').unwrap_or_default();
    let name = Some(name).filter(|name| !matches!(*name, "" | "Participant"));
    Some(Label::Moodle { name, participant, file })
}

fn blackboard(text: &str) -> Option<Label<'_>> {
    text.match_indices("_attempt_").find_map(|(at, marker)| {
        let (time, rest) =
            text[at + marker.len()..].split_at_checked("2030-01-31-23-59-00".len())?;
        // The parser forgives spaces and signs, which Blackboard never writes.
        let is_exact = |sent: &DateTime| sent.strftime(BLACKBOARD_TIME).to_string() == time;
        let sent = DateTime::strptime(BLACKBOARD_TIME, time).ok().filter(is_exact)?;
        let file = if matches!(rest, "" | ".txt") { "" } else { rest.strip_prefix('_')? };
        Some(Label::Blackboard { heading: &text[..at], sent, file })
    })
}

fn canvas(text: &str) -> Option<Label<'_>> {
    let prompt = text.strip_prefix("LATE_").unwrap_or(text);
    if let Some(rest) = prompt.strip_prefix("anon_") {
        // An anonymous id has letters as well as digits.
        let (user, rest) = rest.split_once('_').filter(|(user, _)| !user.is_empty())?;
        let file = attachment(rest).unwrap_or(rest);
        return Some(Label::Canvas { name: None, user, late: prompt != text, file });
    }
    text.match_indices('_').find_map(|(at, _)| {
        let (user, rest) = text[at + 1..].split_once('_').filter(|(user, _)| is_number(user))?;
        let who = &text[..at];
        let name = who.strip_suffix("_LATE").or(who.strip_suffix("_late")).unwrap_or(who);
        let late = name != who;
        let name = Some(name).filter(|name| !name.is_empty());
        Some(Label::Canvas { name, user, late, file: attachment(rest)? })
    })
}

/// The file in `<attachment id>_<file>`. Typed text and web addresses come without an id.
fn attachment(text: &str) -> Option<&str> {
    match text.split_once('_') {
        Some((id, file)) if is_number(id) => Some(file),
        _ => matches!(text, "text.html" | "link.html").then_some(text),
    }
}
