use super::{CLASSIC, CandyComputer, new_game};
use ludus_core::{Action, Board, History, Outcome, Player, Seat, Seeded, seeded};
use ludus_games::hexapawn::{Hexapawn, Move, Position, Table};
use rand::seq::IndexedRandom;

/// Chances that differ by less than this are equal, and differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// An opponent that plays White for as long as the machine has something to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trainer {
    /// Sees the cups, and makes the move that is likeliest to win this game.
    Sharp,
    /// Makes any legal move.
    Random,
}

impl Trainer {
    /// Plays until the machine is unbeatable, or for `most_games` if that comes first. Returns
    /// the last game, if there was one.
    pub fn train(
        self,
        machine: &mut CandyComputer,
        most_games: u32,
        seed: u64,
    ) -> Option<History<Table>> {
        // A stream of its own, or with the machine's seed it would echo the machine's draws.
        let mut rng = seeded(seed);
        rng.set_stream(1);
        let mut unbeatable = machine.unbeatable_since().is_some();
        let mut last_game = None;
        for _ in 0..most_games {
            if unbeatable {
                break;
            }
            last_game = Some(self.play(machine, &mut rng));
            // Most games are won, which changes no cup, so there is no need to look again.
            let lost = machine.results().last() == Some(&false);
            unbeatable = lost && machine.unbeatable_since().is_some();
        }
        last_game
    }

    /// A `Driver` owns its players and hides each from the other, but a trainer looks into the cups.
    fn play(self, machine: &mut CandyComputer, rng: &mut Seeded) -> History<Table> {
        let mut board = new_game();
        while let Some(seat) = board.turn().seat() {
            let action = match seat {
                Seat::First => Action::Move(self.choose(machine, board.state().position(), rng)),
                Seat::Second => machine.act(&board),
            };
            let Action::Move(mv) = action else { break };
            board.push(mv).expect("both sides choose among legal moves");
        }
        // A game that is unfinished was resigned, and only the machine resigns.
        machine.hear(&board, Seat::Second, board.outcome().unwrap_or(Outcome::Win(Seat::First)));
        board
    }

    fn choose(self, machine: &CandyComputer, position: &Position, rng: &mut Seeded) -> Move {
        let mut moves = machine.layout().white_moves(position);
        if self == Trainer::Sharp {
            let best = machine.risk(position);
            moves.retain(|&mv| machine.risk(&CLASSIC.after(position, mv)) > best - ROUNDING);
        }
        *moves.choose(rng).expect("White has a move, or the game would be over")
    }
}
