use super::table::SEATS;
use super::{Die, Move, Table};
use ludus_core::text::{Scene, Shape};
use ludus_core::{Seat, State};

/// The room that a die takes along its row, and the height of a row.
const PITCH: f32 = 1.2;
const ROW: f32 = 1.85;
const NARROWEST: usize = 6;

/// Three rows of dice: the opponent's, the middle and, nearest, the viewer's.
pub(super) fn scene(table: &Table, viewer: Seat) -> Scene {
    let hand = |seat| (SEATS[seat], table.hand(seat).to_vec());
    let mut rows = [hand(viewer.other()), ("Middle", table.middle()), hand(viewer)];
    let longest = rows.iter().map(|(_, dice)| dice.len()).fold(NARROWEST, usize::max);
    let width = PITCH * longest as f32 + 0.2;

    let mut scene = Scene::new(width, 3.0 * ROW);
    for ((owner, dice), row) in rows.iter_mut().zip([0.0, ROW, 2.0 * ROW]) {
        scene.put(&owner, Shape::Mat, [0.0, row, width, ROW - 0.1]);
        dice.sort_unstable();
        let left = (width - PITCH * dice.len() as f32 + 0.2) / 2.0;
        for (place, &die) in dice.iter().enumerate() {
            let shape = if die.locked { Shape::LockedDie } else { Shape::Die }(die.pips);
            scene.put(name(owner, die), shape, [left + PITCH * place as f32, row + 0.55, 1.0, 1.0]);
        }
    }

    let (mover, opponent) = (SEATS[table.mover()], SEATS[table.mover().other()]);
    for mv in table.moves() {
        let clicks = match &mv {
            Move::Flip(pips) => vec![name(mover, Die::free(*pips))],
            Move::Play(die) => vec![name(opponent, *die)],
            Move::Take(dice) => dice.iter().map(|&pips| name("Middle", Die::free(pips))).collect(),
        };
        scene.offer(mv, clicks);
    }
    scene.in_any_order = table.position().played.is_some();
    scene.prompt = match table.position().played {
        Some(pips) => {
            format!("Your {pips} was played. Click dice in the middle to take them back.")
        }
        None => "Click your die to flip it, or your opponent's to play it.".to_string(),
    };
    scene
}

pub(super) fn meant(table: &Table, clicks: &[String]) -> Option<String> {
    let among = |owner, dice: &[Die], click: &String| {
        dice.iter().copied().find(|die| name(owner, *die) == *click)
    };
    let held = |seat| among(SEATS[seat], table.hand(seat), clicks.last()?);
    let mv = match (held(table.mover()), held(table.mover().other())) {
        (Some(die), _) => Move::Flip(die.pips),
        (_, Some(die)) => Move::Play(die),
        _ => {
            let pips =
                clicks.iter().map(|click| Some(among("Middle", &table.middle(), click)?.pips));
            Move::Take(pips.collect::<Option<_>>()?)
        }
    };
    Some(mv.to_string())
}

fn name(owner: &str, die: Die) -> String {
    format!("{owner}: {}{}", if die.locked { "locked " } else { "" }, die.pips)
}
