//! The planted bugs, and a model set of cases that catches them all.

use ludus_flip::{Rules, fullest_take};
use ludus_grader::Bug;

/// Each is a bug under any rules.
pub(crate) const BUGS: [Bug; 8] = [
    Bug {
        name: "half of an odd heap is rounded up",
        right: "Heap // 2",
        wrong: "min(Heap - 1, (Heap + 1) // 2)",
        hint: "Not every heap has an exact half.",
    },
    Bug {
        name: "a flip removes every equal die",
        right: "selectchk(free(Pips), Ours, Rest)",
        wrong: "delete(Ours, free(Pips), Rest)",
        hint: "Flip from a hand whose dice are not all different.",
    },
    Bug {
        name: "a flip doesn't lock",
        right: "[locked(Opposite)|Rest]",
        wrong: "[free(Opposite)|Rest]",
        hint: "Check all that a flip does to the die.",
    },
    Bug {
        name: "a play doesn't unlock",
        right: "maplist(unlocked, Ours, Freed)",
        wrong: "Freed = Ours",
        hint: "A play changes more than the die that is played.",
    },
    Bug {
        name: "a take-back may equal the limit",
        right: "Pips < Limit",
        wrong: "Pips =< Limit",
        hint: "Try a take-back at the very edge of what is allowed.",
    },
    Bug {
        name: "a take removes every equal die",
        right: "foldl(selectchk, Dice, Middle, Left)",
        wrong: "subtract(Middle, Dice, Left)",
        hint: "Take from a middle whose dice are not all different.",
    },
    Bug {
        name: "only the first die can be played",
        right: "member(Die, Theirs)",
        wrong: "memberchk(Die, Theirs)",
        hint: "List the moves where there is plenty of choice.",
    },
    Bug {
        name: "the search passes the turn at a take-back",
        right: "    won(Taken).",
        wrong: "    \\+ won(Taken).",
        hint: "Ask who wins where somebody moves twice in a row.",
    },
];

pub(crate) fn model_cases(rules: Rules) -> String {
    let twins = fullest_take(rules, "2/3/446/6");
    format!(
        "# An odd heap\nnim-moves 5\n\n\
         # Equal dice\nflip 33/1 3\n{twins}\n\n\
         # Locks\nplay .25/34 3\nmoves 1.2/3.4\n\n\
         # The edge of the limit\ntake-backs 2/6/345/5\ntake-backs 2/6/34/4\n\n\
         # Two moves in a row\nwon 3/3/1/1\nwon 5/6/2/2\n"
    )
}
