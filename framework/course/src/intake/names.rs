//! What a file's name says about it, in any programming language.

use ludus_grader::Language;

/// Formats that can't be opened are here too, so that staff are told why.
const ARCHIVES: [&str; 8] = ["zip", "tar", "gz", "tgz", "rar", "7z", "bz2", "xz"];

/// What an LMS or a member of staff leaves beside the submissions.
const PAPERWORK: [&str; 9] = ["csv", "tsv", "xls", "xlsx", "ods", "toml", "lock", "yml", "json"];

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub(super) fn is_archive(name: &str) -> bool {
    has_extension(name, &ARCHIVES)
}

/// Whether a tool left this behind, unknown to its user.
pub(super) fn is_litter(name: &str) -> bool {
    // A student who has only one name is often enrolled with a dot for the other.
    let hidden = name.starts_with('.') && !name.starts_with(". ");
    hidden || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}

/// Whether a file beside the submissions is nobody's. In doubt it is somebody's: a spare row is
/// noticed, and a missing one is not.
pub(super) fn is_stray(name: &str) -> bool {
    let common = ["index", "readme", "report", "cases"];
    has_extension(name, &PAPERWORK) || common.contains(&&*stem(name).to_lowercase())
}

/// Whether a file is one that a handout has, or a report, and so is not code that a student wrote.
pub(super) fn is_furniture(name: &str) -> bool {
    let own = Language::ALL.into_iter().flat_map(|language| language.conventions().furniture);
    let name = tidied(name).to_lowercase();
    let is_a_report = ludus_student::is_report(&name) && Language::of_file(&name).is_none();
    is_a_report || own.chain(&["readme.md", "license", "cases.txt"]).any(|known| *known == name)
}

/// A file's name without its extensions. Other dots stay, as in `ada.sample.tar.gz`.
pub(super) fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        None | Some(("", _)) => name,
        Some((rest, _)) => {
            let inner =
                [&["tar", "zip"][..], &Language::ALL.map(|it| it.conventions().extension)].concat();
            let doubled = has_extension(uncopied(rest), &inner);
            if doubled { stem(rest) } else { rest }
        }
    }
}

/// A name as it was before an editor added `.txt`, or a browser or an LMS numbered it as a copy.
pub(super) fn tidied(name: &str) -> String {
    let name = match name.rsplit_once('.') {
        Some((rest, _)) if rest.contains('.') && has_extension(name, &["txt"]) => rest,
        _ => name,
    };
    match name.split_once('.') {
        Some((first, rest)) => format!("{}.{}", uncopied(first), uncopied(rest).to_lowercase()),
        None => name.to_string(),
    }
}

/// Removes marks such as `-1`, ` (2)` and ` - Copy` from the end.
fn uncopied(mut text: &str) -> &str {
    const MARKS: [char; 4] = [' ', '-', '(', ')'];
    let is_mark = |word: &str| {
        word.eq_ignore_ascii_case("copy") || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    // After `-7`, Canvas adds a UUID.
    let is_a_uuid = |end: &str| {
        end.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12])
            && end.bytes().all(|it| it == b'-' || it.is_ascii_hexdigit())
    };
    if let Some((rest, _)) =
        text.split_at_checked(text.len().saturating_sub(37)).filter(|(_, end)| is_a_uuid(end))
    {
        text = rest;
    }
    while let Some((rest, _)) = text.rsplit_once(MARKS).filter(|(_, word)| is_mark(word)) {
        text = rest;
    }
    text
}

/// Whether one step of a path means the same, and nothing special, on any file system.
pub(super) fn is_plain(step: &str) -> bool {
    let plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    (1..=100).contains(&step.len()) && step.chars().all(plain)
}
