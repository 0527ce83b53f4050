//! The Candy Computer against known figures, and its saved form.

use ludus_hexapawn::candy::{CandyComputer, Layout, Trainer};

/// A file as it was first written. Every later release must open it, so never regenerate it.
const FORMAT_1: &str = include_str!("cups-format-1.txt");

#[test]
fn the_layouts_have_the_known_cups_and_candies() {
    assert_eq!(Layout::ALL.map(|layout| layout.full_cups().len()), [30, 37, 19]);
    let candies = Layout::Mirrored.full_cups().into_iter().flat_map(|cup| cup.candies);
    assert_eq!(candies.count(), 47);
}

#[test]
fn training_takes_the_known_losses_and_each_costs_one_candy() {
    for (layout, trainer, losses) in [
        (Layout::Classroom, Trainer::Sharp, 15..=usize::MAX),
        (Layout::Classroom, Trainer::Random, 15..=usize::MAX),
        (Layout::Mirrored, Trainer::Sharp, 10..=12),
    ] {
        for seed in 0..10 {
            let mut machine = CandyComputer::new(layout, seed);
            trainer.train(&mut machine, 10_000, seed);
            assert_eq!(machine.unbeatable_since(), Some(machine.results().len()));
            assert!(losses.contains(&machine.losses()), "{layout:?}: {}", machine.losses());
            let pairs = layout.full_cups().into_iter().zip(machine.cups());
            let eaten = pairs.map(|(full, cup)| full.candies.len() - cup.candies.len());
            assert_eq!(eaten.sum::<usize>(), machine.losses());
        }
    }
}

#[test]
fn a_file_of_the_first_format_still_opens() {
    let machine = CandyComputer::load(FORMAT_1, 0).unwrap();
    assert_eq!((machine.layout(), machine.results().len()), (Layout::Mirrored, 10));
    let again = CandyComputer::load(&machine.save(), 0).unwrap();
    assert_eq!((again.cups(), again.results()), (machine.cups(), machine.results()));
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    for (right, wrong, line, reason) in [
        ("computer 1", "computer 2", 1, "not format `2`"),
        ("cups 19", "cups 20", 2, "30, 37 or 19"),
        ("\ngames ", "\ngames X", 5, "W or L"),
        ("\nend", " a1-a2\nend", 26, "not a legal move"),
        ("\nend", "\ncup B/ppp/.P./P.P empty\nend", 27, "listed twice"),
        ("\nend", "", 26, "stops before"),
    ] {
        let damage = CandyComputer::load(&FORMAT_1.replace(right, wrong), 0).err().unwrap();
        assert!(damage.line == line && damage.reason.contains(reason), "{wrong}: {damage}");
    }
}
