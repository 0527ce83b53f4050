//! The one place where Ludus turns bytes into text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// What a course's files are in when they are not Unicode. Unless it is set, it is Windows-1252.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

/// A decoded file. Each of its lines ends in `\n`.
pub struct Decoded {
    /// All of it.
    pub text: String,
    /// Whether it was read as Windows-1252 only because the course names no encoding.
    pub is_assumed: bool,
    /// The first line that can't be in the encoding, if there is one.
    pub bad_line: Option<usize>,
}

impl Encoding {
    /// The encoding with a label such as `windows-1250` or `shift_jis`.
    pub fn named(label: &str) -> Option<Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Some).map(Encoding)
    }

    /// What [`named`](Encoding::named) takes. It is empty for the default.
    pub fn label(self) -> &'static str {
        self.0.map_or("", encoding_rs::Encoding::name)
    }

    /// Reads bytes as Unicode if they have a byte order mark or are UTF-8, and otherwise in this.
    pub fn decode(self, bytes: &[u8]) -> Decoded {
        let own = self.0.unwrap_or(WINDOWS_1252);
        // Plain letters in UTF-16 are valid UTF-8 too, with a zero between each two.
        let is_wide = [UTF_16LE, UTF_16BE].contains(&own) && bytes.contains(&0);
        let encoding = if str::from_utf8(bytes).is_ok() && !is_wide { UTF_8 } else { own };
        let (text, used, is_damaged) = encoding.decode(bytes);
        // Old Windows tools end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
        let is_bad = |line: &str| line.contains('\0') || (is_damaged && line.contains('\u{fffd}'));
        Decoded {
            is_assumed: self.0.is_none() && used == WINDOWS_1252,
            bad_line: text.lines().position(is_bad).map(|index| index + 1),
            text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_not_unicode_is_in_the_courses_encoding() {
        let files: [(&str, &[u8], &str); 6] = [
            ("windows-1252", b"caf\xE9\rb\r\x1a", "café\nb\n"),
            ("windows-1250", b"\xA3ucja\r\n", "Łucja\n"),
            ("shift_jis", b"\x8C\xA9\x96\x7B", "見本"),
            ("windows-1250", "Łucja".as_bytes(), "Łucja"),
            ("shift_jis", b"\xFF\xFEA\x01u\0", "Łu"),
            ("utf-16le", b"a\0b\0", "ab"),
        ];
        for (label, bytes, expected) in files {
            let read = Encoding::named(label).unwrap().decode(bytes);
            assert_eq!((&*read.text, read.is_assumed, read.bad_line), (expected, false, None));
        }
    }

    #[test]
    fn an_assumption_or_a_wrong_encoding_is_known() {
        let read = Encoding::default().decode(b"\x8Aimon");
        assert_eq!((&*read.text, read.is_assumed), ("Šimon", true));
        assert_eq!(Encoding::default().decode(b"a\0b\0").bad_line, Some(1));
        assert_eq!(Encoding::named("utf-8").unwrap().decode(b"a\nM\xFCller").bad_line, Some(2));
    }
}
