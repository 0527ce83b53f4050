//! Each limit is refused by its name.

use super::*;
use crate::find_submissions;
use ludus_course::{MOST_COPIES, MOST_ENTRIES, MOST_STUDENTS};

fn empty_files(paths: &[String]) -> Vec<(&str, &[u8])> {
    paths.iter().map(|path| (&**path, &[][..])).collect()
}

/// A zip of one file, whose directory gives a false size.
fn claiming(path: &str, size: u32) -> Vec<u8> {
    let mut zip = zip(&[(path, LIB)]);
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn source() {
    let half = vec![b' '; 2_500_000];
    let full = [("src/lib.rs", &half[..]), ("src/a.rs", &half)];
    assert!(open(&full).is_ok());
    assert_refused(&[full[0], full[1], ("src/b.rs", b" ")], "limit of 5 MB of source");
}

#[test]
fn a_bomb_is_refused_unread() {
    assert_refused(&[("a.zip", &claiming("lib.rs", 4_000_000_000))], "5 MB of source");
    assert_refused(&[("a.zip", &claiming("b.zip", 4_000_000_000))], "1000 MB of unpacked files");
    assert_refused(&[("a.zip", &claiming("lib.rs", 3))], "can't be opened");

    let mut header = tar::Header::new_gnu();
    header.set_size(4_000_000_000);
    header.set_cksum();
    assert_refused(&[("a.tar", header.as_bytes())], "1000 MB of unpacked files");
    assert_refused(&[("a.tgz", &tar_gz(&[(&"a".repeat(2_000_000), b"")]))], "can't be opened");
}

#[test]
fn entries() {
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    (0..=MOST_ENTRIES).for_each(|number| zip.start_file(number, stored).unwrap());
    assert_refused(&[("a.zip", zip.finish().unwrap().get_ref())], "limit of 200000 entries");
}

#[test]
fn depth() {
    let wrap = |inner: Vec<u8>| zip(&[("a.zip", &inner)]);
    let three_deep = wrap(wrap(zip(CLEAN)));
    assert_eq!(open(&[("a.zip", &three_deep)]), Ok(clean()));
    assert_refused(&[("a.zip", &wrap(three_deep))], "limit of archives 3 deep");
}

#[test]
fn students() {
    let paths: Vec<String> = (0..=MOST_STUDENTS).map(|number| format!("s{number}.rs")).collect();
    let download = |paths| folder(&[("class.tgz", &tar_gz(&empty_files(paths)))]);
    assert_eq!(found_in(&download(&paths[1..])).len(), MOST_STUDENTS);
    let error =
        find_submissions(&[download(&paths).path().into()], Default::default()).unwrap_err();
    assert!(error.to_string().contains("limit of 10000"), "{error}");
}

#[test]
fn copies() {
    let paths: Vec<String> = (0..=MOST_COPIES).map(|number| format!("{number}/lib.rs")).collect();
    assert_refused(&empty_files(&paths), "limit of 20 copies");
}

#[test]
fn a_huge_report_or_target_costs_no_marks() {
    let root = folder(&[("src/lib.rs", LIB), ("target/debug/a.zip", b"")]);
    for path in ["report.pdf", "target/debug/a.zip"] {
        fs::File::create(root.path().join(path)).unwrap().set_len(500_000_000).unwrap();
    }
    let reports = Submission::at(root.path()).open().unwrap().reports;
    assert_eq!(reports.keys().collect::<Vec<_>>(), ["report.too-large.txt"]);
}
