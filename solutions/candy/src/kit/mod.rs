//! The pages that a class prints, to build Candy Computers from real cups.

mod forecast;
mod paper;

use super::card::{COLOURS, Card, Colour};
use super::layout::templates;
use anyhow::Result;
use forecast::Forecast;
use ludus_grader::internal::Files;
use ludus_hexapawn::candy::{Layout, Trainer};
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

/// The sizes of paper, by their names in CSS.
const PAPERS: [&str; 2] = ["a4", "letter"];
const CARDS_ON_A_PAGE: usize = 12;

const TEMPLATES: [(&str, &str); 8] = [
    ("document.html", include_str!("document.html")),
    ("group.html", include_str!("group.html")),
    ("lesson.html", include_str!("lesson.html")),
    ("paper.html", include_str!("paper.html")),
    ("print.css", include_str!("print.css")),
    ("rules.html", include_str!("rules.html")),
    ("score.html", include_str!("score.html")),
    ("teacher.html", include_str!("teacher.html")),
];

/// The candies of one colour that one machine needs.
#[derive(Serialize)]
struct Purchase {
    colour: Colour,
    count: usize,
}

/// For each size of paper, a file to print once and a file to print once for each group.
pub(crate) fn render(layout: Layout, groups: usize) -> Result<Files> {
    let (templates, cards) = (templates(&TEMPLATES)?, Card::all(layout));
    let count = |colour| cards.iter().filter(|card| card.needs(colour)).count();
    let shopping = COLOURS.map(|colour| Purchase { colour, count: count(colour) });
    let (sharp, random) =
        (Forecast::of(layout, Trainer::Sharp), Forecast::of(layout, Trainer::Random));

    let turns = paper::instructions();
    let mut files = Files::new();
    for paper in PAPERS {
        for reader in ["teacher", "group"] {
            let text = templates.get_template(&format!("{reader}.html"))?.render(context! {
                paper,
                groups,
                cups => cards.len(),
                card_pages => Serde(Vec::from_iter(cards.chunks(CARDS_ON_A_PAGE))),
                mirrored => layout == Layout::Mirrored,
                no_left_opening => layout == Layout::Classroom,
                shopping => Serde(&shopping),
                turns => Serde(&turns),
                sharp => Serde(&sharp),
                random => Serde(&random),
            })?;
            files.insert(format!("{reader}-{paper}.html"), text);
        }
    }
    Ok(files)
}
