//! The reference against known values, and the sieve against the reference and the plain solver.

use ludus_core::search::Verdict;
use ludus_core::text::SettingError;
use ludus_core::text::{Factory, Settings};
use ludus_flags::{ASSIGNMENT, Solution};
use ludus_games::flags::{self, Flags, Named, Variant};
use ludus_grader::{Entry, internal::Edition};
use std::sync::Arc;

fn settings(rules: &[&str]) -> Settings {
    Settings::parse(ASSIGNMENT.keys, rules).unwrap()
}

fn losing(game: &dyn Factory) -> u64 {
    game.count(&|_, _| {}).unwrap()[0].value
}

#[test]
fn the_named_games_have_their_known_losing_counts() {
    let reference = Solution::default();
    let counts = Named::ALL.map(|named| reference.losing_counts(&named.game(), 21));
    assert_eq!(
        counts,
        [vec![1, 5, 9, 13, 17, 21], vec![0, 4, 8, 12, 16, 20], vec![5, 9, 13, 17, 21]]
    );
    assert_eq!(Named::ALL.map(|named| reference.go_first(&named.game(), 21)), [false, true, false]);
}

#[test]
fn the_prime_game_is_won_by_one_take() {
    let settings = settings(&["start=2,999,999", "takes=primes", "floor=2"]);
    let small = Variant::read(&settings).unwrap().game(51);
    assert_eq!(Solution::default().losing_counts(&small, 51), [2, 3, 11, 12, 27, 36, 37, 51]);
    assert_eq!(Solution::default().prime_losers(2_999_999), 507_302);

    let game = ludus_flags::game(&settings).unwrap();
    assert_eq!(losing(game.as_ref()), 507_302);
    let solution = game.solve(&game.start(0), false).unwrap();
    assert_eq!((solution.verdict, solution.mv.as_deref()), (Verdict::Win, Some("take 2999897")));
}

#[test]
fn the_sieve_agrees_with_the_plain_solver_for_every_kind_of_takes() {
    for takes in ["1-3", "4-9", "5", "2,7", "1,3,10", "primes", "squares"] {
        for (floor, overshoot) in
            [0, 1, 2, 7, 40].into_iter().flat_map(|floor| [(floor, "no"), (floor, "yes")])
        {
            let rules = [
                format!("takes={takes}"),
                format!("floor={floor}"),
                format!("overshoot={overshoot}"),
                "start=300".into(),
            ];
            let settings = Settings::parse(ASSIGNMENT.keys, &rules).unwrap();
            let (tuned, plain) = (
                ludus_flags::game(&settings).unwrap(),
                flags::game(Arc::new(Solution::default()), &settings).unwrap(),
            );
            assert_eq!(losing(tuned.as_ref()), losing(plain.as_ref()), "{rules:?}");
            for count in (0..60).map(|count| count.to_string()) {
                assert_eq!(
                    tuned.solve(&count, true),
                    plain.solve(&count, true),
                    "{count} {rules:?}"
                );
            }
        }
    }
}

#[test]
fn primes_are_listed_rightly_across_the_blocks_of_their_sieve() {
    let is_prime = |number: &u32| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    for most in (0..130).chain([65_535, 65_536, 65_537, 65_539, 140_000]) {
        assert_eq!(flags::primes_up_to(most), Vec::from_iter((2..=most).filter(is_prime)));
    }
}

#[test]
fn prime_takes_agree_with_the_reference_at_every_count() {
    for (floor, overshoot) in [(0, "no"), (63, "no"), (1, "yes"), (5, "yes"), (130, "yes")] {
        let (floor_rule, overshoot) = (format!("floor={floor}"), format!("overshoot={overshoot}"));
        let settings = settings(&["takes=primes", "start=2000", &floor_rule, &overshoot]);
        let rules = Variant::read(&settings).unwrap().game(2_000);
        let game = ludus_flags::game(&settings).unwrap();
        let loses =
            |count: &u32| game.solve(&count.to_string(), false).unwrap().verdict == Verdict::Loss;
        let losers = Vec::from_iter((floor..=2_000).filter(loses));
        assert_eq!(losers, Solution::default().losing_counts(&rules, 2_000), "{floor} {overshoot}");
    }
    let below_the_floor = settings(&["takes=primes", "start=5", "floor=9"]);
    assert_eq!(losing(ludus_flags::game(&below_the_floor).unwrap().as_ref()), 0);
}

#[test]
fn equal_rules_have_one_stamp_however_they_are_spelled() {
    let stamp = |rules: &[&str]| under(rules).unwrap().stamp();
    assert_eq!(
        stamp(&["game=five-flags", "start=30"]),
        stamp(&["takes=3,2,1", "floor=5", "overshoot=yes"])
    );
    assert_ne!(stamp(&["takes=2,7"]), stamp(&[]));
    assert!(under(&["takes=0"]).is_err() && under(&["floor=150"]).is_err());
}

fn under(rules: &[&str]) -> Result<Edition, SettingError> {
    Edition::new(Entry::new(&ASSIGNMENT), rules)
}
