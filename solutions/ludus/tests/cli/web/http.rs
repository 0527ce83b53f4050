//! The server's rules and limits.

use super::server::{Client, Server};
use crate::support::Desk;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::Barrier;
use std::thread;
use std::time::Duration;

/// Opens a game for two people, and returns both seats.
fn for_two(client: &Client, game: &str) -> [String; 2] {
    let host = client.open(game, "human");
    let invitation = client.get(&host).1["invitation"].as_str().unwrap().to_string();
    assert_eq!(client.get(&format!("api/seats/{invitation}")).0, 404);
    let accept = || client.post(&format!("api/invitations/{invitation}"), json!({}));
    let guest = format!("api/seats/{}", accept().1["key"].as_str().unwrap());
    assert_eq!(accept().0, 404);
    [host, guest]
}

#[test]
fn nobody_moves_or_undoes_for_the_other_seat() {
    let server = Server::start(&Desk::new(), "");
    let client = &server.client;
    assert!(client.address.starts_with("http://127.0.0.1:"));
    let [host, guest] = for_two(client, "flags");
    let (_, guests_key) = guest.rsplit_once('/').unwrap();
    assert!(!client.get(&host).1.to_string().contains(guests_key));
    for action in ["move", "click", "undo", "hint", "again", "decline"] {
        assert_eq!(client.act(&guest, action, "take 1").0, 409);
    }
    client.act(&host, "move", "take 1");
    client.act(&guest, "move", "take 2");
    let turns = |(_, page): (u16, Value)| page["turns"].as_array().unwrap().len();
    assert_eq!(turns(client.act(&host, "undo", "")), 2);
    assert_eq!(turns(client.act(&host, "undo", "")), 2);
    assert_eq!(turns(client.act(&guest, "undo", "")), 0);
}

#[test]
fn a_seat_is_offered_again_only_while_nobody_plays_in_it() {
    let server = Server::start(&Desk::new(), "--games 1");
    let client = &server.client;
    let post = |seat: &str, action| client.post(&format!("{seat}/{action}"), json!({}));
    let join = |page: Value| {
        let (_, reply) = client
            .post(&format!("api/invitations/{}", page["invitation"].as_str().unwrap()), json!({}));
        format!("api/seats/{}", reply["key"].as_str().unwrap())
    };
    let [host, mistaken] = for_two(client, "flags");
    assert_eq!(post(&mistaken, "invite").0, 409);
    let guest = join(post(&host, "invite").1);
    assert_eq!(client.get(&mistaken).0, 404);
    client.act(&host, "move", "take 1");
    client.act(&guest, "move", "take 1");
    assert_eq!(post(&host, "invite").0, 409);
    post(&guest, "leave");
    let another = join(post(&host, "invite").1);
    assert_eq!(client.get(&another).1["turns"].as_array().unwrap().len(), 2);
    assert_eq!([&host, &another].map(|seat| post(seat, "leave").0), [200, 200]);
    client.open("flags", "random");
}

#[test]
fn a_visitor_may_change_the_rules_within_limits() {
    let server = Server::start(&Desk::new(), "");
    let open = |rule: &str| {
        server
            .client
            .post("api/games", json!({"game": "flags", "opponent": "random", "rules": [rule]}))
    };
    assert_eq!(["start=100", "takes=2,7,50"].map(|rule| open(rule).0), [200; 2]);
    for rule in [
        "start=101",
        "start=99,000,000",
        "START = 9_9_9",
        "takes=1-5000",
        "start=99999999999",
        "start=1",
        "size=3",
        "start",
    ] {
        assert_eq!(open(rule).0, 400, "{rule}");
    }
}

