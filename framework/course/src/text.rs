//! Comparing the text that people type, and reading it from files.

use ludus_ui::{Decoded, Encoding};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Text as it is compared: in lower case, and with single spaces.
pub fn folded(text: &str) -> String {
    // Normalising is slow, and changes no ASCII.
    let normal: String = if text.is_ascii() { text.into() } else { text.nfkc().collect() };
    let text = normal.to_lowercase();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Only the letters and digits of some text, in lower case.
pub fn squashed(text: &str) -> String {
    folded(text).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn without_accents(name: &str) -> String {
    name.to_lowercase().nfd().filter(|letter| !is_combining_mark(*letter)).collect()
}

/// Tells staff that a file's encoding was assumed, if it was.
pub(crate) fn encoding_notice(decoded: &Decoded, file: impl std::fmt::Display) -> Option<String> {
    decoded.is_assumed.then(|| {
        format!(
            "{file} is not Unicode, so it was read as Windows-1252. If names look wrong, save it \
             as UTF-8, or set `encoding` in course.toml."
        )
    })
}

/// A file's name as text. A name has no byte order mark, and belongs to no course.
pub(crate) fn file_name(bytes: &[u8]) -> String {
    Encoding::default().decode(bytes).text
}

/// Whether a spreadsheet has written a long number as `1.23457E+11`.
pub fn is_rounded(id: &str) -> bool {
    id.to_uppercase().split_once("E+").is_some_and(|(digits, power)| {
        is_number(power) && is_number(&digits.replace(['.', ','], ""))
    })
}

pub fn rounded_id(id: &str) -> String {
    format!(
        "a spreadsheet has rounded the id `{id}`; format that column as text, and enter the ids again"
    )
}
