//! The reference against known values, and the sieve against the reference and the plain solver.

use ludus_core::search::Verdict;
use ludus_core::text::{Factory, Settings};
use ludus_flags::{ASSIGNMENT, Solution};
use ludus_games::flags::{self, Flags, Named, Variant};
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
fn equal_rules_have_one_stamp_however_they_are_spelled() {
    let stamp = |rules: &[&str]| ASSIGNMENT.under(rules).unwrap().stamp();
    assert_eq!(
        stamp(&["game=five-flags", "start=30"]),
        stamp(&["takes=3,2,1", "floor=5", "overshoot=yes"])
    );
    assert_ne!(stamp(&["takes=2,7"]), stamp(&[]));
    assert!(ASSIGNMENT.under(&["takes=0"]).is_err() && ASSIGNMENT.under(&["floor=150"]).is_err());
}
