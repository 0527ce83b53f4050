//! The Candy Computer for a class to look at: in a terminal, on paper, and in a browser.

mod card;
mod command;
mod curve;
mod kit;
mod layout;
mod page;
mod play;
mod summary;

use ludus_cli::Catalog;

/// Adds `ludus candy`, and the page that `ludus serve` has for it.
pub fn add_to(catalog: Catalog) -> Catalog {
    let summary = "Cups of candy that learn Hexapawn by losing. Play them, or watch them train.";
    let catalog = catalog.with_command(|candy: command::Candy, _| candy.run());
    catalog.with_page("The Candy Computer", summary, "candy", page::routes)
}
