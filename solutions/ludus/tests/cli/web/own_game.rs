//! A new game on a site of its own: one with no scene, whose code can hang or panic.

use super::browser::Browser;
use super::server::Client;
use ludus_core::search::{Oracle, Solver};
use ludus_core::text::{About, Game, Opening, ParsePositionError};
use ludus_core::{BySeat, NoPiece, Outcome, Seat, Seeded, State, Turn};
use ludus_games::tic_tac_toe::TicTacToe;
use ludus_ui::web::{Limits, Site};
use std::net::TcpListener;
use std::sync::{Arc, Barrier, Once};
use std::time::Duration;
use std::{fmt, thread};

/// Two players count to 10 by ones and twos, but drawing a total of 5 or more panics.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Count(u32, Seat);

impl State for Count {
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        if self.0 >= 10 { Turn::Over(Outcome::Win(self.1.other())) } else { Turn::Seat(self.1) }
    }

    fn moves(&self) -> Vec<u32> {
        if self.0 >= 10 { Vec::new() } else { vec![1, 2] }
    }

    fn after(&self, step: &u32) -> Count {
        Count(self.0 + step, self.1.other())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        assert!(self.0 < 5, "no way to draw <b>so many</b>");
        write!(f, "the total is {}", self.0)
    }
}

/// Its first evaluation meets the test at a barrier twice: once to say that it has begun, and once
/// to be let go.
#[derive(Clone)]
struct Counting(Arc<(Once, Barrier)>);

impl Game for Counting {
    type State = Count;

    fn about(&self) -> About {
        About::new("Counting", BySeat::new("Odd", "Even"), "Add 1 or 2.")
    }

    fn opening(&self, _: &mut Seeded) -> Opening<Count> {
        Count(0, Seat::First).into()
    }

    fn read(&self, _: &str) -> Result<Count, ParsePositionError> {
        Err(ParsePositionError("every game starts from 0".into()))
    }

    fn write(&self, count: &Count) -> String {
        count.0.to_string()
    }

    fn oracle(&self) -> Box<dyn Oracle<Count>> {
        Box::new(Solver::new())
    }

    fn evaluate(&self, _: &Count, _: Seat) -> f64 {
        let (once, barrier) = &*self.0;
        once.call_once(|| _ = [barrier.wait(), barrier.wait()]);
        0.0
    }
}

fn serve() -> (Client, Counting) {
    let game = Counting(Arc::new((Once::new(), Barrier::new(2))));
    let mut limits = Limits::default();
    limits.pace = Duration::ZERO;
    let site = Site::new("Tests").with_limits(limits).with_game("counting", Box::new(game.clone()));
    let site = site.with_game("tic-tac-toe", Box::new(TicTacToe));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = Client::new(&format!("http://{}/", listener.local_addr().unwrap()));
    thread::spawn(|| site.serve(listener));
    (client, game)
}

#[test]
fn one_long_think_stalls_nobody() {
    let (client, Counting(thought)) = serve();
    let slow = client.open("counting", "lookahead");
    client.act(&slow, "move", "1");
    thought.1.wait();

    let other = client.open("tic-tac-toe", "perfect");
    while let Some(mv) = client.turn(&other)["moves"][0].as_str() {
        client.act(&other, "move", mv);
    }
    assert_eq!(client.get(&other).1["result"], "Computer (hard) wins.");
    assert_eq!(client.get(&slow).1["drawing"], "the total is 1");
    thought.1.wait();
    assert_eq!(client.turn(&slow)["turns"].as_array().unwrap().len(), 2);
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn a_new_game_gets_a_plain_page_which_shows_its_panic() {
    let (client, _) = serve();
    let browser = Browser::new();
    browser.start(&client.address, "counting", "random");
    browser.shows("the total is 0");
    browser.click("[data-choice='2']");
    browser.until("document.querySelectorAll('#turns tr').length == 2");
    browser.click("[data-choice='2']");
    browser.shows("own_game.rs");
    browser.shows("no way to draw <b>so many</b>");
}
