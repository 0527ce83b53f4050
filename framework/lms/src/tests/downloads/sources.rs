//! Each kind of download.

use super::*;
use crate::find_submissions;
use ludus_course::Sent;

/// Finds a class as a folder, as a zip and as a wrapped tar, which must agree. Each attempt is
/// described by its origin, all that is known of its senders, and how it opens.
fn class(files: &Sample) -> Vec<String> {
    let describe = |submission: &Submission| {
        let facts = submission
            .senders
            .iter()
            .flat_map(|who| [&who.name, &who.email, &who.participant, &who.canvas_id, &who.login]);
        let facts: Vec<&str> = facts.filter_map(Option::as_deref).collect();
        let sent = match submission.sent {
            Some(Sent::At(time)) => format!(" at {time}"),
            Some(Sent::Local(time)) => format!(" at {time}"),
            None => String::new(),
        };
        let late = if submission.flagged_late { " late" } else { "" };
        let opened = match submission.open() {
            Ok(work) => format!("{} sources", work.sources.len()),
            Err(evaluation) => format!("{:?}", evaluation.status),
        };
        format!("{} {facts:?}{sent}{late}: {opened}", submission.origin)
    };
    let list = |files: &Sample| found_in(&folder(files)).iter().map(describe).collect::<Vec<_>>();
    let unzipped = list(files);
    assert_eq!(list(&[("class.zip", &zip(files))]), unzipped);
    assert_eq!(list(&[("term/class.tar.gz", &tar_gz(files))]), unzipped);
    unzipped
}

