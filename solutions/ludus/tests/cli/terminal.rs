//! `play`, with its input piped in.

use crate::support::{Desk, Ran, run};

fn play(arguments: &str, input: &[u8]) -> Ran {
    run(&mut Desk::new().command(&format!("play {arguments} --seed 1")), input).exits(0)
}

#[test]
fn a_whole_game_by_text_and_by_number() {
    play(
        "flip --from 1.2/6 --second human",
        b"FLIP 1\nplay .2\n1\nplay 6\ntake 2\nplay 6\ntake none\nn\n",
    )
    .says("╔═══════╗")
    .says("│ ●   ● │")
    .says("Turn Player Move Position after 1 Player 1 flip 1 6/.26")
    .says("Player 2 (human) wins. Score: Player 1 has 0 and Player 2 has 2, in a match to 50.")
    .says("Another round? [Y/n] n");
}

#[test]
fn an_illegal_move_gets_its_reason() {
    play(
        "flip --from 1.2/.5/134/  --second human",
        b"flip 2\nflip 3\nplay 5\ntake 1\n9\njump\n\xff\nplay .5\nflip 5\ntake 1 4\n",
    )
    .says("your 2 is locked")
    .says("you have no 3")
    .says("the opponent's 5 is locked, so it is `.5`")
    .says("no take-back is due")
    .says("No move has the number 9.")
    .says("`jump` is not a move")
    .says("the take-back comes first")
    .says("that totals 5, and the most that you can take now is 4");
}

#[test]
fn help_hint_undo_and_quit() {
    play("tic-tac-toe --from X../.O./...", b"undo\nhelp\nc2\nundo\nhint\nquit\n")
        .says("You have no move to undo.")
        .says("Three in a line wins.")
        .says("Took back 2 moves.")
        .says("you can hold a draw")
        .says("X (human) leaves the game.");
}

#[test]
fn the_end_of_input_ends_the_game_and_a_pipe_gets_no_colour() {
    let ran = play("flip", b"").says("The lower total starts").says("leaves the game.");
    assert!(!ran.out.contains('\x1b'));
    let coloured = |variable| {
        run(
            Desk::new().command("play tic-tac-toe").env("CLICOLOR_FORCE", "1").env(variable, "1"),
            b"",
        )
    };
    assert!(coloured("UNRELATED").out.contains('\x1b'));
    assert!(!coloured("NO_COLOR").out.contains('\x1b'));
}

#[test]
fn a_match_goes_to_fifty_and_a_seed_repeats_it() {
    let once = || play("flip --rule dice=3 --first random", "\n".repeat(30).as_bytes());
    assert_eq!(once().says("Player 2 (perfect) wins the match. Another match?").out, once().out);
}

#[test]
fn flags_offers_three_games_and_prints_the_turns() {
    play("flags", b"9\nno-flag\ntake 4\ntake 1\n3\n3\n3\n3\n3\nresign\n")
        .says("3) five-flags")
        .says("Type a number from 1 to 4")
        .says("You lose if you are left with no flags")
        .says("doesn't let you take 4")
        .says("Turn Player Move Position after 1 Player 1 take 1 20");
}

#[test]
fn the_computer_wins_every_challenge_from_the_seat_that_it_chooses() {
    let challenge = |seed| {
        let input = format!("4\n{}", "1\n2\n3\n4\n5\n6\n7\n8\n9\n".repeat(60));
        let ran =
            run(&mut Desk::new().command(&format!("play flags --seed {seed}")), input.as_bytes());
        ran.says("(perfect) wins.").out.contains("chooses to go first")
    };
    let went_first = (0..20).filter(|seed| challenge(*seed)).count();
    assert!((1..20).contains(&went_first));
}

#[test]
fn a_person_is_led_through_an_acey_deucey_and_a_blocked_turn() {
    let typed = b"enter on 0\npass\n0 to 2\ndouble 6\nenter on 5\n1\n1\n1\n";
    play("acey-deucey --from 1/w:15/w:15/12", typed)
        .says("stage 1 of 3")
        .says("Type `double 1` to `double 6`.")
        .says("The named double gives four moves: 3 left.")
        .says("Chance: roll");
    play("acey-deucey --from 1/w:14,b:1/w:11,2:2,3:2/34", b"\n")
        .says("The piece on the bar is blocked")
        .says("(human): pass");
}

#[test]
fn a_number_takes_that_many_flags() {
    play("flags --rule takes=2,7", b"2\n").says("2) take 2 7) take 7").says("(human): take 2");
    play("flags --rule takes=2,7", b"4\n").says("this game doesn't let you take 4 at a time");
}
