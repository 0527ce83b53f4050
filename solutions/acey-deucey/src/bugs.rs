//! The planted bugs, and a model set of cases that catches them all.

use ludus_grader::Bug;

pub(crate) const BUGS: &[Bug] = &[
    Bug {
        name: "the second seat's pips are counted the first seat's way",
        right: "u32::from(place.to_go(seat))",
        wrong: "u32::from(place.to_go(Seat::First))",
        hint: "There are two seats.",
    },
    Bug {
        name: "a piece on the bar has no pips",
        right: "Place::all().map(|place| pieces(place)",
        wrong: "Place::all().filter(|place| *place != Place::Bar).map(|place| pieces(place)",
        hint: "Put pieces in every kind of place.",
    },
    Bug {
        name: "only one die is tried for a hit",
        right: " || can_hit(&position.after(mv), blot)",
        wrong: "",
        hint: "Put the blot further away.",
    },
    Bug {
        name: "a double counts as two shots",
        right: ".map(Roll::ways).sum()",
        wrong: ".map(|_| 2).sum()",
        hint: "Ask about a blot that a double can hit.",
    },
    Bug {
        name: "a turn that must be passed has no ending",
        right: "let moves = so_far.moves();",
        wrong: "let moves = so_far.moves(); if moves == [Move::Pass] { continue; }",
        hint: "Put the opponent in the way.",
    },
    Bug {
        name: "a turn ends before its double is named",
        right: "let moves = so_far.moves();",
        wrong: "let moves = Vec::from_iter(so_far.moves().into_iter().filter(|mv| !matches!(mv, Move::Double(_))));",
        hint: "One roll is not like the others.",
    },
    Bug {
        name: "the best score is never below 0",
        right: ".max().unwrap_or_default()",
        wrong: ".fold(0, i32::max)",
        hint: "Let the mover be far behind.",
    },
    Bug {
        name: "the ending of an acey-deucey is scored for the opponent",
        right: "score(end, me)",
        wrong: "score(end, if end.mover() == me { me.other() } else { me })",
        hint: "Ask what a roll is worth when even the best roll can't end the game.",
    },
];

pub(crate) const MODEL_CASES: &str = "\
# Both seats, and every kind of place.
pips 2 1/20:2/w:1,b:1,3:1
shots 13 1/5:1/13:1

# A blocked turn, and an acey-deucey.
ends 1/4:1/7:2,9:2/35
ends 1/21:1,23:2/2:2/12

# The mover is far behind.
expected 1/w:1/2:1
expected 1/b:14/0:2,1:2,2:2

ahead 1/21:2/9:6
turn 1/18:1,23:1/2:2/16
";
