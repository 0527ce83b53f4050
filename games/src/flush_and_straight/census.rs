use super::{FlushAndStraight, HANDS, all_hands};
use ludus_core::text::{Count, Progress};

const HANDS_BETWEEN_REPORTS: u64 = 100_000;

/// Counts the hands that a solution sets each flag for.
pub fn census(solution: &dyn FlushAndStraight, progress: Progress) -> Vec<Count> {
    let (mut hands, mut flush_only, mut straight_only, mut both) = (0, 0, 0, 0);
    for hand in all_hands() {
        match (solution.is_flush(&hand), solution.is_straight(&hand)) {
            (true, true) => both += 1,
            (true, false) => flush_only += 1,
            (false, true) => straight_only += 1,
            (false, false) => {}
        }
        hands += 1;
        if hands % HANDS_BETWEEN_REPORTS == 0 || hands == HANDS {
            progress(hands, HANDS);
        }
    }
    vec![
        Count::new("hands", hands, "hands of five cards"),
        Count::new("flush_only", flush_only, "set only the flush flag"),
        Count::new("straight_only", straight_only, "set only the straight flag"),
        Count::new("both", both, "set both flags"),
    ]
}
