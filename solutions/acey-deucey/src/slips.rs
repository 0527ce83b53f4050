//! Further mistakes that feedback can name. Unlike the planted bugs, they count for no marks.

use ludus_grader::Slip;

pub(crate) const SLIPS: &[Slip] = &[
    Slip::new(
        "a stack counts as one piece",
        "u32::from(position.count(seat, place));",
        "u32::from(position.count(seat, place) > 0);",
        "Every piece in a place has the same way to go.",
    ),
    Slip::new(
        "the pips are always the mover's",
        "let pieces = |place|",
        "let _ = seat; let seat = position.mover(); let pieces = |place|",
        "Use the seat that you are given.",
    ),
    Slip::new(
        "a piece that has not entered has no pips",
        "Place::all().map(|place| pieces(place)",
        "Point::all().map(Place::Point).map(|place| pieces(place)",
        "Not every place is a point.",
    ),
    Slip::new(
        "every roll counts as one shot",
        ".map(Roll::ways).sum()",
        ".map(|_| 1).sum()",
        "There are 21 different rolls, but two dice can fall in 36 ways.",
    ),
    Slip::new(
        "the double of an acey-deucey counts as a shot",
        "None => false,",
        "None => can_hit(&position.after(mv), blot),",
        "For `shots`, a 1 and 2 is only those two dice.",
    ),
    Slip::new(
        "an ending is listed again each time that it is reached",
        ".filter(|next| seen.insert(*next))",
        ".filter(|next| seen.insert(*next) || next.moves().is_empty())",
        "Different orders of moves can lead to one position.",
    ),
    Slip::new(
        "positions in the middle of a turn are listed too",
        "if moves.is_empty() {",
        "if so_far != *position {",
        "A turn has ended only when there are no moves.",
    ),
    Slip::new(
        "a turn ends only when the mover changes",
        "if moves.is_empty() {",
        "if so_far.mover() != position.mover() {",
        "After an acey-deucey, the same seat is to roll again.",
    ),
    Slip::new(
        "every roll is equally likely",
        "roll.ways() as i32 * best(roll)",
        "best(roll)",
        "There are 21 different rolls, but two dice can fall in 36 ways.",
    ),
    Slip::new(
        "the sum is divided by 36",
        "* best(roll)).sum()",
        "* best(roll)).sum::<i32>() / 36",
        "The answer is in 36ths, so that it is a whole number.",
    ),
    Slip::new(
        "an ending is scored for the seat that moves next",
        "score(end, me)",
        "{ let _ = me; score(end, end.mover()) }",
        "When a turn ends, the mover has usually changed.",
    ),
    Slip::new(
        "the evaluator always answers for the mover",
        "let lead = f64::from(",
        "let _ = seat; let seat = board.state().mover(); let lead = f64::from(",
        "Use the seat that you are given.",
    ),
    Slip::new(
        "the evaluator's values are too large",
        "lead / (lead.abs() + 2000.0)",
        "lead",
        "Turn the lead into a number from -1 to 1.",
    ),
];
