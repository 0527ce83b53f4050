use super::Key;
use ludus_student::printable;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// What is known of who a student is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub name: Option<String>,
    pub email: Option<String>,
    /// Their number in a Moodle assignment, as in `Participant 123`. It is not a user id.
    pub participant: Option<String>,
    pub canvas_id: Option<String>,
    /// Their user name or student number.
    pub login: Option<String>,
    pub group: Option<String>,
}

impl Person {
    /// What they are known by, the surest first. Their name is not a key.
    pub fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        let key = |system, id: &Option<String>| Some(Key::new(system, id.as_ref()?));
        let canvas = match (&self.name, &self.login, &self.email) {
            (None, None, None) => self.canvas_id.as_ref().map(|id| Key::exact(Key::ANONYMOUS, id)),
            _ => key(Key::CANVAS, &self.canvas_id),
        };
        [
            key(Key::MOODLE, &self.participant),
            canvas,
            key(Key::EMAIL, &self.email),
            key(Key::LOGIN, &self.login),
        ]
        .into_iter()
        .flatten()
    }

    /// All that either knows. Where both do, this one is believed.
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

    /// The same person, with no control character in anything that is known of them.
    pub(crate) fn printable(self) -> Person {
        let Person { name, email, participant, canvas_id, login, group } = self;
        let [name, email, participant, canvas_id, login, group] =
            [name, email, participant, canvas_id, login, group]
                .map(|it| it.as_deref().map(printable));
        Person { name, email, participant, canvas_id, login, group }
    }

    /// An id for somebody who is on no roster: `ada-lovelace-123`. It is safe as a file's name.
    pub fn made_up_id(&self) -> String {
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
pub fn safe_id(id: &str) -> String {
    let safe = |letter: char| {
        if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '_' } else { letter }
    };
    let mut id: String = id.trim().trim_start_matches('.').nfc().map(safe).collect();
    while id.len() > 150 {
        id.pop();
    }
    if id.is_empty() { "_".to_string() } else { id }
}
