//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "`nim_move` gives the counters taken, and not the heap that is left",
        "Left is Heap - Taken.",
        "Left = Taken.",
        "Read again what the second argument stands for.",
    ),
    Slip::new(
        "the search in Nim forgets that the turn passes",
        "\\+ nim_won(Left).",
        "( Left =:= 1 ; nim_won(Left) ).",
        "After your move, `nim_won` answers for your opponent.",
    ),
    Slip::new(
        "the flipped face is a term, and not a number",
        "Opposite is 7 - Pips,",
        "Opposite = 7 - Pips,",
        "`=` doesn't do arithmetic.",
    ),
    Slip::new(
        "a flip doesn't pass the turn",
        "position(Theirs, Flipped, Middle, none)) :-",
        "position(Flipped, Theirs, Middle, none)) :-",
        "The next position is seen by the other player.",
    ),
    Slip::new(
        "a played die doesn't reach the middle",
        "Freed, [Pips|Middle], Played",
        "Freed, Middle, Played",
        "A played die is in two places: `Played` and `Middle`.",
    ),
    Slip::new(
        "each die of a take-back is below the limit, but their total is not",
        "Room is Limit - Pips,",
        "Room = Limit,",
        "The limit is on the sum.",
    ),
    Slip::new(
        "a player with no dice has lost even before their take-back",
        "( Played == none -> true ; in_force(last_die(loses)) )",
        "nonvar(Played)",
        "Look at `Played` too.",
    ),
    Slip::new(
        "a mover who has lost still has moves",
        "    \\+ lost(Position),\n",
        "",
        "Before you offer a move, ask whether the game is over.",
    ),
    Slip::new(
        "a hand never has two equal dice",
        "rising(Rest, Pips).",
        "Above is Pips + 1, rising(Rest, Above).",
        "Two dice can show the same number.",
    ),
];
