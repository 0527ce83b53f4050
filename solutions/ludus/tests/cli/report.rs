//! The report, as text and in a browser.

use crate::support::{Desk, assert_says, reference, run};
use crate::web::browser::Browser;
use jiff::Timestamp;
use ludus_course::{Course, Results};
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

const MARKUP: &str = "</script></pre><img src=x onerror=\"injected=1\">&amp;{{ 7 }}";

/// The record of a student who earned `score` out of 100, in a single check.
pub fn record(id: &str, name: &str, score: f64) -> Value {
    let failure = (score < 100.0).then(|| {
        let rows = [["expected", "take 1 2"], ["you gave", "take 1"]];
        json!({"started": true, "question": "take-backs 1", "rows": rows, "hint": "Take any."})
    });
    json!({
        "format": 1, "student": id, "person": {"name": name}, "assignment": "flip", "rules": [],
        "confinement": "landlock", "max_score": 100, "notes": [], "status": "graded",
        "receipt": {
            "origin": id, "attempts": 1, "flagged_late": false, "mended": false,
            "work": id, "marker": "",
        },
        "checks": [{
            "id": "choices", "part": "take-backs", "title": "every choice is offered",
            "score": score, "max_score": 100, "near_limit": false, "failure": failure,
        }],
    })
}

/// The record of a student whose mark is not known.
pub fn pending(id: &str, name: &str) -> Value {
    let mut record = record(id, name, 0.0);
    record["status"] = json!("needs-attention");
    record["problem"] = json!("There are two solutions.");
    record["checks"] = json!([]);
    record
}

/// A desk with these records in `results`, and a course in `course`.
pub fn desk_with(records: impl IntoIterator<Item = Value>) -> Desk {
    let desk = Desk::new();
    desk.write("course/course.toml", "format = 1\n");
    for record in records {
        let id = record["student"].as_str().unwrap();
        desk.write(&format!("results/records/{id}.json"), record.to_string());
    }
    desk
}

fn publish(desk: &Desk) -> String {
    let course = Course::open(&desk.path("course"), &[ludus_flip::entry()]).unwrap();
    let results = Results::open(&desk.path("results")).unwrap();
    ludus_pages::publish(&results, &course, Timestamp::now()).unwrap();
    desk.read("results/report.html")
}

/// The words of one section of a page, without their tags.
fn section(page: &str, id: &str) -> String {
    let (_, rest) = page.split_once(&format!("<section id=\"{id}\">")).unwrap();
    let (inside, _) = rest.split_once("</section>").unwrap();
    inside.split(['<', '>']).step_by(2).collect::<Vec<_>>().join(" ")
}

#[test]
fn students_are_grouped_by_their_wrong_answer_with_the_commonest_first() {
    let mut odd = record("a", "Ada", 50.0);
    odd["checks"][0]["failure"]["rows"][1][1] = json!("take none");
    let others = [record("b", "Bo", 50.0), record("c", "Cy", 50.0), record("d", "Di", 100.0)];
    let page = publish(&desk_with(others.into_iter().chain([odd, pending("e", "Ed")])));
    let lesson = |given| {
        format!(
            "every choice is offered expected take 1 2 you gave {given} \
             hint Take any. repeat cargo run -- ask take-backs 1 Who"
        )
    };
    let (common, rare) = (lesson("take 1"), lesson("take none"));
    let both = format!("2 students {common} Bo , Cy 1 student {rare} Ada");
    assert_says(&section(&page, "mistakes"), &both);
    assert_says(&section(&page, "checks"), "every choice is offered 25% 1/4");
    assert_says(&section(&page, "marks"), "4 known · median 50 · mean 62.5");
}

