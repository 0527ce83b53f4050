//! Who chooses the moves.

use std::fmt;
use std::io::BufRead;

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Flip(u32),
    Play(u32),
    PlayLocked(u32),
    Take(Vec<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Person(&'static str),
    Computer,
}

impl Player {
    pub fn name(self) -> &'static str {
        match self {
            Player::Person(name) => name,
            Player::Computer => "Computer",
        }
    }

    /// One of the moves, or `None` if the player leaves.
    pub fn choose<'a>(self, moves: &'a [Move], input: &mut dyn BufRead) -> Option<&'a Move> {
        match self {
            Player::Person(name) => ask(name, moves, input),
            Player::Computer => moves.iter().max_by_key(|option| appeal(option)),
        }
    }
}

/// The computer never looks ahead. It takes all the dice it can, turns its low dice into high ones,
/// and otherwise plays the die that gives the least back.
fn appeal(option: &Move) -> usize {
    match *option {
        Move::Take(ref dice) => dice.len(),
        Move::Flip(1..=3) => 7,
        Move::Flip(_) => 0,
        Move::Play(die) | Move::PlayLocked(die) => 7 - die as usize,
    }
}

fn ask<'a>(name: &str, moves: &'a [Move], input: &mut dyn BufRead) -> Option<&'a Move> {
    let menu = || moves.iter().zip(1..).map(|(option, number): (_, u32)| (number, option));
    let offers = Vec::from_iter(menu().map(|(number, option)| format!("{number}) {option}")));
    println!("{name} to move:  {}", offers.join("  "));
    for line in input.lines() {
        let typed = Vec::from_iter(line.ok()?.to_lowercase().split_whitespace()).join(" ");
        if typed == "quit" {
            break;
        }
        match menu()
            .find(|(number, option)| typed == number.to_string() || typed == option.to_string())
        {
            Some((_, option)) => return Some(option),
            None => println!("Type one of those moves, or its number, or quit."),
        }
    }
    None
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::Flip(die) => write!(out, "flip {die}"),
            Move::Play(die) => write!(out, "play {die}"),
            Move::PlayLocked(die) => write!(out, "play locked {die}"),
            Move::Take(dice) => write!(out, "take {}", spaced(dice)),
        }
    }
}

/// Dice as `1 2 5`, or `none`.
pub fn spaced(dice: &[u32]) -> String {
    if dice.is_empty() {
        return "none".to_string();
    }
    Vec::from_iter(dice.iter().map(u32::to_string)).join(" ")
}
