use crate::Panic;
use std::fmt;

/// What came of asking one question. On the wire it is one line: a sign, a space and the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `=`: the method returned this answer.
    Answer(String),
    /// `~`: the method reached the `todo!()` that this describes.
    NotStarted(String),
    /// `!`: the method gave no answer, for this reason.
    Broke(String),
    /// `?`: the question was at fault, for this reason.
    Refused(String),
}

impl Reply {
    /// Reads a reply from its line, if that is one.
    pub fn read(line: &str) -> Option<Reply> {
        let (sign, text) = line.split_once(' ')?;
        let reply = match sign {
            "=" => Reply::Answer,
            "~" => Reply::NotStarted,
            "!" => Reply::Broke,
            "?" => Reply::Refused,
            _ => return None,
        };
        Some(reply(text.to_string()))
    }
}

impl From<Panic> for Reply {
    fn from(panic: Panic) -> Reply {
        match panic.unwritten() {
            Some(_) => Reply::NotStarted(panic.to_string()),
            None => Reply::Broke(panic.to_string()),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, text) = match self {
            Reply::Answer(text) => ("= ", text),
            Reply::NotStarted(text) => ("~ ", text),
            Reply::Broke(text) => ("! ", text),
            Reply::Refused(text) => ("? ", text),
        };
        f.write_str(sign)?;
        text.split_inclusive('\n').try_for_each(|line| match line.strip_suffix('\n') {
            Some(line) => write!(f, "{line} "),
            None => f.write_str(line),
        })
    }
}
