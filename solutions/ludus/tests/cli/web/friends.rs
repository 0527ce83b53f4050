//! Two people at one game, each in a browser.

use super::browser::Browser;
use super::clicks::figure;
use super::server::Server;
use crate::support::Desk;

fn mark(person: &Browser, square: &str) {
    person.shows("Your turn");
    person.until("!document.querySelector('[aria-busy=true]')");
    person.click(&figure(square));
    person.until(
        "document.getElementById('hint').disabled && !document.querySelector('[aria-busy=true]')",
    );
}

fn choose(person: &Browser, words: &str) {
    person.until("!document.querySelector('[aria-busy=true]')");
    person.click(&format!("[data-choice='{words}']"));
}

#[test]
#[cfg_attr(not(has_chromedriver), ignore = "needs chromedriver")]
fn two_people_share_a_link_and_neither_can_spoil_the_game() {
    let server = Server::start(&Desk::new(), "");
    let (host, guest) = (Browser::new(), Browser::new());
    host.start(&server.client.address, "tic-tac-toe", "human");
    host.shows("is your own seat");
    host.shows("Only this computer can open that link.");
    host.click("#copy");
    host.shows("Copied");
    let link = host.value("document.getElementById('invitation').value");
    let link = link.as_str().unwrap();
    host.visit(link);
    host.shows("This is your own invitation");
    host.click("#go-back");
    host.shows("Waiting for the other player");
    guest.visit(link);
    guest.shows("You are O");

    host.shows("Your turn");
    host.click("#hint");
    guest.shows("Your friend took a hint.");
    guest.click(&figure("a1"));
    guest.complains("It isn't your turn.");
    for answer in ["Allow the undo", "Decline"] {
        mark(&host, "a1");
        guest.until("document.getElementById('problem').hidden");
        host.click("#undo");
        choose(&guest, answer);
    }
    host.shows("Your friend says no.");
    guest.visit("about:blank");
    guest.visit(link);
    for (person, square) in [(&guest, "b1"), (&host, "b2"), (&guest, "c1"), (&host, "c3")] {
        mark(person, square);
    }

    choose(&host, "Play again");
    guest.shows("Your friend wins. Your friend asks for another round.");
    choose(&guest, "Play again");
    mark(&host, "a1");
    guest.click("#leave");
    guest.confirm(true);
    guest.shows("Choose a game");
    host.shows("Your friend has left the game.");
    host.click("#resign");
    host.confirm(true);
    host.shows("You resign.");
    host.click("#invite");
    host.confirm(true);
    host.shows("Send this link");
    guest.visit(link);
    guest.complains("This invitation has been used");
}
