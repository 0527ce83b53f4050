//! Who somebody is, and when two descriptions are of one person.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// What is known of who a student is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// Their full name.
    pub name: Option<String>,
    /// Their email address.
    pub email: Option<String>,
    /// Their number in a Moodle assignment, as in `Participant 123`. It is not a user id.
    pub participant: Option<String>,
    /// Their user id in Canvas.
    pub canvas_id: Option<String>,
    /// Their user name or student number.
    pub login: Option<String>,
    /// The group that they work in.
    pub group: Option<String>,
}

/// The ways of identifying a student, from the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Id,
    Participant,
    Canvas,
    Email,
    Name,
    /// This one identifies several.
    Group,
}

impl Person {
    pub(super) fn keys(&self) -> impl Iterator<Item = (Key, String)> {
        let known = [
            (Key::Participant, &self.participant),
            (Key::Canvas, &self.canvas_id),
            (Key::Email, &self.email),
            (Key::Id, &self.login),
            (Key::Name, &self.name),
        ];
        known.into_iter().filter_map(|(key, text)| Some(keyed(key, text.as_ref()?)))
    }

    /// All that either knows. Where both do, this one is believed.
    #[must_use]
    pub fn or(self, other: &Person) -> Person {
        let other = other.clone();
        Person {
            name: self.name.or(other.name),
            email: self.email.or(other.email),
            participant: self.participant.or(other.participant),
            canvas_id: self.canvas_id.or(other.canvas_id),
            login: self.login.or(other.login),
            group: self.group.or(other.group),
        }
    }

    /// Their numbers and email address. Two who share one of these must be one person.
    pub(crate) fn unique_keys(&self) -> impl Iterator<Item = (Key, String)> {
        self.keys().filter(|(key, _)| matches!(key, Key::Email | Key::Participant | Key::Canvas))
    }

    /// Whether the two must be different people, for all that they may share a name.
    pub(super) fn contradicts(&self, other: &Person) -> bool {
        let differ = |ours: &Option<String>, theirs: &Option<String>| {
            ours.as_ref()
                .zip(theirs.as_ref())
                .is_some_and(|(ours, theirs)| !ours.eq_ignore_ascii_case(theirs))
        };
        differ(&self.participant, &other.participant)
            || differ(&self.canvas_id, &other.canvas_id)
            || differ(&self.email, &other.email)
    }

    /// An id for somebody who is on no roster: `ada-lovelace-123`. It is safe as a file's name.
    pub(crate) fn made_up_id(&self) -> String {
        if let Some(login) = &self.login {
            return safe_id(login);
        }
        let number = self.participant.as_ref().or(self.canvas_id.as_ref());
        let name =
            self.name.as_deref().or(self.email.as_deref()).unwrap_or("participant").to_lowercase();
        let words = name.split([' ', ',', '_']).filter(|word| !word.is_empty());
        safe_id(&words.chain(number.map(String::as_str)).collect::<Vec<_>>().join("-"))
    }
}

/// Makes an id safe as a file's name on any system, and keeps its accents and its script.
pub(crate) fn safe_id(id: &str) -> String {
    let safe = |letter: char| {
        if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '_' } else { letter }
    };
    let mut id: String = id.trim().trim_start_matches('.').nfc().map(safe).collect();
    while id.len() > 150 {
        id.pop();
    }
    if id.is_empty() { "_".to_string() } else { id }
}

/// Text as it is compared. Case never matters; in a name, nor do the order and spacing of its words.
/// Spreadsheets drop the zeros that a number begins with.
pub(super) fn keyed(key: Key, text: &str) -> (Key, String) {
    let text: String = text.trim().nfkc().collect::<String>().to_lowercase();
    if !matches!(key, Key::Name | Key::Group) {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        return (key, if is_number { text.trim_start_matches('0').to_string() } else { text });
    }
    let mut words: Vec<&str> =
        text.split(|letter: char| letter.is_whitespace() || ",_-".contains(letter)).collect();
    words.sort_unstable();
    (key, words.concat())
}