#[test]
fn penalties_pending_marks_and_what_needs_attention_are_shown() {
    let mut late = record("a", "Ada", 80.0);
    late["receipt"]["sent"] = json!("2020-03-02T09:00:00Z");
    late["checks"][0]["near_limit"] = json!(true);
    let desk = desk_with([late, pending("b", "Bo")]);
    let policy = "[late]\npercent_a_day = 10\n[assignments.flip]\ndeadline = '2020-03-01 17:00'";
    desk.write("course/course.toml", format!("format = 1\ntime_zone = 'UTC'\n{policy}"));
    desk.write("course/marks/flip.csv", "student,comment\nnobody,Hello\n");
    let page = publish(&desk);
    assert_says(&section(&page, "students"), "Ada a graded 80 10 70");
    assert_says(&section(&page, "students"), "Bo b needs-attention pending pending pending");
    for words in ["near its time limit", "Bo : There are two solutions.", "no student `nobody`"] {
        assert_says(&section(&page, "attention"), words);
    }
}

#[test]
fn equal_results_give_equal_pages_and_a_regrade_rewrites_none() {
    let pages = ["results/report.html", "results/students/ada.html"];
    let [here, there] = [Desk::new(), Desk::new()].map(|desk| {
        desk.submit("class/ada", &reference());
        desk.ludus("grade flip class --out results").exits(0);
        desk
    });
    assert_eq!(pages.map(|page| here.read(page)), pages.map(|page| there.read(page)));
    assert_says(&here.read(pages[1]), "fn is_won");

    let files = || pages.map(|page| fs::metadata(here.path(page)).unwrap().ino());
    let before = files();
    here.ludus("grade flip class --out results").exits(0);
    assert_eq!(files(), before);
}

#[test]
fn a_student_who_leaves_the_results_leaves_no_page() {
    let desk = desk_with([record("a", "Ada", 1.0), record("b", "Bo", 2.0)]);
    publish(&desk);
    assert!(!desk.read("results/students/a.html").contains("Bo"));
    fs::remove_file(desk.path("results/records/b.json")).unwrap();
    publish(&desk);
    assert!(!desk.path("results/students/b.html").exists());
}

#[test]
fn the_report_on_three_thousand_students_is_small() {
    let student = |n: u32| record(&format!("s{n}"), &format!("Student {n}"), f64::from(n % 101));
    let page = publish(&desk_with((0..3000).map(student)));
    assert_eq!(page.matches("scope=\"row\"").count(), 3000);
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
}

#[test]
fn namesakes_are_told_apart_and_work_that_does_not_build_is_at_the_top() {
    let mut broken = pending("c", "Cy");
    broken["status"] = json!("does-not-build");
    let page = publish(&desk_with([record("a1", "Ada", 50.0), record("a2", "Ada", 50.0), broken]));
    assert_says(&section(&page, "mistakes"), "Ada ( a1 ) , Ada ( a2 )");
    assert_says(&section(&page, "attention"), "Does not build: Cy");
}

