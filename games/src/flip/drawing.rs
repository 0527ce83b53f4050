//! Dice as text: small ones for feedback, and large ones for playing with.

use super::{Die, Position};

const DICE_IN_A_ROW: usize = 6;
const LABEL_WIDTH: usize = 12;

/// A position on one line, with locked dice in round brackets:
/// `mover [1] (6)    opponent [5]    middle [2] [4]    played 4`.
pub(super) fn small(position: &Position) -> String {
    let middle: Vec<Die> = position.middle.iter().copied().map(Die::free).collect();
    let piles = [("mover", &position.mover), ("opponent", &position.opponent), ("middle", &middle)];
    let mut fields = Vec::from(piles.map(|(name, dice)| format!("{name} {}", small_dice(dice))));
    fields.extend(position.played.map(|pips| format!("played {pips}")));
    fields.join("    ")
}

fn small_dice(dice: &[Die]) -> String {
    let draw =
        |Die { pips, locked }| if locked { format!("({pips})") } else { format!("[{pips}]") };
    let drawn: Vec<String> = in_order(dice).into_iter().map(draw).collect();
    if drawn.is_empty() { "none".to_string() } else { drawn.join(" ") }
}

/// One pile of dice with their pips, beside a label and a note.
pub(super) fn large(label: &str, note: &str, dice: &[Die]) -> Vec<String> {
    let mut lines = Vec::new();
    for row in in_order(dice).chunks(DICE_IN_A_ROW) {
        let faces: Vec<_> = row.iter().copied().map(face).collect();
        let across =
            |line: usize| faces.iter().map(|face| &*face[line]).collect::<Vec<_>>().join(" ");
        lines.extend((0..5).map(across));
    }
    if lines.is_empty() {
        lines = ["", "(no dice)", ""].map(String::from).into();
    }
    let margin = ["", label, note].into_iter().chain(std::iter::repeat(""));
    let beside = |(left, line)| format!("{left:LABEL_WIDTH$}{line}").trim_end().to_string();
    margin.zip(lines).map(beside).collect()
}

/// A die's five lines. A locked die has a double edge, and the foot says how to type it.
fn face(die: Die) -> [String; 5] {
    let pip = |faces: &[u8]| if faces.contains(&die.pips) { '●' } else { ' ' };
    let (centre, diagonal) = (pip(&[1, 3, 5]), pip(&[2, 3, 4, 5, 6]));
    let (corners, sides) = (pip(&[4, 5, 6]), pip(&[6]));
    let (top, edge, foot) = if die.locked {
        ("╔═══════╗", '║', format!("╚═ {die} ══╝"))
    } else {
        ("┌───────┐", '│', format!("└── {die} ──┘"))
    };
    [
        top.to_string(),
        format!("{edge} {corners}   {diagonal} {edge}"),
        format!("{edge} {sides} {centre} {sides} {edge}"),
        format!("{edge} {diagonal}   {corners} {edge}"),
        foot,
    ]
}

/// Unlocked dice and then locked ones, as in the notation.
fn in_order(dice: &[Die]) -> Vec<Die> {
    let mut dice = dice.to_vec();
    dice.sort_unstable_by_key(|die| (die.locked, die.pips));
    dice
}
