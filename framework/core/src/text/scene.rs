//! A position as a picture that can be clicked.

use crate::Seat;

/// Figures laid out on a table, and the clicks that make each move. It says what is where, and
/// leaves colours and pixels to a front end.
///
/// ```
/// use ludus_core::text::{Scene, Shape};
///
/// // Two flags, side by side. A click on one takes it, and any to its right.
/// let mut scene = Scene::new(2.0, 1.0);
/// scene.put("left flag", Shape::Flag, [0.0, 0.0, 1.0, 1.0]);
/// scene.put("right flag", Shape::Flag, [1.0, 0.0, 1.0, 1.0]);
/// scene.offer("take 2", ["left flag"]);
/// scene.offer("take 1", ["right flag"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The width and height, in units of about one counter.
    pub size: [f32; 2],
    /// What is to be seen. Later figures lie on top.
    pub figures: Vec<Figure>,
    /// Moves, each with the names of the figures to click. Any other legal move gets a button.
    pub gestures: Vec<(String, Vec<String>)>,
    /// Whether the clicks pick a set, which is then confirmed, instead of tracing a path.
    pub in_any_order: bool,
    /// A line that tells the mover what to click.
    pub prompt: String,
}

/// One thing in a [`Scene`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// What a screen reader calls it. Figures with one name are interchangeable, like equal dice.
    pub name: String,
    /// What it looks like.
    pub shape: Shape,
    /// Its left, top, width and height.
    pub area: [f32; 4],
    /// The counters on it: whose they are, the sign that they bear, and how many there are.
    pub counters: Option<(Seat, char, u8)>,
}

/// What a [`Figure`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Only its name, written out.
    Label,
    /// A place to put things on, with its name in a corner.
    Mat,
    /// A pale square of a board.
    Square,
    /// A dark square.
    ShadedSquare,
    /// A spike that stands on the bottom edge of its area.
    PointUp,
    /// A spike that hangs from the top edge.
    PointDown,
    /// A die that shows this many pips.
    Die(u8),
    /// The same, under lock and key.
    LockedDie(u8),
    /// A flag on a pole.
    Flag,
}

impl Scene {
    /// An empty table of this size.
    pub fn new(width: f32, height: f32) -> Scene {
        Scene {
            size: [width, height],
            figures: Vec::new(),
            gestures: Vec::new(),
            in_any_order: false,
            prompt: String::new(),
        }
    }

    /// Lays a figure down, and lends it back so that counters can be put on it.
    pub fn put(&mut self, name: impl ToString, shape: Shape, area: [f32; 4]) -> &mut Figure {
        let place = self.figures.len();
        self.figures.push(Figure { name: name.to_string(), shape, area, counters: None });
        &mut self.figures[place]
    }

    /// Lets a move be made by clicking on the figures with these names.
    pub fn offer(&mut self, mv: impl ToString, clicks: impl IntoIterator<Item: ToString>) {
        let clicks = clicks.into_iter().map(|name| name.to_string()).collect();
        self.gestures.push((mv.to_string(), clicks));
    }
}
