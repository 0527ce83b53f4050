//! Reading and writing the files that people keep.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};
use tempfile::Builder;

/// Reads a text file as any editor may have saved it: UTF-8, UTF-16 or Latin-1, with or without a
/// byte order mark, and with any kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            // One Latin-1 letter pasted into a UTF-8 file shouldn't spoil the rest.
            let mut text = String::new();
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().copied().map(char::from));
            }
            text
        }
    };
    // Old Windows tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a file whole or not at all, so that an interruption never costs the old one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made as any other file is, so that it isn't private to its owner as a temporary one would be.
    let mut file = Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editors_file_reads_the_same() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let files = [
            "café\nb\n".into(),
            "\u{feff}café\r\nb\r\n".into(),
            b"caf\xE9\rb\r\x1a".to_vec(),
            utf16("\u{feff}café\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}café\nb\n", u16::to_be_bytes),
            utf16("café\nb\n", u16::to_le_bytes),
        ];
        for file in files {
            assert_eq!(decode(&file), "café\nb\n");
        }
    }
}
