use super::heap::{Heap, MOST_DRAWN, Take};
use ludus_core::State;
use ludus_core::text::{Scene, Shape};

const FLAGS_IN_A_ROW: u32 = 7;

/// A field of flags, with room for all that there were at the `start`. A heap that is too large to
/// draw is shown as its count.
pub(super) fn scene(heap: &Heap, start: u32) -> Scene {
    let room = if heap.count <= MOST_DRAWN { start.clamp(heap.count, MOST_DRAWN) } else { 0 };
    let across = FLAGS_IN_A_ROW.max((2 * room).isqrt());
    let mut scene = Scene::new(across as f32, 1.0 + room.div_ceil(across) as f32);
    scene.put(format!("Flags left: {}", heap.count), Shape::Label, [0.0, 0.0, across as f32, 0.9]);
    if heap.count > MOST_DRAWN {
        return scene;
    }
    for index in 0..heap.count {
        let area = [(index % across) as f32, 1.0 + (index / across) as f32, 1.0, 1.0];
        scene.put(name(index), Shape::Flag, area);
    }
    for take in heap.moves() {
        scene.offer(take, [name(heap.after(&take).count)]);
    }
    scene.prompt = "Click a flag to take it, with all that come after it.".to_string();
    scene
}

pub(super) fn meant(heap: &Heap, clicks: &[String]) -> Option<String> {
    let index = (0..heap.count.min(MOST_DRAWN)).find(|index| clicks.contains(&name(*index)))?;
    Some(Take(heap.count - index).to_string())
}

fn name(index: u32) -> String {
    format!("flag {}", index + 1)
}
