//! The Candy Computer for a class to look at: in a terminal, on paper, and in a browser.

mod card;
mod command;
mod curve;
mod kit;
mod page;
mod play;
mod summary;

use anyhow::Result;
use ludus_cli::Catalog;
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior};

/// Adds `ludus candy`, and the page that `ludus serve` has for it.
pub fn add_to(catalog: Catalog) -> Catalog {
    let summary = "Cups of candy that learn Hexapawn by losing. Play them, or watch them train.";
    let catalog = catalog.with_command(|candy: command::Candy, _| candy.run());
    catalog.with_page("The Candy Computer", summary, "candy", page::routes)
}

/// Some templates, together with the drawings that paper and screen share.
fn templates(sources: &[(&'static str, &'static str)]) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.add_template("drawings.html", include_str!("drawings.html"))?;
    for (name, source) in sources {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}
