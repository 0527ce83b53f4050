//! The planted bugs, and a model `cases.txt` that catches them all.

use ludus_grader::Bug;

pub const BUGS: [Bug; 9] = [
    Bug {
        name: "half of a heap is rounded up",
        right: "(1..=self.heap / 2)",
        wrong: "(1..=self.heap.div_ceil(2))",
        hint: "Try Nim on heaps that don't halve evenly.",
    },
    Bug {
        name: "a take-back passes the turn",
        right: "dice), ..*self }",
        wrong: "dice), mover: self.mover.other(), ..*self }",
        hint: "Ask whose turn it is after each kind of move.",
    },
    Bug {
        name: "a take-back uses a turn",
        right: "dice), ..*self }",
        wrong: "dice), turns: self.turns - 1, ..*self }",
        hint: "Try each kind of move with little time left.",
    },
    Bug {
        name: "a mover who has lost gets a draw when no turns are left",
        right: "match (rules.has_lost(&self.position), self.turns)",
        wrong: "match (self.turns > 0 && rules.has_lost(&self.position), self.turns)",
        hint: "A game can end in two ways. Try both at once.",
    },
    Bug {
        name: "`pop` leaves the clock as it was",
        right: "self.now = self.earlier.pop()?;",
        wrong: "self.now = Moment { turns: self.now.turns, ..self.earlier.pop()? };",
        hint: "List all that a move changes, and see that each comes back.",
    },
    Bug {
        name: "the mover's dice always belong to the first seat",
        right: "Held(Some(self.mover), *die)",
        wrong: "Held(Some(Seat::First), *die)",
        hint: "Ask for the pieces after a move.",
    },
    Bug {
        name: "a take-back's dice are left unsorted",
        right: "dice.sort_unstable();",
        wrong: "let _ = dice;",
        hint: "Take back several dice that reached the middle in different orders.",
    },
    Bug {
        name: "the end of the input resigns",
        right: "== 0 {\n            return Ok(Action::Quit);",
        wrong: "== 0 {\n            return Ok(Action::Resign);",
        hint: "A person may stop typing at any moment.",
    },
    Bug {
        name: "a draw is announced as a loss",
        right: "\"result draw\"",
        wrong: "\"result loss\"",
        hint: "Have the front end announce every kind of result.",
    },
];

pub const MODEL_CASES: &str = "\
# Half is rounded down.
nim 5 + moves
# A take-back neither passes the turn nor uses one.
wide 4/36 5 + play 6 + take none + turn
narrow 4/36 2 + play 6 + take 6 + turn
# With no turns left it is a draw, unless the mover has lost.
wide 4/1 0 + turn
wide 1/4 0 + turn
# Pop gives the turn back.
wide 4/36 1 + flip 4 + pop + turn
# The second seat's view.
wide 4/36 5 + flip 4 + pieces
# The 3 lands on top of the 6.
wide 4/3/6 5 + play 3 + take 3 6 + position
# The input ends in mid-game.
talk 9 + 2
# Going past the finish.
talk 1 + 2
";
