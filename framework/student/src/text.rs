//! Text that somebody else wrote.

/// Makes a line from a student's program fit to show: of bounded length, and without the control
/// characters that could take over a terminal.
pub fn clipped(text: &str) -> String {
    const LONGEST: usize = 400;
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut clipped: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        clipped.push_str(" ...");
    }
    clipped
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
