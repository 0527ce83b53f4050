use super::scene::{meant, scene};
use super::{Position, evaluation};
use ludus_core::search::{Oracle, Solver};
use ludus_core::text::{About, Game, Opening, ParsePositionError, Scene};
use ludus_core::{BySeat, Seat, Seeded};

const RULES: &str = "\
Each side has 15 pieces waiting off the board, and the first to bear them all off wins. \
Player 1 (X) runs from point 0 up to 23, and Player 2 (O) from 23 down to 0.

A move plays one die: it brings a waiting piece on, or moves one along. X enters on point 0 \
with a 1, and so on up to point 5 with a 6; O enters on 23 with a 1, down to 18 with a 6. \
Two pieces block a point. \
A single piece can be hit to the bar, and must re-enter before anything else moves. When no die \
can be played, you pass.

Once all your remaining pieces are home, on your last six points, you may bear one off with any \
die that is large enough.

A double gives four moves. A 1 and 2 is acey-deucey: play both, name any double and play it, then \
roll again.";

const TYPING: &str =
    "Type `enter on 3`, `5 to 9`, `bar to 4`, `20 off with 6`, `double 6` or `pass`.";

const NOTATION: &str = "\
The moves are written `enter on 3`, `5 to 9`, `bar to 4`, `20 off with 6`, `double 6` and `pass`. \
A position such as `1/w:14,5:1/w:15/34` says which player is to move, then where the pieces of \
Player 1 and of Player 2 are, and last the dice to play. `5:1` is one piece on point 5, `w` is \
waiting and `b` is the bar.";

/// Acey-deucey for front ends. A position is `MOVER/ONE/TWO[/DICE]`: `1/w:15/w:15/34`.
///
/// ```
/// # use ludus_core::{Seat, text::Game};
/// # use ludus_games::acey_deucey::AceyDeucey;
/// let nearly_won = AceyDeucey.read("1/23:2/w:15")?;
/// assert!(AceyDeucey.evaluate(&nearly_won, Seat::First) > 0.8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AceyDeucey;

impl Game for AceyDeucey {
    type State = Position;

    fn about(&self) -> About {
        About::new("Acey-deucey", BySeat::new("X", "O"), RULES)
            .typed_as(TYPING)
            .written_as(NOTATION)
    }

    fn opening(&self, _: &mut Seeded) -> Opening<Position> {
        Position::START.into()
    }

    fn read(&self, position: &str) -> Result<Position, ParsePositionError> {
        position.parse()
    }

    fn write(&self, position: &Position) -> String {
        position.notation()
    }

    fn scene(&self, position: &Position, _: Seat) -> Option<Scene> {
        Some(scene(position))
    }

    fn meant(&self, position: &Position, clicks: &[String]) -> Option<String> {
        meant(position, clicks)
    }

    fn oracle(&self) -> Box<dyn Oracle<Position>> {
        Box::new(Solver::new())
    }

    fn has_chance(&self) -> bool {
        true
    }

    fn evaluate(&self, position: &Position, seat: Seat) -> f64 {
        evaluation::evaluate(position, seat)
    }

    fn mover(&self, position: &Position) -> Seat {
        position.mover()
    }
}
