use crate::{folded, is_number, squashed};
use serde::{Deserialize, Serialize};

/// One thing that identifies a person: a system, and their id in it. It is stored as `system:id`.
///
/// Each LMS is a system, by its own name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(String);

impl Key {
    pub const EMAIL: &str = "email";
    /// A user name or a student number.
    pub const LOGIN: &str = "login";
    /// The exact name of a plain folder or file in a download.
    pub const FOLDER: &str = "folder";
    /// An id that a student has, or once had, in the results.
    pub(crate) const ROW: &str = "row";
    /// The id of a record that was made before there was a history.
    pub const RECORD: &str = "record";
    /// A full name. Unlike the others, it only suggests who somebody is.
    pub(crate) const NAME: &str = "name";

    /// The row that has an id in the roster, and in an assignment's worksheet.
    pub const ROSTER: &str = "roster";
    pub const WORKSHEET: &str = "worksheet";
    /// The systems whose numbers a `Person` has a field for.
    pub const MOODLE: &str = "moodle";
    pub const CANVAS: &str = "canvas";
    /// A group's id in an LMS's API.
    pub const GROUP: &str = "group";
    /// The ids in an anonymous download from Canvas, which no gradebook has.
    pub const ANONYMOUS: &str = "canvas-anonymous";

    /// All that some text may be, when it is said to identify a student. The surest come first.
    pub(crate) fn all_readings(text: &str) -> Vec<Key> {
        let mut keys = vec![Key::new(Key::LOGIN, text), Key::new(Key::EMAIL, text)];
        let participant = text.strip_prefix("Participant ").unwrap_or(text);
        keys.extend(is_number(participant).then(|| Key::new(Key::MOODLE, participant)));
        keys.push(if is_number(text) {
            Key::new(Key::CANVAS, text)
        } else {
            Key::exact(Key::ANONYMOUS, text)
        });
        keys.push(Key::exact(Key::ROW, text));
        keys
    }

    /// Whether a system is an LMS's, in which a person has only one id.
    pub fn is_lms(system: &str) -> bool {
        let [sheets, people] = [
            [Key::ROSTER, Key::WORKSHEET, Key::ROW, Key::RECORD],
            [Key::EMAIL, Key::LOGIN, Key::FOLDER, Key::NAME],
        ];
        !sheets.contains(&system) && !people.contains(&system) && system != Key::ANONYMOUS
    }

    /// An id in which case doesn't matter. Nor do leading zeros, which spreadsheets drop.
    pub fn new(system: &str, id: &str) -> Key {
        let id = folded(id);
        Key::exact(system, if is_number(&id) { id.trim_start_matches('0') } else { &id })
    }

    pub fn exact(system: &str, id: &str) -> Key {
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

    pub fn system(&self) -> &str {
        self.0.split_once(':').unwrap_or_default().0
    }

    pub fn id(&self) -> &str {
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
