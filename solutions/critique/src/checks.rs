//! One check for each rule of the brief.

use crate::scripts::{crowded, hurried, nim, talks, unhurried, wandering};
use ludus_games::critique::{MOST_IN_A_HEAP, fact};
use ludus_grader::{CheckSpec, Part};

const SEATS: &str = "A flip or a play passes the turn, but after a take-back the same seat moves \
                     again. When the rules say that the mover has lost, the other seat has won.";
const CLOCK: &str = "A flip or a play uses one turn, and a take-back uses none. With no turns left there \
                     are no moves, and the game is drawn unless the mover has lost.";
const PIECES: &str = "A position is seen by its mover, who may be either seat. Dice in the middle \
                      belong to nobody.";

pub fn parts() -> Vec<Part> {
    vec![
        Part { title: "Nim", rules: nim_rules() },
        Part { title: "Flip as a Board", rules: wide_rules() },
        Part { title: "Flip as a State", rules: narrow_rules() },
        Part { title: "A front end", rules: talk_rules() },
    ]
}

fn nim_rules() -> Vec<CheckSpec> {
    vec![
        CheckSpec::new("nim_moves", 5, "nim: from one counter up to half")
            .hint("Half is rounded down, and may itself be taken. A heap of 1 has no moves.")
            .examples(["nim 7 + moves", "nim 1 + moves"])
            .hidden(|_| (1..=MOST_IN_A_HEAP).map(|heap| format!("nim {heap} + moves")))
            .testing("Nim::moves"),
        CheckSpec::new("nim_heap", 4, "nim: a move shrinks the heap")
            .hint("A state displays as the number of counters that are left, and nothing else.")
            .examples(["nim 7 + 3 + position", "nim 9 + 1 + position"])
            .hidden(|_| nim("position"))
            .testing("Nim::after")
            .using(["Nim::moves"]),
        CheckSpec::new("nim_turn", 5, "nim: seats alternate, and a heap of 1 loses")
            .hint("The first seat starts. Whoever is to move from a heap of 1 has lost.")
            .examples(["nim 3 + 1 + turn", "nim 3 + 1 + 1 + turn"])
            .hidden(|_| nim("turn"))
            .testing("Nim::turn")
            .using(["Nim::moves", "Nim::after"]),
    ]
}

fn wide_rules() -> Vec<CheckSpec> {
    vec![
        CheckSpec::new("wide_push", 5, "wide: moves and positions come from the rules")
            .hint("Ask the rules that you were given, which in marking are not Flip's.")
            .examples(["wide 3/25 6 + flip 3 + position", "wide 3/25 6 + play 5 + moves"])
            .hidden(|_| unhurried("wide", "position + moves"))
            .testing("Wide::push"),
        CheckSpec::new("wide_turn", 5, "wide: whose turn it is, and who has won")
            .hint(SEATS)
            .examples(["wide 3/25 6 + flip 3 + turn", "wide 3/5 6 + play 5 + take none + turn"])
            .hidden(|_| unhurried("wide", "turn"))
            .testing("Wide::turn")
            .using(["Wide::push"]),
        CheckSpec::new("wide_clock", 5, "wide: the clock")
            .hint(CLOCK)
            .examples(["wide 3/25 1 + flip 3 + turn", "wide 3/25 2 + flip 3 + turn"])
            .hidden(|_| hurried("wide", "turn + moves"))
            .testing("Wide::turn")
            .using(["Wide::push"]),
        CheckSpec::new("wide_refusal", 4, "wide: a refused move changes nothing")
            .hint("Refuse any move that is not among `moves`, before you change anything.")
            .examples(["wide 3/25 6 + play 2 + position", "wide 3/25 6 + flip 6 + played"])
            .hidden(|_| unhurried("wide", "play 1 + flip 5 + position + played"))
            .testing("Wide::push"),
        CheckSpec::new("wide_pop", 6, "wide: pop takes back one move")
            .hint("Pop gives the last move, if there is one, and restores the dice and the seat.")
            .examples(["wide 3/25 6 + flip 3 + pop + position", "wide 3/25 6 + pop"])
            .hidden(|_| unhurried("wide", "pop + position + turn + played"))
            .testing("Wide::pop")
            .using(["Wide::push", "Wide::turn"]),
        CheckSpec::new("wide_order", 2, "wide: a take-back's dice are in rising order")
            .hint("The rules may list dice in any order. Sort them, or no typed move will match.")
            .examples([
                "wide 3/5/4 6 + play 5 + take 4 5 + played",
                "wide 3/2/5 6 + play 2 + take 2 5 + played",
            ])
            .hidden(|_| crowded("wide", "played"))
            .testing("Wide::moves")
            .using(["Wide::push"]),
        CheckSpec::new("wide_pieces", 4, "wide: each die has its owner")
            .hint(PIECES)
            .examples(["wide 3/25 6 + pieces", "wide 3/25/4 6 + pieces"])
            .hidden(|_| unhurried("wide", "pieces"))
            .testing("Wide::pieces")
            .using(["Wide::push", "Wide::turn"]),
        CheckSpec::new("wide_minimax", 5, "wide: minimax can search it")
            .hint("Minimax pushes and pops many moves. Pop must restore everything, the clock too.")
            .examples(["wide 3/2 4 + minimax", "wide 46/25 1 + minimax"])
            .hidden(|rng| wandering("wide", rng))
            .seconds(3.0)
            .testing("Wide::pop")
            .using(["Wide::push", "Wide::turn", "Wide::moves"]),
    ]
}

