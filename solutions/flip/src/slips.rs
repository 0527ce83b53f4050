//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "a flip gives the wrong face",
        "Die::locked(7 - pips)",
        "Die::locked(6 - pips)",
        "Look at a real die: what do the top and the bottom always add up to?",
    ),
    Slip::new(
        "a flip doesn't pass the turn",
        "pips));\n        pass_the_turn(next)",
        "pips));\n        next",
        "The position that you return is seen by the other player.",
    ),
    Slip::new(
        "a flip may turn a locked die",
        "remove_one(&mut next.mover, &Die::free(pips));",
        "next.mover.sort_by_key(|die| !die.locked); let at = next.mover.iter().position(|die| die.pips == pips).unwrap(); next.mover.remove(at);",
        "Two dice can show the same number when only one of them is locked.",
    ),
    Slip::new(
        "a flip turns every equal die",
        "remove_one(&mut next.mover, &Die::free(pips));",
        "remove_one(&mut next.mover, &Die::free(pips)); for die in &mut next.mover { if *die == Die::free(pips) { *die = Die::locked(7 - pips) } }",
        "Your loop should stop when it has turned one die.",
    ),
    Slip::new(
        "a play doesn't pass the turn",
        "Some(die.pips) };\n        pass_the_turn(next)",
        "Some(die.pips) };\n        next",
        "The position that you return is seen by the player who lost the die.",
    ),
    Slip::new(
        "a played die doesn't reach the middle",
        "next.middle.push(die.pips);",
        "",
        "A played die is in two fields: `played` and `middle`.",
    ),
    Slip::new(
        "a play leaves no take-back due",
        "if ends_the_game { None } else { Some(die.pips) }",
        "None",
        "Which field tells the next mover that they must take back?",
    ),
    Slip::new(
        "a play unlocks the opponent's dice, and not the player's own",
        "unlock(&mut next.mover);",
        "unlock(&mut next.opponent);",
        "Check whether you unlock before or after the hands change places.",
    ),
    Slip::new(
        "taking none is never offered",
        "        choices\n",
        "        choices.retain(|choice| !choice.is_empty()); choices\n",
        "An empty list of dice is a choice too.",
    ),
    Slip::new(
        "a take-back never has more than one die",
        "self.rules.cap.is_none_or(|cap| choice.len() <= cap)",
        "choice.len() <= 1",
        "Several small dice together can be below the limit.",
    ),
    Slip::new(
        "taken dice stay in the middle too",
        "remove_one(&mut next.middle, &pips);",
        "",
        "A die can be in only one place.",
    ),
    Slip::new(
        "a take-back passes the turn",
        "Position { played: None, ..next }",
        "pass_the_turn(Position { played: None, ..next })",
        "After a take-back, the same player flips or plays.",
    ),
    Slip::new(
        "a take-back is still due after a take",
        "Position { played: None, ..next }",
        "next",
        "Look at every field of the position that you return.",
    ),
    Slip::new(
        "locked dice can be flipped",
        "filter(|die| !die.locked)",
        "filter(|_| true)",
        "Only some of the mover's dice give a move.",
    ),
    Slip::new(
        "equal dice give the same move twice",
        "moves.dedup();",
        "",
        "`dedup` removes only repeats that are next to each other.",
    ),
    Slip::new(
        "a mover who has lost still has moves",
        "if self.has_lost(position) {",
        "if false {",
        "Before you list anything, ask whether the game is over.",
    ),
    Slip::new(
        "every move must win",
        "into_iter().any(|candidate|",
        "into_iter().all(|candidate|",
        "The mover chooses the move, so one good move is enough.",
    ),
    Slip::new(
        "a play may take a die with the right number but the wrong lock",
        "remove_one(&mut next.opponent, &die);",
        "let at = next.opponent.iter().position(|it| it.pips == die.pips).unwrap(); next.opponent.remove(at);",
        "Compare whole dice, and not only their numbers.",
    ),
];