/// The server has so few file descriptors that the stalled connections take them all.
#[test]
fn stalled_connections_are_closed_and_the_server_goes_on() {
    let script = "ulimit -n 40 && exec \"$0\" serve --port 0";
    let desk = Desk::new();
    let server = Server::of(
        Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_ludus")])
            .current_dir(desk.path("")),
    );
    let address = server.client.address.trim_start_matches("http://").trim_end_matches('/');
    let mut stalled = [(); 45].map(|()| TcpStream::connect(address).unwrap());
    stalled[1].write_all(b"GET / HTTP/1.1\r\nHost").unwrap();
    assert_eq!(server.client.get("api/games").0, 200);
    for stream in &mut stalled[..2] {
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

/// None of these replies depends on the body.
#[test]
fn a_connection_stays_open_when_a_body_arrives_late() {
    let server = Server::start(&Desk::new(), "");
    let seat = server.client.open("flags", "human");
    let address = server.client.address.trim_start_matches("http://").trim_end_matches('/');
    let paths =
        [&format!("{seat}/invite"), &format!("{seat}/leave"), "api/invitations/0123", "nowhere"];
    for path in paths {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "POST /{path} HTTP/1.1\r\nContent-Length: 2\r\n\r\n").unwrap();
        thread::sleep(Duration::from_millis(100));
        stream.write_all(b"{}GET /api/games HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
        let mut replies = String::new();
        stream.read_to_string(&mut replies).unwrap();
        assert_eq!(replies.matches("HTTP/1.1 ").count(), 2, "{path}: {replies}");
    }
}

#[test]
fn a_bad_request_gets_a_4xx_and_changes_nothing() {
    let server = Server::start(&Desk::new(), "");
    let (client, seat) = (&server.client, &server.client.open("flags", "random"));
    let before = client.get(seat);
    let version = &before.1["version"];
    let opening = |game, opponent, seat| json!({"game": game, "opponent": opponent, "seat": seat});
    let requests = [
        ("api/games", opening("chess", "random", 0), 400),
        ("api/games", opening("flags", "mcts:9999999", 0), 400),
        ("api/games", opening("flags", "random", 2), 400),
        ("api/games", json!([]), 400),
        ("api/seats/0123", json!({"version": 1, "action": "hint"}), 404),
        (seat, json!({"action": "hint"}), 400),
        (seat, json!({"version": version, "action": "cheat"}), 400),
        (seat, json!({"version": version, "action": "move", "move": "take 4"}), 400),
        (seat, json!({"version": version, "action": "move", "move": 1}), 400),
        (seat, json!({"version": 99, "action": "move", "move": "take 1"}), 409),
        (seat, json!({"version": version, "action": "move", "move": "1".repeat(70_000)}), 413),
    ];
    for (path, body, status) in requests {
        assert_eq!(Client::new(&client.address).post(path, body.clone()).0, status, "{body:.80}");
    }
    assert_eq!(client.send("POST", seat, "{").0, 400);
    assert_eq!(client.get(&format!("{seat}?seen=x")).0, 400);
    assert_eq!(client.get("answer.rs").0, 404);
    assert_eq!(client.get(seat), before);
}

#[test]
fn an_undo_works_whatever_the_computer_has_done_since_and_is_not_done_twice() {
    let server = Server::start(&Desk::new(), "");
    let (client, seat) = (&server.client, &server.client.open("flags", "perfect"));
    client.act(seat, "move", "take 1");
    client.turn(seat);
    let undo =
        json!({"version": client.act(seat, "move", "take 1").1["version"], "action": "undo"});
    client.turn(seat);
    assert_eq!([(); 2].map(|()| client.post(seat, undo.clone()).0), [200, 409]);
    let actors: Vec<_> =
        client.turn(seat)["turns"].as_array().unwrap().iter().map(|it| it[1].clone()).collect();
    assert_eq!(actors, ["You", "Computer (hard)"]);
}

#[test]
fn games_are_capped_and_idle_ones_make_room() {
    let request = json!({"game": "flags", "opponent": "human", "seat": 0});
    let full = Server::start(&Desk::new(), "--games 2");
    let statuses = [(); 3].map(|()| full.client.post("api/games", request.clone()).0);
    assert_eq!(statuses, [200, 200, 429]);

    let forgetful = Server::start(&Desk::new(), "--games 1 --idle 0");
    let seats = [(); 3].map(|()| forgetful.client.open("flags", "human"));
    assert_eq!(forgetful.client.get(&seats[2]).0, 404);
}

#[test]
fn the_course_sets_the_rules_and_puts_its_address_in_the_brief() {
    let desk = Desk::new();
    let course =
        "server = \"http://lab.example:8080\"\n[assignments.flags]\nrules = { takes = \"2,7\" }";
    desk.write("course.toml", course);
    let server = Server::start(&desk, "");
    let page = server.client.turn(&server.client.open("flags", "random"));
    assert_eq!(page["moves"], json!(["take 2", "take 7"]));
    desk.ludus("handout flags --out flags").exits(0);
    assert!(desk.read("flags/README.md").contains("Play the games at <http://lab.example:8080>."));
    desk.write("course.toml", "server = \"lab\"");
    desk.ludus("serve").exits(1).says("line 1: that is not an address");
}

#[test]
fn three_hundred_games_at_once_lose_no_move() {
    const GAMES: usize = 300;
    let server = Server::start(&Desk::new(), "");
    let seats = [(); GAMES].map(|()| server.client.open("flags", "perfect"));
    let all_are_ready = Barrier::new(GAMES);
    let play = |number: usize, seat: &str| {
        let (client, mut sent) = (Client::new(&server.client.address), Vec::new());
        all_are_ready.wait();
        let mut page = client.turn(seat);
        while let Some(moves) = page["moves"].as_array().filter(|moves| !moves.is_empty()) {
            let mv = moves[(number >> sent.len()) % moves.len()].clone();
            let request = json!({"version": page["version"], "action": "move", "move": mv});
            // It is sent twice, as it might be over a bad connection.
            assert_eq!([(); 2].map(|()| client.post(seat, request.clone()).0), [200, 409]);
            sent.push(mv);
            page = client.turn(seat);
        }
        let own_turns = page["turns"].as_array().unwrap().iter().step_by(2);
        assert_eq!(Vec::from_iter(own_turns.map(|turn| turn[2].clone())), sent);
        assert_eq!((sent.len(), &page["result"]), (5, &json!("Computer (hard) wins.")));
    };
    thread::scope(|scope| {
        for (number, seat) in seats.iter().enumerate() {
            scope.spawn(move || play(number, seat));
        }
    });
}
