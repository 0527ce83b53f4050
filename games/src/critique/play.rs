//! `cargo run -- play`: one of a solution's games, against minimax.

use super::script::Size;
use super::{Adaptor, Critique};
use ludus_core::players::Minimax;
use ludus_core::{Action, Board, History, Player, Seat};
use ludus_protocol::{self as protocol, Extra, catch};
use std::error::Error;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

const FRONT_END: &str = "--front-end";
const USAGE: &str = "say what to play: `play nim 10`, `play wide 16/25 12` or `play narrow 16/25 12`. \
                     Add --front-end to play through your own.";

/// The command that this assignment adds to the student's command line.
pub fn extras(solution: Arc<impl Critique>) -> [Extra; 1] {
    let work = Box::new(move |words: &[&str]| {
        let played = play(&*solution, words, &mut io::stdin().lock(), &mut io::stdout());
        played.map_err(|error| error.to_string())
    });
    [Extra {
        name: "play",
        about: "Play your nim, wide or narrow against minimax; add --front-end to use your own",
        action: protocol::Action::Run { example: "wide 16/25 12", work },
    }]
}

/// Plays the game that `words` name, such as `wide 16/25 12`. With `--front-end` among them it uses
/// the solution's front end, and otherwise a bare loop. A `todo!()` or a panic is an error.
pub fn play<C: Critique>(
    solution: &C,
    words: &[&str],
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<(), Box<dyn Error>> {
    catch(|| choose_and_play(solution, words, input, output)).map_err(|panic| panic.to_string())?
}

fn choose_and_play<C: Critique>(
    solution: &C,
    words: &[&str],
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<(), Box<dyn Error>> {
    let front_end = words.contains(&FRONT_END).then_some(solution);
    let words: Vec<&str> = words.iter().copied().filter(|word| *word != FRONT_END).collect();
    let (game, start) = words.split_first().ok_or(USAGE)?;
    let (rules, start, open_game) =
        (solution.rules(), start.join(" "), OpenGame { front_end, input, output });
    Ok(match *game {
        "nim" => open_game.at(History::new(solution.nim(start.parse::<Size>()?.0))),
        "wide" => open_game.at(C::Wide::new(rules, start.parse()?)),
        "narrow" => open_game.at(History::new(C::Narrow::new(rules, start.parse()?))),
        _ => return Err(USAGE.into()),
    }?)
}

/// A person who is ready to play, whatever the game turns out to be.
struct OpenGame<'a, C> {
    front_end: Option<&'a C>,
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
}

impl<C: Critique> OpenGame<'_, C> {
    fn at<B: Board + Clone>(self, board: B) -> io::Result<()> {
        let opponent = Minimax::new(0);
        match self.front_end {
            Some(solution) => solution.talk(board, opponent, self.input, self.output),
            None => self.bare_loop(board, opponent),
        }
    }

    /// Just enough to try a board before there is a front end. It has no driver, and so no undo.
    fn bare_loop<B: Board>(self, mut board: B, mut opponent: impl Player<B>) -> io::Result<()> {
        let OpenGame { input, output, .. } = self;
        let mut lines = input.lines();
        while let Some(seat) = board.turn().seat() {
            let text = if seat == Seat::First {
                writeln!(
                    output,
                    "{}\nType one of: {}",
                    board.draw(),
                    board.describe_moves().join(", ")
                )?;
                match lines.next().transpose()? {
                    Some(line) if line.trim() != "quit" => line,
                    _ => return Ok(()),
                }
            } else if let Action::Move(mv) = opponent.act(&board) {
                writeln!(output, "Minimax: {mv}")?;
                mv.to_string()
            } else {
                return writeln!(output, "Minimax has no move, though the game isn't over.");
            };
            match board.push_text(&text) {
                Ok(()) => {}
                Err(error) if seat == Seat::First => writeln!(output, "{error}")?,
                Err(error) => return writeln!(output, "The board refuses its own move: {error}"),
            }
        }
        let verdict = match board.winner() {
            Some(Seat::First) => "You win.",
            Some(Seat::Second) => "Minimax wins.",
            None => "It is a draw.",
        };
        writeln!(output, "{}\n{verdict}", board.draw())
    }
}
