//! The rules of Flip. Every die on the table is in one of your bags.

use crate::player::{Move, Player, spaced};
use crate::watched::{Fault, Watched};
use ludus_games::flip_dice::{Bags, Kind, Start, seeded};
use std::io::BufRead;

const DICE_EACH: usize = 5;

/// Fair dice tie about once in fourteen openings, so this many in a row is no accident.
const MOST_TIES: u32 = 30;

pub struct Game {
    mover: Hand,
    waiting: Hand,
    middle: Watched,
    /// The die that has just been played, while the mover has yet to take back.
    played: Option<u32>,
}

struct Hand {
    owner: Player,
    free: Watched,
    locked: Watched,
}

impl Game {
    /// Rolls the dice. The lower total starts, and a tie is rolled again.
    pub fn new(
        bags: &dyn Bags,
        kind: Kind,
        seed: u64,
        players: [Player; 2],
    ) -> Result<Game, Fault> {
        let holding = |dice| Watched::new(bags, Start { kind, dice });
        let hand =
            |owner| Hand { owner, free: holding(vec![1; DICE_EACH]), locked: holding(vec![]) };
        let [mut first, mut second] = players.map(hand);
        let mut rng = seeded(seed);
        for _ in 0..MOST_TIES {
            first.free.roll(&mut rng)?;
            second.free.roll(&mut rng)?;
            let totals = (first.free.total()?, second.free.total()?);
            if totals.0 != totals.1 {
                let (mover, waiting) =
                    if totals.0 < totals.1 { (first, second) } else { (second, first) };
                return Ok(Game { mover, waiting, middle: holding(vec![]), played: None });
            }
        }
        Err(first.free.roll_fault("`roll` gives the same total every time"))
    }

    /// Plays to the end and returns the winner, or `None` if somebody leaves first.
    pub fn play(mut self, input: &mut dyn BufRead) -> Result<Option<Player>, Fault> {
        while self.played.is_some() || !self.mover.is_empty() {
            let (player, moves) = (self.mover.owner, self.moves()?);
            if player != Player::Computer {
                self.show();
            }
            let Some(chosen) = player.choose(&moves, input) else {
                return Ok(None);
            };
            println!("{}: {chosen}", player.name());
            self.make(chosen)?;
        }
        Ok(Some(self.waiting.owner))
    }

    fn moves(&mut self) -> Result<Vec<Move>, Fault> {
        let mut moves = Vec::new();
        if let Some(played) = self.played {
            moves.extend(self.middle.sub_bags_below(played)?.into_iter().map(Move::Take));
        } else {
            moves.extend(self.mover.free.dice().into_iter().map(Move::Flip));
            moves.extend(self.waiting.free.dice().into_iter().map(Move::Play));
            moves.extend(self.waiting.locked.dice().into_iter().map(Move::PlayLocked));
        }
        // Equal dice give one move.
        moves.dedup();
        Ok(moves)
    }

    fn make(&mut self, chosen: &Move) -> Result<(), Fault> {
        match *chosen {
            Move::Flip(die) => {
                self.mover.free.flip(die)?;
                self.mover.free.pass(7 - die, &mut self.mover.locked)?;
            }
            Move::Play(die) => {
                self.waiting.free.pass(die, &mut self.middle)?;
                self.finish_play(die)?;
            }
            Move::PlayLocked(die) => {
                self.waiting.locked.pass(die, &mut self.middle)?;
                self.finish_play(die)?;
            }
            Move::Take(ref dice) => {
                for die in dice {
                    self.middle.pass(*die, &mut self.mover.free)?;
                }
                self.played = None;
                // Taking back only begins a turn.
                return Ok(());
            }
        }
        std::mem::swap(&mut self.mover, &mut self.waiting);
        Ok(())
    }

    fn finish_play(&mut self, played: u32) -> Result<(), Fault> {
        self.played = Some(played);
        for die in self.mover.locked.dice() {
            self.mover.locked.pass(die, &mut self.mover.free)?;
        }
        Ok(())
    }

    fn show(&self) {
        println!();
        for Hand { owner, free, locked } in [&self.mover, &self.waiting] {
            let (free, locked) = (spaced(&free.dice()), spaced(&locked.dice()));
            println!("  {:<10}{free:<12} locked: {locked}", owner.name());
        }
        println!("  {:<10}{}", "Middle", spaced(&self.middle.dice()));
    }
}

impl Hand {
    fn is_empty(&self) -> bool {
        self.free.dice().is_empty() && self.locked.dice().is_empty()
    }
}
