//! The parts of the brief that are about the game, rule by rule.

use crate::Rules;
use crate::positions::{self, small_then_large};
use ludus_core::Seeded;
use ludus_games::hexapawn::{Move, Position, fact};
use ludus_grader::{CheckSpec, Part};

pub(crate) fn parts(rules: Rules) -> Vec<Part> {
    vec![moves(rules), after(rules), winner(rules), won(rules), mirror(rules)]
}

fn moves(rules: Rules) -> Part {
    let can_capture =
        move |position: &Position| positions::moves(rules, position).iter().any(|mv| mv.captures);
    let rules = vec![
        CheckSpec::new("moves_list_the_steps", 7, "moves: each step is offered")
            .hint(format!("{} White goes up the board, and Black down.", rules.step_rule()))
            .comparing(&[fact::STEPS])
            .examples(["moves W/ppp/.../PPP", "moves B/p../.../..P"])
            .hidden(asking(rules, "moves", move |p| !is_crossed(p) && !can_capture(p))),
        CheckSpec::new("moves_list_the_captures", 7, "moves: each capture is offered")
            .hint(format!("{} Take care at the edges of the board.", rules.capture_rule()))
            .comparing(&[fact::CAPTURES])
            .examples(["moves B/ppp/.P./P.P", "moves W/p.p/.p./PPP", "moves W/.p./.../.P."])
            .hidden(asking(rules, "moves", |position| !is_crossed(position))),
        CheckSpec::new(
            "moves_beside_a_capture",
            4,
            "moves: the list is right when there is a capture",
        )
        .hint(format!("{} List each move once.", rules.choice_rule()))
        .examples(["moves B/ppp/P../.PP", "moves W/pp./..p/PPP"])
        .hidden(asking(rules, "moves", can_capture)),
        CheckSpec::new("moves_end_with_the_game", 3, "moves: there are none once a pawn is across")
            .hint(
                "When a pawn has reached the far row the game is over, so no other pawn may move.",
            )
            .examples(["moves B/P.p/.../...", "moves B/..p/.../P.."])
            .hidden(asking(rules, "moves", is_crossed)),
    ];
    Part { title: "The moves", rules }
}

fn after(rules: Rules) -> Part {
    let hidden = move |keep: fn(&Move) -> bool| {
        move |mut rng| {
            let positions = small_then_large(rules, &mut rng).into_iter();
            positions.flat_map(move |position| making(rules, &position, keep))
        }
    };
    let (step, capture) = (|mv: &Move| !mv.captures, |mv: &Move| mv.captures);
    let examples = |positions: [&str; 2], keep| positions.map(|text| first_move(rules, text, keep));
    let rules = vec![
        CheckSpec::new("after_a_step", 5, "after: the pawn moves")
            .hint(
                "The pawn leaves its square empty and stands on the new one. No other pawn moves.",
            )
            .comparing(&[fact::BOARD])
            .examples(examples(["W/ppp/.../PPP", "B/.p./.../P.."], step))
            .hidden(hidden(step)),
        CheckSpec::new("after_a_capture", 5, "after: a captured pawn is gone")
            .hint(
                "The capturing pawn leaves its square empty, and replaces the pawn that it takes.",
            )
            .comparing(&[fact::BOARD])
            .examples(examples(["B/ppp/.P./P.P", "W/p.p/.p./PPP"], capture))
            .hidden(hidden(capture)),
        CheckSpec::new("after_passes_the_turn", 3, "after: the turn passes")
            .hint("The other side is the mover afterwards, even if the move has ended the game.")
            .comparing(&[fact::MOVER])
            .examples(examples(["W/p../.../..P", "B/p../.../..P"], step))
            .hidden(hidden(|_| true)),
    ];
    Part { title: "Make a move", rules }
}

