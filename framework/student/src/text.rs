//! Text that somebody else wrote.

/// Makes a line from a student's program fit to show: of bounded length, and without the control
/// characters that could take over a terminal.
pub fn clipped(text: &str) -> String {
    const LONGEST: usize = 400;
    let mut clipped = printable(&text.chars().take(LONGEST).collect::<String>());
    if text.chars().nth(LONGEST).is_some() {
        clipped.push_str(" ...");
    }
    clipped
}

/// Text without the control characters that could take over a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The same, but it keeps its line breaks and tabs.
pub fn printable_lines(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), " ")
}

/// The first few of some names, for a message.
pub fn some_of(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    const MOST: usize = 10;
    let mut names = names.into_iter();
    let first = Vec::from_iter(names.by_ref().take(MOST).map(|name| printable(name.as_ref())));
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipped_text_is_short_and_harmless() {
        assert_eq!(clipped("a\x1b[2J"), "a [2J");
        assert_eq!(clipped(&"é".repeat(9000)).chars().count(), 404);
    }
}
