//! The planted bugs, and a model set of cases that catches them all.

use crate::Rules;
use crate::checks::first_move;
use ludus_grader::Bug;

/// Each is a bug in every variant.
pub(crate) const BUGS: &[Bug] = &[
    Bug {
        name: "no pawn goes to the left",
        right: "pawn.col.saturating_sub(1)..=pawn.col + 1",
        wrong: "pawn.col..=pawn.col + 1",
        hint: "Give a pawn a choice of directions.",
    },
    Bug {
        name: "a pawn captures its own side",
        right: "if position[to] == needed {",
        wrong: "if position[to].is_some() == needed.is_some() {",
        hint: "Let one side's pawns stand in each other's way.",
    },
    Bug {
        name: "play goes on after a pawn has crossed",
        right: "if has_crossed(position, position.mover.other()) {",
        wrong: "if position.pawns(position.mover).count() == 0 {",
        hint: "Ask for the moves when there should be none.",
    },
    Bug {
        name: "the rule about whether a player must capture is the wrong way round",
        right: "if self.rules.must_capture &&",
        wrong: "if !self.rules.must_capture &&",
        hint: "Offer the mover two kinds of move at once.",
    },
    Bug {
        name: "a captured pawn stays",
        right: "next[mv.to] = Some(position.mover);",
        wrong: "next[mv.to].get_or_insert(position.mover);",
        hint: "Make each kind of move.",
    },
    Bug {
        name: "the far row is always the third",
        right: "has_crossed(position, opponent)",
        wrong: "position.board[position.home_row(mover).min(2)].contains(&Some(opponent))",
        hint: "Not every board is 3 by 3: try a longer one.",
    },
    Bug {
        name: "the wrong side wins when the mover is stuck",
        right: "{ mover } else { opponent }",
        wrong: "{ opponent } else { mover }",
        hint: "A game can end in three ways. Try each.",
    },
    Bug {
        name: "a mirror turns the board upside down too",
        right: "let mut image = position.clone();",
        wrong: "let mut image = position.clone(); image.board.reverse();",
        hint: "Ask for the mirror image of a position.",
    },
    Bug {
        name: "a move is mirrored as if the board had three columns",
        right: "cols - 1 - square.col",
        wrong: "2_usize.abs_diff(square.col) % cols",
        hint: "Not every board is 3 by 3: reflect something on a wider one.",
    },
    Bug {
        name: "finished games get cups",
        right: "self.winner(&position).is_none() && seen",
        wrong: "seen",
        hint: "Some positions with Black to move need no cup.",
    },
    Bug {
        name: "an empty cup is filled again",
        right: "any(|cup| cup.position == *position)",
        wrong: "any(|cup| cup.position == *position && !cup.candies.is_empty())",
        hint: "Filling must never undo learning, even in a cup that has lost every candy.",
    },
    Bug {
        name: "the last candy is never drawn",
        right: "candies.choose(rng)",
        wrong: "candies[..candies.len() - usize::from(candies.len() > 1)].choose(rng)",
        hint: "One draw can't show whether drawing is fair.",
    },
    Bug {
        name: "a loss costs the first candy that was drawn, not the last",
        right: "drawn.last()",
        wrong: "drawn.first()",
        hint: "Let the machine lose a longer game.",
    },
    Bug {
        name: "the losing move is eaten from every cup that has it",
        right: ".filter(|cup| cup.position == *position)",
        wrong: ".filter(|cup| cup.position.mover == position.mover)",
        hint: "The same move can be legal in several positions.",
    },
    Bug {
        name: "a win costs a candy too",
        right: "if !won && let",
        wrong: "let _ = won; if let",
        hint: "The machine doesn't lose every game.",
    },
];

pub(crate) fn model_cases(rules: Rules) -> String {
    let capture = first_move(rules, "W/..../.pp./.P..", |mv| mv.captures);
    let stuck = if rules.diagonal_steps { "B/...p/..P./...." } else { "B/...p/...P/...." };
    format!(
        "\
# Both directions, friends in the way, a capture beside a step, and a finished game.
moves W/..../ppp./.P..
moves W/...p/..../.P..
moves W/...p/..../PP../P...
moves W/..../.pp./.P.P
moves B/P..p/..../....
{capture}

# The ends of a game, on other boards than 3 by 3.
winner B/p../..P/.../...
winner {stuck}

# Mirror images.
mirror W/pp../..../...P
mirror-move 5 a1-a2

# The Candy Computer.
faced W/..p/P../...
fill B/.pp/.../P.. b3-b2, B/.pp/.../P.. empty
spread a3-a2 b3-b2 c3-c2 d3-d2
learn lost B/ppp/.../PP. +a3-a2 c3-c2, B/.pp/p../PP. b3-b2 +c3-c2
learn won B/ppp/.../PP. +a3-a2 c3-c2
"
    )
}
