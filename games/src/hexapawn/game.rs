use super::position::{MOST_SQUARES, ROWS_ALLOWED};
use super::scene::{meant, scene};
use super::{Hexapawn, Position, Side, Square, Table};
use ludus_core::search::{Oracle, Solver, tree_size};
use ludus_core::text::{
    About, Count, Factory, Game, GameError, Opening, ParsePositionError, Progress, RuleKey, Scene,
    SettingError, Settings,
};
use ludus_core::{BySeat, Seat, Seeded};
use std::sync::Arc;

/// How long the board is. A [`Hexapawn`] reads that from each position.
pub const ROWS: RuleKey =
    RuleKey { name: "rows", default: "3", about: "how many rows the board has: 3 to 8" };

/// How wide the board is.
pub const COLS: RuleKey =
    RuleKey { name: "cols", default: "3", about: "how many columns: 1 or more, up to 64 squares" };

/// The rules that a student can vary without changing their code.
pub const OPEN_RULES: &[RuleKey] = &[ROWS, COLS];

/// The questions that a solution must answer before it can be played.
pub const NEEDED_TO_PLAY: &[&str] = &["moves", "after", "winner"];

/// The game that a solution's rules make. The settings give the [`OPEN_RULES`].
pub fn game(
    solution: Arc<dyn Hexapawn>,
    settings: &Settings,
) -> Result<Box<dyn Factory>, SettingError> {
    Ok(Box::new(HexapawnGame::new(solution, settings)?))
}

/// Hexapawn for front ends, under anybody's rules.
#[derive(Clone)]
pub struct HexapawnGame {
    rules: Arc<dyn Hexapawn>,
    referee: Arc<dyn Referee>,
    start: Position,
}

/// What a [`HexapawnGame`] can do better when it is told more than [`Hexapawn`] says.
pub trait Referee: Send + Sync {
    /// The rules, in a few lines.
    fn summary(&self) -> String {
        "The rules are those of README.md, as your own code has them.".to_string()
    }

    /// Who solves the game.
    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        Box::new(Solver::keyed_by(key))
    }
}

struct Bystander;

impl Referee for Bystander {}

impl HexapawnGame {
    /// A game by these rules. The settings give [`ROWS`] and [`COLS`].
    pub fn new(rules: Arc<dyn Hexapawn>, settings: &Settings) -> Result<Self, SettingError> {
        let rows = settings.number(ROWS.name, ROWS_ALLOWED)?;
        let cols = settings.number(COLS.name, 1..=MOST_SQUARES / rows)?;
        let start = Position::opening(rows, cols);
        Ok(HexapawnGame { rules, referee: Arc::new(Bystander), start })
    }

    /// The same game, with a referee.
    #[must_use]
    pub fn refereed_by(self, referee: impl Referee + 'static) -> HexapawnGame {
        HexapawnGame { referee: Arc::new(referee), ..self }
    }

    fn table(&self, position: Position) -> Table {
        Table::new(Arc::clone(&self.rules), position)
    }
}

impl Game for HexapawnGame {
    type State = Table;

    fn about(&self) -> About {
        About::new("Hexapawn", BySeat::new("White", "Black"), self.referee.summary()).typed_as(
            "Type the two squares, with a `-` between them for a step or an `x` for a capture. White's pawns are `P` and go up the \
             board; Black's are `p` and go down.",
        )
        .written_as(
            "`a1-a2` is a step, and `a1xb2` a capture. A position such as `W/ppp/.../PPP` says who is to move, White or Black, \
             and then gives the rows from Black's side. `P` is a white pawn, `p` a black one and a dot an empty square.",
        )
    }

    fn opening(&self, _: &mut Seeded) -> Opening<Table> {
        self.table(self.start.clone()).into()
    }

    fn read(&self, position: &str) -> Result<Table, ParsePositionError> {
        Ok(self.table(position.parse()?))
    }

    fn write(&self, table: &Table) -> String {
        table.position().to_string()
    }

    fn scene(&self, table: &Table, viewer: Seat) -> Option<Scene> {
        Some(scene(table, viewer))
    }

    fn meant(&self, table: &Table, clicks: &[String]) -> Option<String> {
        meant(table, clicks)
    }

    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        self.referee.oracle()
    }

    fn census(&self, _: Progress) -> Result<Vec<Count>, GameError> {
        let size = tree_size(&self.table(self.start.clone()), key)?;
        Ok(vec![
            Count::new("positions", size.positions, "positions can be reached, ends included"),
            Count::new("games", size.games, "different games can be played"),
        ])
    }

    /// Whoever has more pawns is ahead, and a pawn is worth up to half as much again for advancing.
    fn evaluate(&self, table: &Table, seat: Seat) -> f64 {
        let position = table.position();
        let [white, black] = Side::ALL.map(|side| {
            let advance = |pawn: Square| pawn.row.abs_diff(position.home_row(side));
            let worth = |pawn| 2 * position.rows() + advance(pawn);
            position.pawns(side).map(worth).sum::<usize>() as f64
        });
        let strength = BySeat::new(white, black);
        (strength[seat] - strength[seat.other()]) / (white + black)
    }

    /// The position says who is to move, even at the end, when that need not be the loser.
    fn mover(&self, table: &Table) -> Seat {
        table.position().mover.seat()
    }
}

/// The mover, and a bit for each square on which each side has a pawn.
fn key(table: &Table) -> (Side, [u64; 2]) {
    let position = table.position();
    let bit = |pawn: Square| 1 << (pawn.row * position.cols() + pawn.col);
    (position.mover, Side::ALL.map(|side| position.pawns(side).map(bit).sum()))
}