#[test]
fn a_student_with_two_solutions_has_both_on_their_page() {
    let desk = Desk::new();
    desk.write("class/ada/old/src/lib.rs", "// the old one");
    desk.write("class/ada/new/src/lib.rs", "// the new one");
    desk.write("class/bo/src/lib.rs", "fn");
    desk.ludus("grade flip class --out results").exits(0).says("two different solutions");
    for words in ["none of which is marked", "the old one", "the new one"] {
        assert_says(&section(&desk.read("results/students/ada.html"), "source"), words);
    }
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn search_finds_addresses_and_plain_letters_and_outlasts_a_visit_to_a_student() {
    let mut lucja = record("a", "Łucja Søndergård", 10.0);
    lucja["person"]["email"] = json!("ls77@example.org");
    let desk = desk_with([lucja, record("b", "Lucjan Sondergard", 90.0), record("c", "Cy", 50.0)]);
    publish(&desk);
    let browser = Browser::new();
    let names = || {
        browser.value(
            "[...document.querySelectorAll('tbody th a')].map((it) => it.innerText[0]).join('')",
        )
    };
    browser.visit(&format!("file://{}", desk.path("results/report.html").display()));
    for (typed, found) in [("ls77@", "Ł"), ("sondergard, lucja", "ŁL")] {
        browser.run("document.querySelector('input').select()");
        browser.press(typed.chars());
        assert_eq!(names(), found);
    }
    (0..2).for_each(|_| browser.click("thead .number button"));
    browser.click("tbody th a");
    browser.back();
    assert_eq!(names(), "LŁ");
    browser.click("tbody th a");
    browser.click("nav a");
    assert_eq!(names(), "LŁ");
}

/// What `report.js` sees of `results/report.html`, on a screen as narrow as a phone's.
fn browse(desk: &Desk) -> Value {
    let script = include_str!("report.js");
    let page = "<meta charset=utf-8><iframe width=380></iframe><output></output>";
    desk.write("reader.html", format!("{page}<script>{script}</script>"));
    let mut chromium = Command::new("chromium");
    chromium
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--allow-file-access-from-files", "--virtual-time-budget=60000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", desk.path("profile").display()));
    // Chromium's sandbox refuses to start as root.
    if fs::metadata(desk.path("reader.html")).unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    let dom = run(chromium.arg(desk.path("reader.html")), b"").exits(0).out;
    let (seen, _) = dom.split_once("<output>").unwrap().1.split_once("</output>").unwrap();
    let seen = seen.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    serde_json::from_str(&seen).unwrap()
}

#[test]
#[cfg_attr(not(has_chromium), ignore = "needs `chromium` on PATH")]
fn in_a_browser_the_table_sorts_the_links_open_and_names_stay_text() {
    let names @ [markup, arabic, chinese, german] = [MARKUP, "ليلى حسن", "王小明", "Jörg Müller"];
    let ids = ["a #1 100% & 'co'", "b-ليلى", "c", "d"];
    let mut hostile = record(ids[0], markup, 9.5);
    hostile["checks"][0]["failure"]["rows"][1][1] = json!(MARKUP);
    hostile["notes"] = json!([MARKUP]);
    let others =
        [record(ids[1], arabic, 100.0), pending(ids[2], chinese), record(ids[3], german, 9.25)];
    let desk = desk_with(others.into_iter().chain([hostile]));
    let source = |name| format!("// {name}\nfn all() -> Vec<Die> {{}}\n");
    for (id, name) in ids.into_iter().zip(names) {
        desk.write(&format!("results/sources/{id}/src/lib.rs"), source(name));
    }
    publish(&desk);

    let seen = browse(&desk);
    let unharmed = json!({"images": 0, "ran": false, "overflows": false});
    assert_eq!(seen["names"], json!(names), "{seen}");
    assert_eq!(seen["damage"], unharmed);
    assert_eq!(seen["ascending"], json!([german, markup, arabic, chinese]));
    assert_eq!(seen["descending"], json!([arabic, markup, german, chinese]));
    assert_eq!(seen["found"], json!([german]));
    for (row, (id, name)) in ids.into_iter().zip(names).enumerate() {
        let (feedback, source) = (desk.feedback(id), source(name));
        let page =
            json!({"name": name, "feedback": feedback, "source": source, "damage": unharmed});
        assert_eq!(seen["pages"][row], page);
    }
}

#[test]
#[cfg_attr(not(has_chromium), ignore = "needs `chromium` on PATH")]
fn in_a_browser_a_large_class_is_sorted_whole_and_shown_in_part() {
    let student = |n: u32| record(&format!("s{n:03}"), &format!("S{n}"), f64::from(n) / 4.0);
    let desk = desk_with((0..300).map(student));
    publish(&desk);
    let seen = browse(&desk);
    assert_eq!(seen["names"].as_array().map(Vec::len), Some(250), "{seen}");
    assert_eq!(seen["descending"][0], "S299");
    assert_eq!(seen["total"], 300);
}
