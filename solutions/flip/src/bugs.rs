//! The planted bugs, and a model set of cases that catches them all.

use crate::Rules;
use crate::checks::fullest_take;
use ludus_grader::Bug;

pub(crate) fn bugs(rules: Rules) -> Vec<Bug> {
    let mut bugs = vec![
        Bug {
            name: "a flip removes every equal die",
            right: "remove_one(&mut next.mover, &Die::free(pips));",
            wrong: "next.mover.retain(|die| *die != Die::free(pips));",
            hint: "Flip from a hand whose dice are not all different.",
        },
        Bug {
            name: "a flip doesn't lock",
            right: "Die::locked(7 - pips)",
            wrong: "Die::free(7 - pips)",
            hint: "Check all that a flip does to the die.",
        },
        Bug {
            name: "a flip unlocks the mover's other dice",
            right: "next.mover.push(Die::locked(",
            wrong: "unlock(&mut next.mover); next.mover.push(Die::locked(",
            hint: "A flip should leave the mover's other dice alone, locked or not.",
        },
        Bug {
            name: "a play doesn't unlock",
            right: "unlock(&mut next.mover);",
            wrong: "",
            hint: "A play changes more than the die that is played.",
        },
        Bug {
            name: "a play takes every equal die",
            right: "remove_one(&mut next.opponent, &die);",
            wrong: "next.opponent.retain(|other| other.pips != die.pips);",
            hint: "Play from a hand whose dice are not all different.",
        },
        Bug {
            name: if rules.unlock_both {
                "a play leaves the opponent's dice locked"
            } else {
                "a play unlocks the opponent's dice too"
            },
            right: "if self.rules.unlock_both {",
            wrong: "if !self.rules.unlock_both {",
            hint: "What does a play do to the locks of the player who loses the die?",
        },
        Bug {
            name: "a take-back may equal the limit",
            right: "total(&choice) < limit",
            wrong: "total(&choice) <= limit",
            hint: "Try a take-back whose total is exactly at the limit.",
        },
        Bug {
            name: "equal dice give repeated take-backs",
            right: " && !choices.contains(&choice)",
            wrong: "",
            hint: "List the take-backs from a middle whose dice are not all different.",
        },
        Bug {
            name: "a take removes every equal die from the middle",
            right: "remove_one(&mut next.middle, &pips);",
            wrong: "next.middle.retain(|other| *other != pips);",
            hint: "Check what a take-back leaves behind, when dice in the middle look alike.",
        },
        Bug {
            name: "locked dice can't be played",
            right: "position.opponent.iter().copied()",
            wrong: "position.opponent.iter().filter(|die| !die.locked).copied()",
            hint: "List the moves with locks on both sides of the table.",
        },
        Bug {
            name: "a hand of locked dice has lost",
            right: "position.mover.is_empty() &&",
            wrong: "position.mover.iter().all(|die| die.locked) &&",
            hint: "Try a mover who can do very little, but has not lost.",
        },
        Bug {
            name: "the search passes the turn at a take-back",
            right: "Move::Take(dice) => self.is_won(",
            wrong: "Move::Take(dice) => !self.is_won(",
            hint: "Ask who wins where one player is about to move twice in a row.",
        },
    ];
    if rules.cap.is_none() {
        bugs.push(Bug {
            name: "a take-back never has more than two dice",
            right: "self.rules.cap.is_none_or(|cap| choice.len() <= cap)",
            wrong: "choice.len() <= 2",
            hint: "Try a middle from which many dice can be taken.",
        });
    }
    if !rules.last_die_loses {
        bugs.push(Bug {
            name: "a player with no dice has lost even before their take-back",
            right: "position.played.is_some() && !self.rules.last_die_loses",
            wrong: "false",
            hint: "When exactly does a player who has run out of dice lose?",
        });
    }
    bugs
}

pub(crate) fn model_cases(rules: Rules) -> String {
    format!(
        "# Equal dice, where it is easy to touch too many.
        flip 33/5 3
        play 1/44 4
        take-backs 2/3/116/6
        {}

        # Locks in both hands.
        flip 2.4/.1 2
        play 1.2/3.4 3
        moves 1.2/3.4
        lost .3/4

        # Totals at the limit, and just below it.
        take-backs 3/5/112/2
        take-backs 1/2/456/5
        take-backs 1/2/1116/6
        take-backs 1/2/11126/6

        # The end of the game.
        lost /6/25/5
        won 1/1
        won 4/1/5/5
        won 1/6/1/1
        won 1/23/4/4
        won 56/1/2/2",
        fullest_take(rules, "2/3/446/6")
    )
}
