//! A server on loopback, and requests to it.

use crate::support::Desk;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use ureq::Agent;

/// Speaks JSON to one address.
#[derive(Clone)]
pub struct Client {
    pub address: String,
    agent: Agent,
}

impl Client {
    pub fn new(address: &str) -> Client {
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        Client { address: address.to_string(), agent }
    }

    /// The status, and the body if it is JSON.
    pub fn send(&self, method: &str, path: &str, body: &str) -> (u16, Value) {
        let request = ureq::http::Request::builder().uri(format!("{}{path}", self.address));
        let request = request.method(method).header("content-type", "application/json");
        let mut response = self.agent.run(request.body(body).unwrap()).unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        (response.status().as_u16(), serde_json::from_str(&text).unwrap_or(Value::String(text)))
    }

    pub fn get(&self, path: &str) -> (u16, Value) {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> (u16, Value) {
        self.send("POST", path, &body.to_string())
    }

    /// Opens a game, and returns the path of the first seat.
    #[track_caller]
    pub fn open(&self, game: &str, opponent: &str) -> String {
        let (status, reply) =
            self.post("api/games", json!({"game": game, "opponent": opponent, "seat": 0}));
        assert_eq!(status, 200, "{reply}");
        format!("api/seats/{}", reply["key"].as_str().unwrap())
    }

    /// Waits until a seat is to move or the game has stopped, and returns its page.
    pub fn turn(&self, seat: &str) -> Value {
        let mut page = self.get(seat).1;
        while page["yourTurn"] == false && page["result"].is_null() && page["fault"].is_null() {
            page = self.get(&format!("{seat}?seen={}", page["version"])).1;
        }
        page
    }

    /// Does something in a seat, having seen its latest page.
    pub fn act(&self, seat: &str, action: &str, mv: &str) -> (u16, Value) {
        let version = &self.get(seat).1["version"];
        self.post(seat, json!({"version": version, "action": action, "move": mv}))
    }
}

/// A process that listens on a port, for as long as this is kept.
pub struct Server {
    process: Child,
    pub client: Client,
}

impl Server {
    /// `ludus serve`, with no pause between moves.
    pub fn start(desk: &Desk, options: &str) -> Server {
        Server::of(&mut desk.command(&format!("serve --port 0 --pace 0 {options}")))
    }

    /// Any command that prints its address.
    pub fn of(command: &mut Command) -> Server {
        Server::found_by(command, |line| {
            line.split(' ').find(|word| word.starts_with("http://")).map(String::from)
        })
    }

    pub fn found_by(command: &mut Command, address_in: fn(&str) -> Option<String>) -> Server {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let address = lines.find_map(|line| address_in(&line.unwrap()));
        Server { process, client: Client::new(&address.expect("the server never started")) }
    }

    /// Ends it as `kill` does, which is handled as Ctrl-C is.
    pub fn interrupt(mut self) {
        let id = self.process.id().to_string();
        assert!(Command::new("sh").args(["-c", "kill $0", &id]).status().unwrap().success());
        self.process.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
