//! The reference against values from separate solvers.

use ludus_core::search::Verdict::{Loss, Win};
use ludus_core::text::{Factory, Settings};
use ludus_games::hexapawn::Position;
use ludus_grader::{Entry, internal::Edition};
use ludus_hexapawn::ASSIGNMENT;

fn settings(rules: &[&str]) -> Settings {
    Settings::parse(ASSIGNMENT.keys, rules).unwrap()
}

fn board(rows: usize, cols: usize) -> Box<dyn Factory> {
    ludus_hexapawn::game(&settings(&[&format!("rows={rows}"), &format!("cols={cols}")])).unwrap()
}

fn opening(rows: usize, cols: usize) -> String {
    Position::opening(rows, cols).to_string()
}

/// All 8 variants.
fn variants() -> impl Iterator<Item = [&'static str; 3]> {
    (0..8_usize).map(|number| {
        [
            ["stuck=loses", "stuck=wins"][number & 1],
            ["capture=optional", "capture=compulsory"][number >> 1 & 1],
            ["step=straight", "step=diagonal"][number >> 2],
        ]
    })
}

#[test]
fn the_census_matches_the_known_figures() {
    let census = |rows, cols| {
        Vec::from_iter(board(rows, cols).count(&|_, _| {}).unwrap().iter().map(|count| count.value))
    };
    assert_eq!(census(3, 3), [135, 134]);
    assert_eq!(census(3, 4), [1_128, 3_610]);
    assert_eq!(census(4, 4), [20_286, 2_330_356]);
}

#[test]
fn square_boards_end_as_soon_as_is_known() {
    for (size, verdict, plies) in [(3, Loss, 6), (4, Win, 11), (5, Win, 19)] {
        let solution = board(3, 3).solve(&opening(size, size), true).unwrap();
        assert_eq!((solution.verdict, solution.plies), (verdict, Some(plies)));
    }
}

#[test]
fn the_first_player_loses_on_six_by_six() {
    assert_eq!(board(6, 6).solve(&opening(6, 6), false).unwrap().verdict, Loss);
}

#[test]
fn three_rows_are_won_by_the_known_players() {
    let verdict = |cols| board(3, cols).solve(&opening(3, cols), false).unwrap().verdict;
    let known = [Win, Loss, Loss, Win, Win, Loss, Win, Win, Loss, Loss];
    assert_eq!(Vec::from_iter((1..=10).map(verdict)), known);
}

#[test]
fn each_rule_key_has_its_effect() {
    let ask = |rule, question| {
        Edition::new(Entry::new(&ASSIGNMENT), &[rule]).unwrap().expected(question).unwrap()
    };
    assert_eq!(ask("stuck=loses", "winner W/.../p../P.."), "black");
    assert_eq!(ask("stuck=wins", "winner W/.../p../P.."), "white");
    assert_eq!(ask("stuck=wins", "winner W/.../p../..."), "black");
    assert_eq!(ask("capture=optional", "moves W/.../.p./P.."), "a1-a2, a1xb2");
    assert_eq!(ask("capture=compulsory", "moves W/.../.p./P.."), "a1xb2");
    assert_eq!(ask("step=diagonal", "moves W/.../p../P.."), "a1xa2, a1-b2");
}

#[test]
fn every_variant_admits_its_own_examples_and_model_cases() {
    for variant in variants() {
        let edition = Edition::new(Entry::new(&ASSIGNMENT), &variant).unwrap();
        assert_eq!(edition.points(), 100);
        assert_eq!(
            edition.snapshots().and(edition.model_cases()).err().map(|e| e.to_string()),
            None
        );
    }
}

#[test]
fn an_impossible_position_is_refused_by_name() {
    assert_eq!(" w / ppp / ... / PPP".parse(), Ok(Position::opening(3, 3)));
    for (position, reason) in [
        ("X/ppp/.../PPP", "mover"),
        ("W/ppp/..../PPP", "differ in length"),
        ("W/ppp/PPP", "3 to 8 rows"),
        ("W/ppp/.q./PPP", "not `q`"),
        ("W/ppp/P../PPP", "White has more pawns"),
        ("W/.../.../PPP", "Black has no pawns"),
        ("W/Ppp/.../.PP", "White is on the far row already"),
        ("B/PPp/.../...", "several pawns on the far row"),
    ] {
        let refusal = position.parse::<Position>().unwrap_err().0;
        assert!(refusal.contains(reason), "{position}: {refusal}");
    }
}
