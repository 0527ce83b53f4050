//! The handout's game, played on the reference and on a faulty bag.

#[path = "../handout/flip/game.rs"]
mod game;
#[path = "../handout/flip/player.rs"]
mod player;
#[path = "../handout/flip/watched.rs"]
mod watched;

use game::Game;
use ludus_flip_dice::{ASSIGNMENT, Solution};
use ludus_games::flip_dice::{Bag, Bags, Kind, questions};
use ludus_grader::{Entry, internal::Edition};
use player::Player;
use std::sync::Arc;
use watched::Fault;

const PLAYERS: [Player; 2] = [Player::Person("Ada"), Player::Computer];

fn play(bags: &dyn Bags, kind: Kind, seed: u64, typed: &str) -> Result<Option<Player>, Fault> {
    Game::new(bags, kind, seed, PLAYERS)?.play(&mut typed.as_bytes())
}

#[test]
fn right_bags_finish_every_game_and_agree_on_the_winner() {
    let typed = "3\n2\n1\n".repeat(500);
    for seed in 0..100 {
        let winner = |kind| play(&Solution, kind, seed, &typed).unwrap().unwrap();
        assert_eq!(winner(Kind::Table), winner(Kind::List), "seed {seed}");
    }
}

#[test]
fn quitting_or_running_out_of_input_leaves_the_game_unfinished() {
    for typed in ["", "nonsense\n0\n", &format!("quit\n{}", "1\n".repeat(500))] {
        assert_eq!(play(&Solution, Kind::List, 0, typed).unwrap(), None);
    }
}

/// The reference, but with a [`Forgetful`] list.
struct FaultyList;

impl Bags for FaultyList {
    fn table(&self, counts: [u32; 6]) -> Box<dyn Bag> {
        Solution.table(counts)
    }

    fn list(&self, dice: Vec<u32>) -> Box<dyn Bag> {
        Box::new(Forgetful(Solution.list(dice)))
    }
}

/// A bag that forgets to list the empty sub-bag.
struct Forgetful(Box<dyn Bag>);

impl Bag for Forgetful {
    fn dice(&self) -> Vec<u32> {
        self.0.dice()
    }

    fn add(&mut self, die: u32) {
        self.0.add(die);
    }

    fn remove(&mut self, die: u32) -> bool {
        self.0.remove(die)
    }

    fn total(&self) -> u32 {
        self.0.total()
    }

    fn flip(&mut self, die: u32) -> bool {
        self.0.flip(die)
    }

    fn roll(&mut self, rng: &mut ludus_core::Seeded) {
        self.0.roll(rng);
    }

    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        self.0.sub_bags_below(limit).into_iter().filter(|dice| !dice.is_empty()).collect()
    }
}

#[test]
fn a_fault_in_play_gives_a_case_that_the_faulty_bag_fails() {
    let fault = play(&FaultyList, Kind::List, 0, &"1\n".repeat(500)).unwrap_err();
    assert!(fault.complaint.contains("sub_bags_below"));

    let edition = Edition::new(Entry::new(&ASSIGNMENT), &[""; 0]).unwrap();
    let question = edition.admit(&fault.question).unwrap();
    let right = edition.term.reference.reply(&question);
    assert_ne!(questions(Arc::new(FaultyList)).reply(&question), right);
}
