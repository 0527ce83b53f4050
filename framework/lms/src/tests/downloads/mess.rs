//! Mess that changes nothing, and mess that needs a person.

use super::*;

#[track_caller]
fn assert_clean(files: &Sample) {
    assert_eq!(open(files), Ok(clean()));
    assert_eq!(open(&[("a.zip", &zip(files))]), Ok(clean()));
    assert_eq!(open(&[("a.tar-1.gz", &tar_gz(files))]), Ok(clean()));
}

fn clean_with<'a>(more: &Sample<'a>) -> Vec<(&'a str, &'a [u8])> {
    [CLEAN, more].concat()
}

#[test]
fn wrapping_changes_nothing() {
    assert_clean(CLEAN);
    assert_clean(&[("a/ludus/b/work.zip", &zip(&[("inner.tgz", &tar_gz(CLEAN))]))]);
    assert_clean(&[("misnamed.zip", &tar_gz(CLEAN))]);
}

#[test]
fn litter_and_the_rest_of_the_handout_are_ignored() {
    assert_clean(&clean_with(&[
        ("__MACOSX/src/lib.rs", OTHER),
        ("src/._lib.rs", OTHER),
        (".DS_Store", OTHER),
        (".git/broken.zip", OTHER),
        ("target/debug/build/lib.rs", OTHER),
        ("target/package/src/lib.rs", OTHER),
        ("ludus/games/src/lib.rs", OTHER),
        ("runner/src/lib.rs", OTHER),
        ("tests/mine.rs", OTHER),
    ]));
}

#[test]
fn misnamed_and_loose_files_are_recognised() {
    for main in ["lib.rs", "lib (1).rs", "Lib.rs", "LIB.RS", "lib.rs.txt", "lib-2.rs", "mine.rs"] {
        let rest = [("dice-1.rs", DICE), ("Cases (2).txt", CASES), ("Report-1.PDF", b"%PDF")];
        assert_clean(&[&[(main, LIB)], &rest[..]].concat());
    }
    assert_clean(&[("src\\lib.rs", LIB), ("src\\dice.rs", DICE), CLEAN[2], CLEAN[3]]);
}

#[test]
fn encodings_change_nothing() {
    let text = str::from_utf8(LIB).unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for lib in [windows.as_bytes(), &utf16, &latin1] {
        assert_clean(&[&[("src/lib.rs", lib)], &CLEAN[1..]].concat());
    }
}

#[test]
fn a_module_may_share_a_name_with_scaffolding() {
    let modules = ["src/report.rs", "src/runner/mod.rs", "src/target/debug/mod.rs"];
    let files = clean_with(&modules.map(|path| (path, OTHER)));
    let work = open(&[("a.zip", &zip(&files))]).unwrap();
    assert!(modules.iter().all(|path| work.sources.contains_key(*path)));
    assert_eq!(work.reports, clean().reports);
}

#[test]
fn copies_and_untouched_skeletons_are_not_rivals() {
    assert_clean(&clean_with(&[("handed-in.zip", &zip(CLEAN)), ("lib.rs", LIB)]));
    let assignments = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assignments");
    for name in ["flip", "flags", "hexapawn", "poker-flags"] {
        let skeleton = fs::read_to_string(format!("{assignments}/{name}/src/lib.rs")).unwrap();
        assert_clean(&clean_with(&[("a/src/lib.rs", skeleton.as_bytes()), ("a/cases.txt", b"")]));
        let begun = skeleton.replacen("  todo!(\"", "  answer(\"", 1);
        assert_refused(&clean_with(&[("a/src/lib.rs", begun.as_bytes())]), "two different");
    }
}

#[test]
fn doubt_needs_attention() {
    assert_refused(&[("lib.rs", LIB), ("lib-1.rs", OTHER)], "lib-1.rs` and `");
    assert_refused(&[("old/src/lib.rs", OTHER), ("new/src/lib.rs", LIB)], "two different");
    assert_refused(
        &[("essay.docx", OTHER)],
        "no src/lib.rs or src/solution.pl, only `essay.docx`.",
    );
    assert_refused(&[("work.rar", b"Rar!")], "`work.rar` can't be opened");
    assert_refused(&[("work.zip", &zip(CLEAN)[..90])], "`work.zip` can't be opened");
    assert_refused(&[("work.tgz", &tar_gz(CLEAN)[..90])], "`work.tgz` can't be opened");
}

#[test]
fn an_empty_folder_is_no_submission() {
    let evaluation = Submission::at(folder(&[(".DS_Store", b"")]).path()).open().unwrap_err();
    assert_eq!(evaluation.status, Status::NoSubmission);
}

#[test]
fn no_path_leads_out_of_the_sources() {
    let strays = ["src/../../a.rs", "../b.rs", "/c.rs", "src/C:d.rs", "src/dice.rs/e.rs"];
    let archive = zip(&clean_with(&strays.map(|path| (path, OTHER))));
    assert_eq!(open(&[("a.zip", &archive)]), Ok(clean()));
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    let (elsewhere, class) = (folder(CLEAN), folder(&[("bo/cases.txt", CASES)]));
    std::os::unix::fs::symlink(elsewhere.path(), class.path().join("ada")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("src"), class.path().join("bo/src")).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(class.path().join("cy.zip")).unwrap());
    zip.add_symlink("src/lib.rs", "../../ada/src/lib.rs", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();

    let found = found_in(&class);
    assert_eq!(found.len(), 3);
    for submission in found {
        assert!(submission.open().unwrap_err().problem.unwrap().contains("is a link"));
    }
}