fn narrow_rules() -> Vec<CheckSpec> {
    vec![
        CheckSpec::new("narrow_after", 3, "narrow: moves, positions and pieces")
            .hint(format!(
                "Ask the rules that you were given, and sort a take-back's dice. {PIECES}"
            ))
            .examples(["narrow 3/25 6 + flip 3 + position", "narrow 3/25 6 + moves"])
            .hidden(|_| crowded("narrow", "position + moves + pieces"))
            .testing("Narrow::after"),
        CheckSpec::new("narrow_turn", 3, "narrow: whose turn it is, and who has won")
            .hint(SEATS)
            .examples(["narrow 3/25 6 + play 5 + turn", "narrow 1/25 6 + turn"])
            .hidden(|_| unhurried("narrow", "turn"))
            .testing("Narrow::turn")
            .using(["Narrow::after"]),
        CheckSpec::new("narrow_clock", 6, "narrow: the clock")
            .hint(CLOCK)
            .examples(["narrow 3/25 1 + flip 3 + turn", "narrow 3/25 2 + flip 3 + turn"])
            .hidden(|_| hurried("narrow", "turn + moves"))
            .testing("Narrow::turn")
            .using(["Narrow::after"]),
    ]
}

fn talk_rules() -> Vec<CheckSpec> {
    vec![
        CheckSpec::new("talk_moves", 6, "talk: every move is reported")
            .hint("Write `you MOVE` or `they MOVE`. Ask the board whose turn it is: a seat may have two moves in a row.")
            .comparing(&[fact::MOVES])
            .examples(["talk 2 + 1", "talk 3 + 2 + 1"])
            .hidden(|rng| talks(&["1", "2"], rng)),
        CheckSpec::new("talk_prompts", 4, "talk: a prompt comes before each line is read")
            .hint("Write `choose` and the moves, with commas, on the person's turns only.")
            .comparing(&[fact::PROMPTS])
            .examples(["talk 1 + 1", "talk 3 + 2 + 1"])
            .hidden(|rng| talks(&["1", "2"], rng)),
        CheckSpec::new("talk_result", 6, "talk: the result is announced")
            .hint("Resigning is a loss. Quitting has no result, and the end of the input is quitting.")
            .comparing(&[fact::RESULT])
            .examples(["talk 1 + 1", "talk 2 + 1", "talk 4 + quit"])
            .hidden(|rng| talks(&["1", "2", "resign", "quit"], rng)),
        CheckSpec::new("talk_refusals", 5, "talk: a bad line is refused, and the game goes on")
            .hint("A line that is no move is `sorry unreadable`; a refused move is `sorry illegal`.")
            .comparing(&[fact::REFUSALS])
            .examples(["talk 1 + hello + 1", "talk 1 + 3 + 1"])
            .hidden(|rng| talks(&["1", "3", "hello"], rng)),
        CheckSpec::new("talk_undo", 4, "talk: undo")
            .hint("Send `Action::Undo`, and report how many moves the driver took back, even 0.")
            .comparing(&[fact::UNDOING])
            .examples(["talk 5 + 1 + undo + quit", "talk 5 + undo + quit"])
            .hidden(|rng| talks(&["1", "2", "undo"], rng)),
        CheckSpec::new("talk_whole", 3, "talk: look, and whole conversations")
            .hint("`look` writes the board's drawing. Lines come in order, and there are no others.")
            .examples(["talk 1 + look + 1", "talk 4 + 2 + look + resign"])
            .hidden(|rng| talks(&["1", "2", "look", "undo", "0", "x"], rng)),
    ]
}
