//! The planted bugs, and a model set of cases that catches them all. Each is a bug in every term.

use ludus_grader::Bug;

pub(crate) const BUGS: &[Bug] = &[
    Bug {
        name: "a take may not land on the floor",
        right: "count - game.floor };",
        wrong: "count - game.floor - 1 };",
        hint: "Try a take that is only just allowed.",
    },
    Bug {
        name: "overshoot is ignored",
        right: "if game.overshoot { count }",
        wrong: "if game.overshoot { count - game.floor }",
        hint: "Each of a game's three fields should make a difference to some case.",
    },
    Bug {
        name: "the game goes on at the floor",
        right: "if count <= game.floor {",
        wrong: "if count < game.floor {",
        hint: "Try a game that has only just ended, in both kinds of game.",
    },
    Bug {
        name: "the last count is not listed",
        right: "(game.floor..=up_to)",
        wrong: "(game.floor..up_to)",
        hint: "Check both ends of a list of counts.",
    },
    Bug {
        name: "five-flags is played as if its floor were 0",
        right: "Named::FiveFlags => 5,",
        wrong: "Named::FiveFlags => 0,",
        hint: "There are three named games.",
    },
    Bug {
        name: "a named strategy never takes 3",
        right: "% 4).max(1))",
        wrong: "% 4).clamp(1, 2))",
        hint: "Make a named strategy need each of its takes.",
    },
    Bug {
        name: "a named strategy takes nothing when it is losing",
        right: "((count - target) % 4).max(1)",
        wrong: "(count - target) % 4",
        hint: "A named strategy must give a take even when it can't win.",
    },
    Bug {
        name: "the loop makes a take even if the game is over at the start",
        right: "while count > floor {",
        wrong: "while count > floor || takes.is_empty() {",
        hint: "What is the shortest game that the loop can be asked to play?",
    },
    Bug {
        name: "a strategy that can't win takes 1, even where that is not legal",
        right: "unwrap_or(&options[0])",
        wrong: "unwrap_or(&1)",
        hint: "Ask `take` about a losing count, in a game with unusual takes.",
    },
    Bug {
        name: "2 is not counted as a prime",
        right: "!wins_by_two && ",
        wrong: "",
        hint: "Count the losers with prime takes, as far as you can by hand.",
    },
];

pub(crate) const MODEL_CASES: &str = "
    # Where a take only just fits, and where the game has only just ended.
    legal 5 takes 2 3 floor 2
    legal 4 takes 2 3 floor 3 overshoot
    legal 3 takes 2 3 floor 3 overshoot
    losing 8 takes 1-3 floor 0

    # Each named game, each take, and a count that loses anyway.
    named five-flags 14
    named no-flag 7
    named last-flag 9

    # A game that is over before it starts.
    play-out 3 floor 5 one two

    # A hopeless count in a game that doesn't allow 1.
    take 6 takes 2 3 floor 0
    prime-losers 5";
