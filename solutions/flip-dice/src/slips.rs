//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "the table's `remove` goes below 0",
        "if found {\n            self.counts[slot(die)] -= 1;",
        "{\n            self.counts[slot(die)] -= 1;",
        "Subtracting from a count of 0 panics. Look before you subtract.",
    ),
    Slip::new(
        "the table's `remove` leaves the die in the bag",
        "if found {\n            self.counts[slot(die)] -= 1;",
        "if found {\n            ",
        "It must change the bag, and not only answer.",
    ),
    Slip::new(
        "the table's `total` counts the dice, and doesn't add them up",
        "total += face * self.counts",
        "total += self.counts",
        "Three fives are worth 15.",
    ),
    Slip::new(
        "the table's `total` takes each die to be 1 too small",
        "total += face * self.counts",
        "total += (face - 1) * self.counts",
        "The index of a count is not the number on its dice.",
    ),
    Slip::new(
        "the table's `flip` keeps the old die too",
        "self.counts[slot(die)] -= 1;\n        self.counts[slot(7 - die)]",
        "self.counts[slot(7 - die)]",
        "A flip changes two counts.",
    ),
    Slip::new(
        "the table's `flip` turns every equal die",
        "self.counts[slot(die)] -= 1;\n        self.counts[slot(7 - die)] += 1;",
        "self.counts[slot(7 - die)] += std::mem::take(&mut self.counts[slot(die)]);",
        "Each of the two counts changes by one only.",
    ),
    Slip::new(
        "the table's `roll` never gives a six",
        "rolled[slot(rng.random_range(1..=6))]",
        "rolled[slot(rng.random_range(1..6))]",
        "A range with `..` leaves out its end.",
    ),
    Slip::new(
        "the table's `roll` keeps the old dice too",
        "let mut rolled = [0; 6];",
        "let mut rolled = self.counts;",
        "The new counts should start from nothing.",
    ),
    Slip::new(
        "the table has an empty sub-bag below 0",
        "if limit == 0 {",
        "if false {",
        "The empty sub-bag has a total of 0, and follows the same rule as the others.",
    ),
    Slip::new(
        "the table's sub-bags never have two equal dice",
        "for _ in 0..self.counts[slot(face)] {\n                    choice",
        "for _ in 0..self.counts[slot(face)].min(1) {\n                    choice",
        "A face with a count of 2 can be taken once or twice.",
    ),
    Slip::new(
        "the list's `remove` takes every equal die",
        "self.dice.remove(index);",
        "self.dice.retain(|other| *other != die);",
        "Stop when one die has gone.",
    ),
    Slip::new(
        "the list's `remove` never looks at the last die",
        "for index in 0..self.dice.len()",
        "for index in 0..self.dice.len().saturating_sub(1)",
        "A range with `..` leaves out its end already.",
    ),
    Slip::new(
        "the list's `flip` gives the wrong face",
        "*entry = 7 - die;",
        "*entry = 6 - die;",
        "Look at a real die: what do the top and the bottom always add up to?",
    ),
    Slip::new(
        "the list's `roll` gives every die the same number",
        "for entry in &mut self.dice {\n            *entry = rng.random_range(1..=6);",
        "let face = rng.random_range(1..=6);\n        for entry in &mut self.dice {\n            *entry = face;",
        "Each die needs a throw of its own.",
    ),
    Slip::new(
        "a sub-bag of the list may reach the limit",
        "if sum(&choice) < limit &&",
        "if sum(&choice) <= limit &&",
        "\"Less than\" leaves out the limit itself.",
    ),
    Slip::new(
        "equal dice in the list give the same sub-bag twice",
        " && !choices.contains(&choice)",
        "",
        "Before you keep a choice, see whether you have it already.",
    ),
    Slip::new(
        "the list's `remove` goes on after it has removed a die, and runs past the end",
        "self.dice.remove(index);\n                return true;\n            }\n        }\n        false",
        "self.dice.remove(index);\n                if index == self.dice.len() { return true; }\n            }\n        }\n        false",
        "The list is shorter once a die has gone. Stop there.",
    ),
];
