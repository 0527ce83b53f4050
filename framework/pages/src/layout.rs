//! What all the pages share.

use anyhow::Result;
use ludus_course::Course;
use ludus_student::points;
use ludus_ui::web::Asset;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};

/// The styles of a student's files on a page.
pub(crate) const LISTING_STYLE: Asset = ("listing.css", include_str!("templates/listing.css"));

/// The JavaScript module with which a page finds a student.
pub(crate) const SEARCH_SCRIPT: Asset = ("search.js", include_str!("templates/search.js"));

/// A template whose name ends in `.html` escapes every value that is put into it.
const TEMPLATES: [Asset; 8] = [
    ("page.html", include_str!("templates/page.html")),
    ("report.html", include_str!("templates/report.html")),
    ("student.html", include_str!("templates/student.html")),
    ("copy.html", include_str!("templates/copy.html")),
    LISTING_STYLE,
    ("feedback.html", include_str!("templates/feedback.html")),
    ("style.css", include_str!("templates/style.css")),
    ("table.js", include_str!("templates/table.js")),
];

/// The templates, with the layout and the styles that every page shares.
pub fn templates(assignment: &str, course: &Course) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.add_filter("points", points);
    // Every second piece was in backticks, and is code.
    templates
        .add_filter("pieces", |text: &str| text.split('`').map(String::from).collect::<Vec<_>>());
    templates.add_global("assignment", assignment);
    templates.add_global("course", Serde(&course.name));
    for (name, source) in TEMPLATES {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}
