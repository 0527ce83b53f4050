//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "a column goes below 0 at the left edge",
        "pawn.col.saturating_sub(1)",
        "pawn.col - 1",
        "A `usize` can't be negative, so subtracting from 0 panics. Look at a pawn in column a.",
    ),
    Slip::new(
        "a pawn looks past the right edge",
        ".filter(|&square| position.contains(square))",
        ".filter(|&square| square.row < position.rows())",
        "Look at a pawn in the last column.",
    ),
    Slip::new(
        "no pawn goes to the right",
        "saturating_sub(1)..=pawn.col + 1",
        "saturating_sub(1)..pawn.col + 1",
        "A range with `..` leaves out its end.",
    ),
    Slip::new(
        "the board always has 3 columns",
        ".filter(|&square| position.contains(square))",
        ".filter(move |&square| position.contains(square) && square.col < 3 && pawn.col < 3)",
        "Ask the position for its size.",
    ),
    Slip::new(
        "a pawn can't go beyond column c",
        ".filter(|&square| position.contains(square))",
        ".filter(move |&square| position.contains(square) && (square.col < 3 || square.col <= pawn.col))",
        "Look for a 2 or a 3 that should be the size of the board.",
    ),
    Slip::new(
        "a pawn may step onto another pawn",
        "if position[to] == needed {",
        "if position[to] == needed || !captures {",
        "A step needs an empty square.",
    ),
    Slip::new(
        "a capture is not marked as one",
        "Move { from, to, captures });",
        "Move { from, to, captures: false });",
        "A `Move` has three fields.",
    ),
    Slip::new(
        "White's far row is fixed at row 3",
        "pawn.row == position.home_row(side.other())",
        "pawn.row == position.home_row(side.other()).min(2)",
        "A board can have more than 3 rows. Ask the position for its size, in every method.",
    ),
    Slip::new(
        "a pawn that moves stays on its old square too",
        "next[mv.from] = None;",
        "",
        "A move changes two squares.",
    ),
    Slip::new(
        "a move doesn't pass the turn",
        "next.mover = position.mover.other();",
        "",
        "A position has more in it than the board.",
    ),
    Slip::new(
        "a game goes on when the mover is stuck",
        "} else if self.moves(position).is_empty() {",
        "} else if false {",
        "A game can end in three ways.",
    ),
    Slip::new(
        "the search forgets that the turn passes",
        "|&mv| !self.is_won(",
        "|&mv| self.is_won(",
        "After your move, `is_won` answers for your opponent.",
    ),
    Slip::new(
        "every move must win",
        "iter().any(|&mv|",
        "iter().all(|&mv|",
        "The mover chooses the move, so one good move is enough.",
    ),
    Slip::new(
        "a mirror turns the board upside down, and not left to right",
        "for row in &mut image.board {\n            row.reverse();\n        }",
        "image.board.reverse();",
        "`board` is a list of rows. Reversing it changes the order of the rows.",
    ),
    Slip::new(
        "a mirrored move is one column too far to the right",
        "cols - 1 - square.col",
        "cols - square.col",
        "Columns count from 0. What is the number of the last one?",
    ),
    Slip::new(
        "a move is mirrored on 3 columns, and panics on more",
        "cols - 1 - square.col",
        "2 - square.col",
        "Use the number of columns that you are given.",
    ),
    Slip::new(
        "White's positions get cups too",
        ".filter(|position| position.mover == Side::Black)",
        "",
        "The machine plays only one side.",
    ),
    Slip::new(
        "a position that has a cup gets a second one",
        "if !cups.iter().any(|cup| cup.position == *position) {",
        "{",
        "Look for the position among the cups first.",
    ),
    Slip::new(
        "the first candy is always drawn",
        "candies.choose(rng)",
        "candies.first()",
        "Use the generator that you are given.",
    ),
    Slip::new(
        "drawing from an empty cup panics",
        "candies.choose(rng).copied()",
        "Some(*candies.choose(rng).unwrap())",
        "There is no random number from 0 up to 0. Deal with an empty cup first.",
    ),
    Slip::new(
        "a loss costs every candy that was drawn",
        "if !won && let Some((position, blunder)) = drawn.last() {",
        "for (position, blunder) in drawn.iter().filter(|_| !won) {",
        "Only one of the moves is blamed.",
    ),
    Slip::new(
        "a loss with no candy drawn panics",
        "drawn.last() {",
        "Some(drawn.last().unwrap()) {",
        "`drawn` can be empty.",
    ),
    Slip::new(
        "a pawn that can capture on both sides is offered only one capture",
        "moves.push(Move { from, to, captures });",
        "if !captures || !moves.iter().any(|mv: &Move| mv.from == from && mv.captures) { moves.push(Move { from, to, captures }); }",
        "An `else` skips the second test when the first succeeds.",
    ),
    Slip::new(
        "a position is listed again each time that it is reached",
        "seen.into_iter().filter(",
        "let (mut all, mut next) = (Vec::new(), vec![start.clone()]); while let Some(it) = next.pop() { if seen.contains(&it) { next.extend(self.moves(&it).iter().map(|&mv| self.after(&it, mv))); all.push(it) } } all.into_iter().filter(",
        "Different orders of moves can lead to one position.",
    ),
    Slip::new(
        "the last candy is never drawn, and a cup of one panics",
        "candies.choose(rng).copied()",
        "(!candies.is_empty()).then(|| *candies[..candies.len() - 1].choose(rng).unwrap())",
        "A range with `..` leaves out its end already.",
    ),
];
