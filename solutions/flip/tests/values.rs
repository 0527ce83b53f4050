//! The reference against values from separate solvers, and the packed solver against the reference.

use ludus_core::search::{self, Budget, Value, Verdict};
use ludus_core::text::{Factory, Game, Settings};
use ludus_core::{History, Seat, State, check_rules, seeded};
use ludus_flip::{ASSIGNMENT, Solution};
use ludus_games::flip::{Flip, FlipGame, Referee, Table};
use std::sync::{Arc, Mutex};

fn game(rules: &[&str]) -> Box<dyn Factory> {
    ludus_flip::game(&Settings::parse(ASSIGNMENT.keys, rules).unwrap()).unwrap()
}

fn census(rules: &[&str]) -> Vec<u64> {
    game(rules).count(&|_, _| {}).unwrap().iter().map(|count| count.value).collect()
}

/// All 96 variants, with two dice each.
fn variants() -> impl Iterator<Item = Settings> {
    (0..96_usize).map(|number| {
        let rules = [
            "dice=2",
            ["taken=free", "taken=locked"][number & 1],
            ["unlock=own", "unlock=both"][number >> 1 & 1],
            ["last-die=may-take", "last-die=loses"][number >> 2 & 1],
            ["take=any", "take=most"][number >> 3 & 1],
            ["fee=0", "fee=1"][number >> 4 & 1],
            ["cap=none", "cap=1", "cap=2"][number >> 5],
        ];
        Settings::parse(ASSIGNMENT.keys, &rules).unwrap()
    })
}

#[test]
fn the_census_matches_the_known_figures() {
    assert_eq!(census(&["dice=1"]), [36, 36, 15, 15]);
    assert_eq!(census(&["dice=2"]), [441, 353, 575, 338]);
    assert_eq!(census(&["dice=3"]), [3_136, 2_425, 21_162, 12_309]);
    assert_eq!(census(&["dice=4"]), [15_876, 11_911, 771_831, 448_211]);
    for (rule, won) in [("taken=locked", 2_577), ("unlock=both", 2_432), ("last-die=loses", 2_603)]
    {
        assert_eq!(census(&["dice=3", rule])[1], won, "{rule}");
    }
    for lost in ["123/456", "11/22"] {
        assert_eq!(game(&[]).solve(lost, false).unwrap().verdict, Verdict::Loss);
    }
}

#[test]
fn the_census_reports_its_progress_in_order_and_to_the_end() {
    let reports = Mutex::new(Vec::new());
    game(&["dice=3"]).count(&|done, all| reports.lock().unwrap().push((done, all))).unwrap();
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 10 && reports.is_sorted());
    assert_eq!(reports.last(), Some(&(3_136, 3_136)));
}

#[test]
fn a_game_gives_the_rules_its_dice_in_the_order_that_a_check_would() {
    let start = "1336/1335/21".parse().unwrap();
    let mut tables = vec![Table::new(Arc::new(Solution::default()), start, Seat::First)];
    for _ in 0..4 {
        let next = |table: &Table| Vec::from_iter(table.moves().iter().map(|mv| table.after(mv)));
        tables = tables.iter().flat_map(next).collect();
        assert!(!tables.is_empty());
        for position in tables.iter().map(Table::position) {
            assert_eq!(*position, position.to_string().parse().unwrap());
        }
    }
}

#[test]
fn each_rule_of_the_take_back_has_its_effect() {
    let choices = |rules: &[&str]| {
        let successors = game(rules).successors("6/5/11235/5").unwrap();
        let mut dice: Vec<_> =
            successors.iter().map(|next| next.mv[5..].replace(' ', "")).collect();
        dice.sort();
        dice.join(" ")
    };
    assert_eq!(choices(&[]), "1 11 112 12 13 2 3 none");
    assert_eq!(choices(&["take=most"]), "112 13");
    assert_eq!(choices(&["cap=1"]), "1 2 3 none");
    assert_eq!(choices(&["cap=2", "take=most"]), "13");
    assert_eq!(choices(&["fee=1"]), "1 11 12 2 3 none");
    assert_eq!(game(&["fee=1"]).successors("6/5/1/1").unwrap()[0].mv, "take none");
}

#[test]
fn in_every_variant_the_game_is_sound_and_the_solvers_agree() {
    for settings in variants() {
        let rules = ludus_flip::Rules::read(&settings).unwrap();
        let plain = FlipGame::new(Arc::new(Solution { rules }), &settings).unwrap();
        let tuned = plain.clone().refereed_by(rules);
        let by_families = ludus_flip::game(&settings).unwrap();
        assert_eq!(plain.count(&|_, _| {}), by_families.count(&|_, _| {}), "{rules:?}");

        // Where a play unlocks both hands, the mover can have no locked die at a take-back.
        let possible = |position: &str| {
            let is_impossible = rules.unlock_both && position.matches('/').count() == 3;
            if is_impossible { position.replace('.', "") } else { position.to_string() }
        };
        for position in ["126/.1345/11226", "1.5/34/11126/6", "/66/112346/6"].map(possible) {
            let table = tuned.read(&position).unwrap();
            assert_eq!(check_rules(&table, 10, 0), Ok(()), "{position} {rules:?}");
        }
        for position in &["1/56/1126/6", "2.1/6/1135/5", "16/2.5"].map(possible) {
            assert_eq!(
                plain.solve(position, true),
                tuned.solve(position, true),
                "{position} {rules:?}"
            );
        }
    }
}

#[test]
fn the_packed_solver_agrees_with_minimax_and_the_reference() {
    let settings = variants().next().unwrap();
    let reference = Solution::default();
    let game = FlipGame::new(Arc::new(Solution::default()), &settings).unwrap();
    let (mut packed, budget) = (reference.rules.oracle(), &mut Budget::unlimited());
    for seed in 0..20 {
        let table = game.opening(&mut seeded(seed)).state;
        let best = search::best_move(packed.as_mut(), &table, &table.moves(), budget).unwrap();
        let value = Value::of(best.outcome, Seat::First, best.plies.unwrap());
        assert_eq!(
            search::minimax(&mut History::new(table.clone()), Seat::First, budget),
            Ok(value)
        );
        assert_eq!(
            reference.is_won(table.position()),
            best.outcome.winner() == Some(table.mover())
        );
    }
}
