use super::grid::letter;
use super::{Grid, Square};
use ludus_core::State;
use ludus_core::text::{Scene, Shape};

pub(super) fn scene(grid: &Grid) -> Scene {
    let mut scene = Scene::new(3.6, 3.3);
    for (at, (column, row)) in [0.0, 1.0, 2.0].into_iter().zip("abc".chars().zip("321".chars())) {
        scene.put(column, Shape::Label, [0.3 + at, 3.0, 1.0, 0.3]);
        scene.put(row, Shape::Label, [0.0, 0.35 + at, 0.3, 0.3]);
    }
    for (index, owner) in grid.0.into_iter().enumerate() {
        let area = [0.3 + (index % 3) as f32, (index / 3) as f32, 1.0, 1.0];
        scene.put(Square(index), Shape::Square, area).counters =
            owner.map(|seat| (seat, letter(owner), 1));
    }
    for square in grid.moves() {
        scene.offer(square, [square]);
    }
    scene.prompt = "Click an empty square.".to_string();
    scene
}
