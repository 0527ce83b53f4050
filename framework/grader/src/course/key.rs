use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// One thing that identifies a person: a system, and their id in it. It is stored as `system:id`.
///
/// Each LMS is a system, by its own name. The others are the constants here.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Key(String);

impl Key {
    pub(crate) const EMAIL: &str = "email";
    /// A user name or a student number.
    pub(crate) const LOGIN: &str = "login";
    /// The exact name of a plain folder or file in a download.
    pub(crate) const FOLDER: &str = "folder";
    /// An id that a student has, or once had, in the results.
    pub(crate) const ROW: &str = "row";
    /// The id of a record that was made before there was a history.
    pub(crate) const RECORD: &str = "record";
    /// A full name. Unlike the others, it only suggests who somebody is.
    pub(crate) const NAME: &str = "name";

    /// An id in which case doesn't matter. Nor do leading zeros, which spreadsheets drop.
    pub(crate) fn new(system: &str, id: &str) -> Key {
        let id = folded(id);
        Key::exact(system, if is_number(&id) { id.trim_start_matches('0') } else { &id })
    }

    pub(crate) fn exact(system: &str, id: &str) -> Key {
        Key(format!("{system}:{id}"))
    }

    /// A name in which the order of the words doesn't matter, nor does any punctuation.
    pub(crate) fn name(name: &str) -> Key {
        let name = folded(name);
        let words = name.split(|letter: char| letter.is_whitespace() || ",_-".contains(letter));
        let mut words: Vec<String> = words.map(squashed).collect();
        words.sort_unstable();
        Key::exact(Key::NAME, &words.concat())
    }

    /// The same, and the name as some downloads write it: `lovelaceada`.
    pub(crate) fn names(name: &str) -> [Key; 2] {
        let parts = name.trim().rsplit_once(' ').filter(|_| !name.contains(','));
        let surname_first =
            parts.map_or(name.to_string(), |(given, last)| format!("{last}{given}"));
        [Key::name(name), Key::exact(Key::NAME, &squashed(&surname_first))]
    }

    pub(crate) fn system(&self) -> &str {
        self.0.split_once(':').unwrap_or_default().0
    }

    pub(crate) fn id(&self) -> &str {
        self.0.split_once(':').unwrap_or_default().1
    }
}

/// Whether two sets of keys both have ids in some chosen system, but none in common there.
pub(crate) fn disagree<'a, Keys>(ours: Keys, theirs: Keys, is_chosen: fn(&str) -> bool) -> bool
where
    Keys: IntoIterator<Item = &'a Key> + Copy,
{
    ours.into_iter().map(Key::system).filter(|system| is_chosen(system)).any(|system| {
        let mut same_system = theirs.into_iter().filter(|key| key.system() == system).peekable();
        same_system.peek().is_some() && !same_system.any(|key| ours.into_iter().any(|it| it == key))
    })
}

/// Text as it is compared: in lower case, and with single spaces.
pub(crate) fn folded(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Only the letters and digits of some text, in lower case.
pub(crate) fn squashed(text: &str) -> String {
    folded(text).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
