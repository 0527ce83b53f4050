//! What staff type is read whole, or refused, or named.

use super::*;
use ludus_pages::grades_csv;

fn marking() -> Term {
    let term = Term::new("manual = { essay = 20 }");
    term.put("in/ada", 50);
    term.put("in/bo", 50);
    term
}

#[test]
fn one_students_row_never_becomes_anothers_comment() {
    let term = marking();
    for (end, cause) in [("", "a quote is opened"), ("\"", "a cell holds another student's row")] {
        term.write(
            "marks/nim.csv",
            format!("student,essay,comment\nada,18,\"Short\nbo,7,Copied{end}\n"),
        );
        term.refuses("in", &format!("marks/nim.csv, line 2: {cause}"));
    }
    term.write(
        "marks/nim.csv",
        "student,essay,comment\nada,18,\"Good.\nShort, but clear, too.\"\nbo,7,",
    );
    assert_eq!(term.grade("in"), "ada=68 bo=57");
}

#[test]
fn a_roster_is_read_whole_or_refused_with_its_line() {
    for (rows, cause) in [
        ("ada,Sample, Ada", "line 2: it has more cells"),
        ("ada,\"Ada\nbo,Bo\"", "line 2: a name runs over several lines"),
        ("ada,Ada\nADA,Bo", "line 3: `ADA` is on line 2 too"),
    ] {
        let term = Term::listing(&format!("id,name\n{rows}"), "");
        term.put("in/ada", 50);
        term.refuses("in", cause);
    }
}

#[test]
fn what_has_no_effect_is_named() {
    let term = marking();
    term.write("marks/nim.csv", "student,essay,bonus,essay\nada,1,2,3");
    term.write("extensions.csv", "student,days,dedline\nada,1,2027-04-01");
    for file in ["marks/nim-ta1.csv", "marks/go.csv", "extensions (1).csv", "roster.csv"] {
        term.write(file, "student\nada");
    }
    term.grade("in");
    term.says("marks/nim.csv: these columns are not used: `bonus`, `essay`.");
    term.says("extensions.csv: these columns are not used: `dedline`.");
    for file in ["marks/nim-ta1.csv", "extensions (1).csv", "roster.csv"] {
        term.says(&format!("{file} is not used"));
    }
    assert!(!term.said.borrow().contains("go.csv"));
    term.write("marks/Nim.XLSX", "");
    term.refuses("in", "are two files for one sheet");
}

#[test]
fn absurd_numbers_are_refused() {
    for setting in ["points = 1e308", "points = 1e-300", "manual = { essay = inf }"] {
        Term::new(setting).refuses("in", "course.toml, line 7: points must be");
    }
}

#[test]
fn a_sheet_that_is_not_unicode_is_in_the_courses_encoding() {
    let term = Term::listing("", "");
    term.put("in/s1", 50);
    term.write("roster.csv", b"id;name\r\ns1;\xA3ucja Przyk\xB3adowa\r\n");
    let name = || term.read(|grades| grades.rows[0].name().to_string()).unwrap();
    term.grade("in");
    term.says("roster.csv is not Unicode, so it was read as Windows-1252");
    term.configure("roster = \"roster.csv\"\nencoding = \"windows-1250\"", "");
    term.grade("in");
    assert_eq!((&*name(), term.said.borrow().contains("Unicode")), ("Łucja Przykładowa", false));
    term.configure("roster = \"roster.csv\"\nencoding = \"utf-8\"", "");
    term.refuses("in", "roster.csv, line 2: it is not text in the course's `encoding`");
    term.configure("encoding = \"polish\"", "");
    term.refuses("in", "line 2: that is not an encoding");
}

#[test]
fn a_control_character_in_a_name_goes_no_further() {
    let term = Term::listing("id,name\nada,Ada\u{1b}[2J\u{9b}", "");
    term.write("in/bo\u{1b}[2J/notes\u{7}.docx", "");
    term.put("in/ada", 50);
    term.grade("in");
    let table =
        term.read(|grades| String::from_utf8(grades_csv(grades).unwrap()).unwrap()).unwrap();
    assert!(
        table.contains("Ada [2J") && !table.contains(|it: char| it.is_control() && it != '\n'),
        "{table:?}"
    );
}

#[test]
fn a_mark_typed_into_the_results_own_table_is_kept_and_holds_until_it_is_entered() {
    let term = Term::new("");
    term.put("in/ada", 70);
    term.put("in/bo", 80);
    let publish = || {
        term.read(|grades| {
            ludus_pages::publish(&grades.results, &grades.course, NOW.parse().unwrap()).unwrap()
        })
        .unwrap()
    };
    term.grade("in");
    publish();
    let edited =
        fs::read_to_string(term.path("results/grades.csv")).unwrap().replacen(",70,", ",75,", 1);
    term.write("results/grades.csv", &edited);
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(5);
    fs::File::open(term.path("results/grades.csv")).unwrap().set_modified(later).unwrap();
    for _ in 0..2 {
        assert_eq!(term.grade("in"), "ada=- bo=80");
        term.says("75 was typed under `score`");
        publish();
    }
    assert_eq!(fs::read_to_string(term.path("results/grades-edited-1.csv")).unwrap(), edited);
    term.write("adjustments.csv", "student,assignment,mark,reason\nada,nim,75,On appeal");
    assert_eq!(term.grade("in"), "ada=75 bo=80");
    fs::remove_file(term.path("adjustments.csv")).unwrap();
    fs::remove_file(term.path("results/grades-edited-1.csv")).unwrap();
    assert_eq!(term.grade("in"), "ada=70 bo=80");
}
