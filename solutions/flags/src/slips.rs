//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "the takes are always 1, 2 and 3",
        "game.takes.iter().copied().filter",
        "[1, 2, 3].into_iter().filter",
        "Each game has its own list of takes.",
    ),
    Slip::new(
        "a take may go below the floor",
        "{ count } else { count - game.floor }",
        "{ count } else { count }",
        "That is allowed only in a game with overshoot.",
    ),
    Slip::new(
        "a take must leave at least one more flag than it needs to",
        "take <= most",
        "take < most",
        "Check each `<` and `<=` on a take that only just fits.",
    ),
    Slip::new(
        "a subtraction goes below 0 when the game is over",
        "if count <= game.floor {",
        "if count - game.floor == 0 {",
        "The count can be smaller than the floor. Compare first, and subtract afterwards.",
    ),
    Slip::new(
        "counts below the floor are listed",
        "(game.floor..=up_to)",
        "(0..=up_to)",
        "They do lose, but the list starts higher.",
    ),
    Slip::new(
        "the floor is not listed as a losing count",
        "(game.floor..=up_to)",
        "(game.floor + 1..=up_to)",
        "Look at the first count that your loop tries.",
    ),
    Slip::new(
        "a count wins only if every take wins",
        "iter().any(|take| loses[(count - take) as usize])",
        "iter().all(|take| loses[(count - take) as usize]) && !allowed(game, count).is_empty()",
        "The player chooses the take, so one good take is enough.",
    ),
    Slip::new(
        "the loop goes on at the floor",
        "while count > floor {",
        "while count >= floor && count > 0 {",
        "With exactly `floor` flags left, the game is over.",
    ),
    Slip::new(
        "the second strategy starts",
        "takes.len() % 2 == 0",
        "takes.len() % 2 == 1",
        "Look at who is asked in the first round of your loop.",
    ),
    Slip::new(
        "the first strategy makes every take",
        "takes.len() % 2 == 0",
        "true",
        "Something must change in each round of your loop, to say whose turn it is.",
    ),
    Slip::new(
        "the strategies are given the start, and not the count that is left",
        "strategy(count);",
        "strategy(start).min(count);",
        "Look at the argument that you pass to them.",
    ),
    Slip::new(
        "`go_first` gives the opposite answer",
        "!losing_table(game, start)[start as usize]",
        "losing_table(game, start)[start as usize]",
        "You don't want to go first from a losing count.",
    ),
    Slip::new(
        "a strategy leaves the opponent a winning count",
        "find(|&take| loses[",
        "find(|&take| !loses[",
        "The count that you leave is the opponent's problem, so it should lose.",
    ),
    Slip::new(
        "the last count is not counted among the prime losers",
        "for count in 2..=up_to as usize",
        "for count in 2..up_to as usize",
        "`up_to` itself is included.",
    ),
    Slip::new(
        "a subtraction goes below 0 when a take is larger than the heap",
        "take <= most",
        "if game.overshoot { take <= most } else { count - take >= game.floor }",
        "A `u32` can't be negative. Compare before you subtract.",
    ),
    Slip::new(
        "a count below the floor is not treated as a losing one",
        "any(|take| loses[(count - take) as usize])",
        "any(|take| count - take >= game.floor && loses[(count - take) as usize])",
        "It is not listed, but a take that overshoots to it wins.",
    ),
    Slip::new(
        "the second strategy takes even when the first has ended the game",
        "while count > floor {",
        "while count > floor || takes.len() % 2 == 1 {",
        "Test the floor before every take, and not before every pair of takes.",
    ),
];
