//! `candy`: playing, training, saving and loading.

mod kit;

use crate::support::{Desk, ludus, run};

#[test]
fn a_person_sees_the_cups_and_is_told_why_a_move_is_refused() {
    let input = b"a1-a2\nb1-b3\n9\ncups\nb1-b2\nquit\n";
    run(&mut Desk::new().command("candy --seed 1"), input)
        .exits(0)
        .says("play its mirror image")
        .says("`b1-b3` is not allowed")
        .says("numbered from 1 to 2")
        .says("Cup Candies left Eaten")
        .says("The cup for B/ppp/.P./P.P holds a3-a2 a3xb2 c3xb2 c3-c2.");
}

#[test]
fn a_lost_game_costs_a_candy_and_is_saved() {
    let desk = Desk::new();
    run(&mut desk.command("candy --seed 1 --save cups.txt"), "1\n\n".repeat(60).as_bytes())
        .exits(0)
        .says("You win. Eat the candy");
    let saved = desk.ludus("candy --load cups.txt --train sharp --games 0 --json").json();
    assert!(saved["losses"].as_u64() > Some(0), "{saved}");
}

#[test]
fn training_stops_at_its_cap_and_goes_on_from_a_file() {
    let desk = Desk::new();
    let begun = desk.ludus("candy --train sharp --games 5 --seed 1 --save cups.txt --json").json();
    assert_eq!(begun["games"], 5);
    assert!(begun["unbeatable_since"].is_null());
    let finished = desk.ludus("candy --load cups.txt --train sharp --seed 2 --json").json();
    assert_eq!(finished["unbeatable_since"], finished["games"]);
    assert_eq!(finished["curve"][0]["from"], 1);
}

#[test]
fn a_saved_machine_is_replaced_only_by_its_own_next_version() {
    let desk = Desk::new();
    desk.ludus("candy --train sharp --games 5 --save cups.txt").exits(0);
    desk.ludus("candy --train sharp --games 1 --save other.txt").exits(0);
    let saved = desk.read("cups.txt");
    for start in ["", "--train random", "--load other.txt"] {
        desk.ludus(&format!("candy {start} --save cups.txt")).exits(1).says("exists already");
        assert_eq!(desk.read("cups.txt"), saved);
    }
    desk.ludus("candy --train sharp --games 1 --load ./cups.txt --save cups.txt").exits(0);
    assert_eq!(
        desk.ludus("candy --load cups.txt --train sharp --games 0 --json").json()["games"],
        6
    );
}

#[test]
fn a_seed_repeats_a_survey() {
    let survey = || ludus("candy --cups 19 --train random --runs 10 --seed 3 --json").json();
    assert_eq!(survey(), survey());
    assert_eq!(survey()["unbeatable"], 10);
}

#[test]
fn a_damaged_file_is_named_with_its_line_and_left_alone() {
    let (desk, damaged) = (Desk::new(), "candy-computer 1\ncups 31\n");
    desk.write("cups.txt", damaged);
    let ran = desk.ludus("candy --load cups.txt --save cups.txt --train sharp").exits(1);
    assert!(ran.err.contains("cups.txt: line 2"), "{ran:?}");
    assert_eq!(desk.read("cups.txt"), damaged);
}
