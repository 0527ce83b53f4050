use super::grid::{Grid, LINES, letter};
use super::scene::scene;
use ludus_core::search::{self, Oracle, Solver};
use ludus_core::text::{
    About, Count, Game, GameError, Opening, ParsePositionError, Progress, Scene,
};
use ludus_core::{BySeat, Seat, Seeded};

/// Tic-tac-toe for front ends. A position is the rows from the top: `X../.O./...`.
#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

impl Game for TicTacToe {
    type State = Grid;

    fn about(&self) -> About {
        let rules = "Take turns to mark a square, such as b2. Three in a line wins.";
        About::new("Tic-tac-toe", BySeat::new("X", "O"), rules).written_as(
            "A position is the three rows from the top, with a dot for an empty square: `X../.O./...`.",
        )
    }

    fn opening(&self, _: &mut Seeded) -> Opening<Grid> {
        Grid::default().into()
    }

    fn read(&self, position: &str) -> Result<Grid, ParsePositionError> {
        read(position).map_err(ParsePositionError)
    }

    fn write(&self, grid: &Grid) -> String {
        let row = |row: &[Option<Seat>]| row.iter().copied().map(letter).collect::<String>();
        grid.0.chunks(3).map(row).collect::<Vec<_>>().join("/")
    }

    fn scene(&self, grid: &Grid, _: Seat) -> Option<Scene> {
        Some(scene(grid))
    }

    fn meant(&self, _: &Grid, clicks: &[String]) -> Option<String> {
        clicks.last().cloned()
    }

    fn oracle(&self) -> Box<dyn Oracle<Grid>> {
        Box::new(Solver::new())
    }

    fn census(&self, _: Progress) -> Result<Vec<Count>, GameError> {
        let size = search::tree_size(&Grid::default(), Grid::clone)?;
        Ok(vec![
            Count::new("positions", size.positions, "positions that can be reached"),
            Count::new("games", size.games, "different games"),
            Count::new("nodes", size.nodes, "nodes in the game tree"),
        ])
    }

    /// Whoever has more lines still open is ahead.
    fn evaluate(&self, grid: &Grid, seat: Seat) -> f64 {
        let open_to = |seat: Seat| {
            let open = |line: &&[usize; 3]| line.iter().all(|&at| grid.0[at] != Some(seat.other()));
            LINES.iter().filter(open).count() as f64
        };
        (open_to(seat) - open_to(seat.other())) / LINES.len() as f64
    }
}

fn read(position: &str) -> Result<Grid, String> {
    let position: String = position.split_whitespace().collect();
    let rows: Vec<&str> = position.split('/').collect();
    if rows.len() != 3 || rows.iter().any(|row| row.chars().count() != 3) {
        return Err("it takes three rows of three squares, such as `X../.O./...`".into());
    }
    let mut grid = Grid::default();
    for (square, mark) in grid.0.iter_mut().zip(rows.concat().chars()) {
        *square = match mark.to_ascii_uppercase() {
            'X' => Some(Seat::First),
            'O' => Some(Seat::Second),
            '.' => None,
            _ => return Err(format!("`{mark}` is not X, O or a dot")),
        };
    }
    let marks = BySeat::from_fn(|seat| grid.0.iter().filter(|mark| **mark == Some(seat)).count());
    if !(marks.second..=marks.second + 1).contains(&marks.first) {
        return Err("X starts, so there are as many Xs as Os, or one more".into());
    }
    if grid.has_a_line(grid.mover()) {
        return Err("a move was made after a line was complete".into());
    }
    Ok(grid)
}
