//! The planted bugs, and a model set of cases that catches them all.

use ludus_grader::Bug;

pub(crate) const BUGS: &[Bug] = &[
    Bug {
        name: "the table's `add` sets the count to 1",
        right: "self.counts[slot(die)] += 1;",
        wrong: "self.counts[slot(die)] = 1;",
        hint: "Table: does it matter what is in the bag already when a die goes in?",
    },
    Bug {
        name: "the table's `remove` takes every equal die",
        right: "if found {\n            self.counts[slot(die)] -= 1;",
        wrong: "if found {\n            self.counts[slot(die)] = 0;",
        hint: "Table: look at what is left behind when a die comes out.",
    },
    Bug {
        name: "the table's `total` leaves out the sixes",
        right: "for face in 1..=6 {\n            total +=",
        wrong: "for face in 1..6 {\n            total +=",
        hint: "Table: every face should count towards some total.",
    },
    Bug {
        name: "the table's `flip` says yes for a die that isn't there",
        right: "return false;",
        wrong: "return true;",
        hint: "Table: ask for something that can't be done.",
    },
    Bug {
        name: "the table rolls equal dice as one",
        right: "for _ in 0..count {\n                rolled[slot(rng.random_range(1..=6))] += 1;\n            }",
        wrong: "rolled[slot(rng.random_range(1..=6))] += count;",
        hint: "Table: what a bag holds before a roll should make no difference.",
    },
    Bug {
        name: "a sub-bag of the table may reach the limit",
        right: "if sum(&choice) < limit {",
        wrong: "if sum(&choice) <= limit {",
        hint: "Table: try a choice of dice that only just fails to fit.",
    },
    Bug {
        name: "the list's `remove` never looks at the first die",
        right: "for index in 0..self.dice.len()",
        wrong: "for index in 1..self.dice.len()",
        hint: "List: a die can be at either end, or in between.",
    },
    Bug {
        name: "the list's `flip` turns every equal die",
        right: "*entry = 7 - die;\n                return true;\n            }\n        }\n        false",
        wrong: "*entry = 7 - die;\n            }\n        }\n        self.dice.contains(&(7 - die))",
        hint: "List: check the dice that a flip should leave alone.",
    },
    Bug {
        name: "the list's `roll` never gives a six",
        right: "*entry = rng.random_range(1..=6);",
        wrong: "*entry = rng.random_range(1..6);",
        hint: "List: a random method can be tested too.",
    },
    Bug {
        name: "a sub-bag of the list is repeated in another order",
        right: "choice.sort();",
        wrong: "",
        hint: "List: equal dice need not be next to each other.",
    },
    Bug {
        name: "the list has an empty sub-bag below 0",
        right: "if limit > 0 {",
        wrong: "{",
        hint: "List: how small can a limit be?",
    },
    Bug {
        name: "the list's `add` refuses an equal die",
        right: "self.dice.push(die);",
        wrong: "if !self.dice.contains(&die) { self.dice.push(die); }",
        hint: "List: a bag is not a set.",
    },
];

pub(crate) const MODEL_CASES: &str = "\
# Equal dice are separate dice.
run table 44 add 4 show
run list 44 add 4 show
run table 335 remove 3 show
run list 335 remove 3 show
run table 226 flip 2 show
run list 226 flip 2 show

# A die that isn't there.
run table 14 flip 3 remove 2 show
run list 14 flip 3 remove 2 show

# Every face, and both ends of a list.
run table 123456 total
run list 123456 total
run list 364 remove 3 remove 4 show

# Limits that are only just missed, and equal dice that are apart.
run table 123 below 3
run list 123 below 3
run table 4 below 0
run list 4 below 0
run list 121 below 4

# Equal dice must part company when they are rolled.
roll table 33
roll list 33
";