#[test]
fn a_plain_class_loses_nobody() {
    let found = class(&[
        ("ada.sample/src/lib.rs", LIB),
        ("ada.sample/.git/HEAD", OTHER),
        ("bo.sample.tar.gz", &tar_gz(CLEAN)),
        ("cy.rs", OTHER),
        ("di.pdf", OTHER),
        ("ed.zip", b"PK broken"),
        ("index.html", OTHER),
        ("Grades.csv", OTHER),
        (".DS_Store", OTHER),
    ]);
    let expected = [
        r#"ada.sample ["ada.sample"]: 1 sources"#,
        r#"bo.sample ["bo.sample"]: 2 sources"#,
        r#"cy ["cy"]: 1 sources"#,
        r#"di ["di"]: NeedsAttention"#,
        r#"ed ["ed"]: NeedsAttention"#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn moodle() {
    let found = class(&[
        (". Sample_1_assignsubmission_file/lib.rs", LIB),
        ("Participant_2_assignsubmission_file_/a.zip", &zip(CLEAN)),
        ("Zoe\u{308} Sample_3_assignsubmission_file_lib.rs", LIB),
        ("Zoe\u{308} Sample_3_assignsubmission_file_dice.rs", DICE),
        ("Zoë Sample_4_assignsubmission_file/lib.rs", LIB),
        ("Zoë Sample_4_assignsubmission_onlinetext/onlinetext.html", OTHER),
        ("样本_组_5_assignsubmission_onlinetext/onlinetext.html", OTHER),
    ]);
    let expected = [
        r#". Sample_1_assignsubmission_file [". Sample", "1"]: 1 sources"#,
        r#"Participant_2_assignsubmission_file_ ["2"]: 2 sources"#,
        r#"Zoë Sample_3_assignsubmission_file_ ["Zoë Sample", "3"]: 2 sources"#,
        r#"Zoë Sample_4_assignsubmission_file ["Zoë Sample", "4"]: 1 sources"#,
        r#"样本_组_5_assignsubmission_onlinetext ["样本_组", "5"]: NeedsAttention"#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn canvas() {
    let found = class(&[
        ("LATE_anon_x7Qp_90_lib.rs", LIB),
        ("sampleada_1_91_lib-1.rs", LIB),
        ("sampleada_1_92_dice-1.rs", DICE),
        ("samplebo_LATE_2_93_work.tar-1.gz", &tar_gz(CLEAN)),
        ("samplecy_3_link.html", OTHER),
    ]);
    let expected = [
        r#"anon_x7Qp ["x7Qp"] late: 1 sources"#,
        r#"sampleada_1 ["sampleada", "1"]: 2 sources"#,
        r#"samplebo_2 ["samplebo", "2"] late: 2 sources"#,
        r#"samplecy_3 ["samplecy", "3"]: NeedsAttention"#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn blackboard() {
    let found = class(&[
        ("A_1_a_b_attempt_2030-01-30-09-00-00.txt", OTHER),
        ("A_1_a_b_attempt_2030-01-30-09-00-00_lib.rs", LIB),
        ("A_1_a_b_attempt_2030-01-31-09-00-00_a.zip", &zip(CLEAN)),
        ("A_1_a_b_attempt_2030-02-01-09-00-00.txt", OTHER),
        ("A_1_cy_attempt_2030-01-30-09-00-00.txt", OTHER),
    ]);
    let expected = [
        r#"A_1_a_b_attempt_2030-01-30-09-00-00 ["a_b"] at 2030-01-30T09:00:00: 1 sources"#,
        r#"A_1_a_b_attempt_2030-01-31-09-00-00 ["a_b"] at 2030-01-31T09:00:00: 2 sources"#,
        r#"A_1_cy_attempt_2030-01-30-09-00-00 ["cy"] at 2030-01-30T09:00:00: NeedsAttention"#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn gradescope() {
    let metadata = b"---
submission_7:
  :submitters:
  - :name: Ada
    :sid: '007'
    :email: a@example.org
  - :name: Bo
    :sid: 8
  :created_at: &1 2030-01-31 23:00:00.000000000 -08:00
  :output: |+
    text

...
submission_8:
  :submitters:
  - :name: Cy
";
    let found = class(&[
        ("export/submission_metadata.yml", metadata),
        ("export/submission_7/lib.rs", LIB),
        ("export/submission_9/lib.rs", LIB),
    ]);
    let expected = [
        r#"submission_7 ["Ada", "a@example.org", "007", "Bo", "8"] at 2030-02-01T07:00:00Z: 1 sources"#,
        r#"submission_8 ["Cy"]: NoSubmission"#,
        r#"submission_9 ["submission_9"]: 1 sources"#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_zip_name_in_a_legacy_encoding_keeps_its_accents() {
    let mut download = zip(&[("Zo# Sample_1_assignsubmission_file/lib.rs", LIB)]);
    patch(&mut download, b"Zo#", b"Zo\x89");
    let found = found_in(&folder(&[("class.zip", &download)]));
    assert_eq!(found[0].senders[0].name.as_deref(), Some("Zoë Sample"));
}

#[test]
fn a_path_may_be_one_submission() {
    let wrapped = zip(&[("flip/src/lib.rs", LIB), ("notes.pdf", OTHER)]);
    let root = folder(&[
        ("ada/src/lib.rs", LIB),
        ("ada/runner/src/lib.rs", OTHER),
        ("bo.zip", &wrapped),
        ("again/bo.rs", LIB),
    ]);
    let paths = ["ada", "bo.zip", "again/bo.rs", "ada"].map(|path| root.path().join(path));
    let found = find_submissions(&paths, Default::default()).unwrap();
    assert_eq!(found.iter().map(|one| &one.origin).collect::<Vec<_>>(), ["ada", "bo", "bo/2"]);
    assert!(found.iter().all(|one| one.open().is_ok()));
}

#[cfg(unix)]
#[test]
fn a_download_is_opened_only_once() {
    let files: &Sample = &[("ada.rs", LIB), ("bo.rs", LIB)];
    for download in [zip(files), tar_gz(files)] {
        let found = found_in(&folder(&[("class.zip", &download)]));
        // The folder is gone by now, so nothing can be opened afresh.
        assert_eq!(found.iter().filter(|one| one.open().is_ok()).count(), 2);
    }
}