fn winner(rules: Rules) -> Part {
    let swept = |position: &Position| position.pawns(position.mover).count() == 0;
    let rules = vec![
        CheckSpec::new("winner_crosses_the_board", 5, "winner: reaching the far row wins")
            .hint("White wins when a pawn reaches the last row, on a board of any size. Black wins when a pawn reaches row 0.")
            .examples(["winner B/P.p/.../...", "winner W/.../..P/p.."])
            .hidden(asking(rules, "winner", is_crossed))
            .only_with("winner_when_stuck"),
        CheckSpec::new("winner_captures_every_pawn", 4, "winner: capturing every pawn wins")
            .hint("A side with no pawns left has lost.")
            .examples(["winner B/.../.P./...", "winner W/.../p../..."])
            .hidden(asking(rules, "winner", swept))
            .only_with("winner_when_stuck"),
        CheckSpec::new("winner_when_stuck", 5, "winner: otherwise the game goes on until the mover is stuck")
            .hint(format!("{} Only the mover's moves matter. While they have one, nobody has won.", rules.stuck_rule()))
            .examples(["winner W/ppp/.../PPP", stuck(rules)])
            .hidden(asking(rules, "winner", move |p| !is_crossed(p) && !swept(p)))
            .using(["moves"])
            .dependent(),
    ];
    Part { title: "The winner", rules }
}

fn stuck(rules: Rules) -> &'static str {
    if rules.diagonal_steps { "winner W/.../.p./P.." } else { "winner W/.../p../P.." }
}

fn won(rules: Rules) -> Part {
    let rules = vec![
        CheckSpec::new("won_on_small_boards", 4, "won: boards up to 3 by 3")
            .hint("A finished game is won if the mover is its winner. Any other is won if some move leaves the opponent a position that is not won.")
            .examples(["won W/ppp/.../PPP", "won W/..p/P../...", "won B/P.p/.../..."])
            .hidden(move |_| about("won", positions::small(rules))),
        CheckSpec::new("won_on_larger_boards", 4, "won: boards up to 16 squares")
            .hint("The search uses parts 1 to 3, so fix those first. If it is too slow, stop at the first winning move.")
            .examples(["won W/p..p/..../.P../...P", "won B/p..p/..../.P../...P"])
            .hidden(move |mut rng| about("won", positions::late(rules, &[(3, 4), (4, 3), (3, 5), (4, 4)], &mut rng))),
    ];
    Part {
        title: "Who will win",
        rules: rules
            .into_iter()
            .map(|rule| rule.testing("is_won").seconds(8.0).dependent())
            .collect(),
    }
}

fn mirror(rules: Rules) -> Part {
    let every_move = move |mut rng| {
        small_then_large(rules, &mut rng).into_iter().flat_map(move |position| {
            let moves = positions::moves(rules, &position).into_iter();
            moves.map(move |mv| format!("mirror-move {} {mv}", position.cols()))
        })
    };
    let examples = ["W/ppp/.../PPP", "B/ppp/.P./P.P"].map(|position| {
        format!(
            "mirror-move 3 {}",
            positions::moves(rules, &position.parse().expect("a position"))[0]
        )
    });
    let rules = vec![
        CheckSpec::new("mirror_a_position", 5, "mirror: left and right change places")
            .hint("Each row is reversed. The order of the rows, the colours and the mover don't change.")
            .examples(["mirror B/ppp/P../.PP", "mirror W/p.p/p../.PP"])
            .hidden(asking(rules, "mirror", |_| true)),
        CheckSpec::new("mirror_a_move", 4, "mirror-move: both squares are reflected")
            .hint("The first column changes places with the last, on a board of any width. A capture is still a capture.")
            .examples(examples)
            .hidden(every_move),
    ];
    Part { title: "Mirror images", rules }
}

/// Asks one question of each position, small and then large, that is wanted.
fn asking(
    rules: Rules,
    name: &'static str,
    keep: impl Fn(&Position) -> bool,
) -> impl Fn(Seeded) -> Vec<String> {
    move |mut rng| about(name, small_then_large(rules, &mut rng).into_iter().filter(&keep))
}

pub(crate) fn about(name: &str, positions: impl IntoIterator<Item = Position>) -> Vec<String> {
    positions.into_iter().map(|position| format!("{name} {position}")).collect()
}

/// One question for each legal move that is wanted.
fn making(rules: Rules, position: &Position, keep: fn(&Move) -> bool) -> Vec<String> {
    let moves = positions::moves(rules, position).into_iter().filter(keep);
    moves.map(|mv| format!("after {position} {mv}")).collect()
}

/// The question that makes the first such move that these rules allow.
pub(crate) fn first_move(rules: Rules, position: &str, keep: fn(&Move) -> bool) -> String {
    making(rules, &position.parse().expect("a position"), keep).remove(0)
}

/// Whether the side that has just moved is on the far row.
fn is_crossed(position: &Position) -> bool {
    position.board[position.home_row(position.mover)].contains(&Some(position.mover.other()))
}
