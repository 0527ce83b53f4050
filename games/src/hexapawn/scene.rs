use super::square::letter;
use super::{Move, Side, Square, Table};
use ludus_core::text::{Scene, Shape};
use ludus_core::{Seat, State};

/// The room for the letters of the columns and the numbers of the rows.
const MARGIN: f32 = 0.35;

/// The board, turned so that the viewer's pawns go up it.
pub(super) fn scene(table: &Table, viewer: Seat) -> Scene {
    let position = table.position();
    let (rows, cols) = (position.rows(), position.cols());
    let is_white = viewer == Side::White.seat();
    let left = |col: usize| MARGIN + if is_white { col } else { cols - 1 - col } as f32;
    let top = |row: usize| if is_white { rows - 1 - row } else { row } as f32;

    let mut scene = Scene::new(cols as f32 + 2.0 * MARGIN, rows as f32 + MARGIN);
    for col in 0..cols {
        scene.put(letter(col), Shape::Label, [left(col), rows as f32, 1.0, MARGIN]);
    }
    for row in 0..rows {
        scene.put(row + 1, Shape::Label, [0.0, top(row) + (1.0 - MARGIN) / 2.0, MARGIN, MARGIN]);
        for square in (0..cols).map(|col| Square { col, row }) {
            let shape =
                if (row + square.col) % 2 == 0 { Shape::ShadedSquare } else { Shape::Square };
            let pawn = |side: Side| (side.seat(), if side.seat() == viewer { '▲' } else { '▼' }, 1);
            scene.put(square, shape, [left(square.col), top(row), 1.0, 1.0]).counters =
                position[square].map(pawn);
        }
    }
    for mv in table.moves() {
        scene.offer(mv, [mv.from, mv.to]);
    }
    scene.prompt = "Click a pawn, then where it goes.".to_string();
    scene
}

/// With only one click, it is the step straight ahead.
pub(super) fn meant(table: &Table, clicks: &[String]) -> Option<String> {
    let position = table.position();
    let squares = (0..position.rows())
        .flat_map(|row| (0..position.cols()).map(move |col| Square { col, row }));
    let named = |name: &String| squares.clone().find(|square| square.to_string() == *name);
    let from = named(clicks.first()?)?;
    let row = if position.mover == Side::White { from.row + 1 } else { from.row.saturating_sub(1) };
    let ahead = Square { row: row.min(position.rows() - 1), ..from };
    let to = clicks.get(1).map_or(Some(ahead), named)?;
    let captures = position.pawns(position.mover.other()).any(|pawn| pawn == to);
    (from != to).then(|| Move { from, to, captures }.to_string())
}
