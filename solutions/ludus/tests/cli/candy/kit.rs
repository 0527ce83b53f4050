//! `candy --kit`. The cards are read as a pupil reads them: from what is drawn.

use crate::support::{Desk, assert_says, ludus, sheets_printed};
use ludus_core::{Board, State};
use ludus_games::hexapawn::{Position, Side, Square, Table};
use ludus_hexapawn::candy::new_game;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::sync::LazyLock;

/// A position, and the two ends of each move in it.
type Picture = (Position, BTreeSet<(Square, Square)>);

/// A page of the kit for five groups. Making a kit trains many machines, so each is made only once.
fn page(cups: usize, name: &str) -> &'static str {
    type Pages = BTreeMap<OsString, String>;
    static KITS: LazyLock<BTreeMap<usize, Pages>> = LazyLock::new(|| {
        let kit = |options| {
            let desk = Desk::new();
            let command = format!("candy --kit kit --groups 5 {options}");
            desk.ludus(&command).exits(0).says("Once a group");
            let files = fs::read_dir(desk.path("kit")).unwrap().map(Result::unwrap);
            files.map(|it| (it.file_name(), fs::read_to_string(it.path()).unwrap())).collect()
        };
        [(19, kit("--cups 19")), (30, kit("")), (37, kit("--cups 37"))].into()
    });
    &KITS[&cups][&OsString::from(format!("{name}.html"))]
}

/// Each piece of the text that lies between a `start` and the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split_once(end).unwrap().0)
}

/// The squares on which an element's coordinates fall.
fn squares(element: &str) -> impl Iterator<Item = Square> {
    let numbers = element.split(['"', '(', ')', ' ']).filter_map(|word| word.parse::<f64>().ok());
    let mut cells = numbers.map(|number| number as usize / 100);
    std::iter::from_fn(move || Some(Square { col: cells.next()?, row: 2 - cells.next()? }))
}

fn read_card(card: &str) -> Picture {
    let mut position = Position { mover: Side::Black, board: vec![vec![None; 3]; 3] };
    for (shape, side) in [("class=\"circle\"", Side::White), ("class=\"cross\"", Side::Black)] {
        for pawn in between(card, shape, ">") {
            position[squares(pawn).next().unwrap()] = Some(side);
        }
    }
    // A line is drawn from the head back to the tail.
    let ends = |line| (squares(line).nth(1).unwrap(), squares(line).next().unwrap());
    (position, between(card, "<line", "stroke").map(ends).collect())
}

fn mirrored((position, moves): &Picture) -> Picture {
    let mut position = position.clone();
    position.board.iter_mut().for_each(|row| row.reverse());
    let flip = |square: Square| Square { col: 2 - square.col, ..square };
    (position, moves.iter().map(|&(from, to)| (flip(from), flip(to))).collect())
}

fn walk(table: &Table, faced: &mut BTreeSet<Picture>) {
    if table.turn().seat().is_none() {
        return;
    }
    if table.position().mover == Side::Black {
        let moves = table.moves().iter().map(|mv| (mv.from, mv.to)).collect();
        faced.insert((table.position().clone(), moves));
    }
    table.moves().iter().for_each(|mv| walk(&table.after(mv), faced));
}

#[test]
fn every_position_in_class_has_one_card_with_an_arrow_for_each_move() {
    for cups in [19, 30, 37] {
        let page = page(cups, "group-a4");
        assert_eq!(page.contains("never opens with the left"), cups == 30);
        assert_eq!(page.contains("Mirror images"), cups == 19);
        let cards = Vec::from_iter(between(page, "<article", "</article>").map(read_card));
        assert_eq!(cards.len(), cups);

        let (start, mut faced) = (new_game(), BTreeSet::new());
        for opening in start.moves().iter().filter(|mv| cups != 30 || mv.from.col != 0) {
            walk(&start.state().after(opening), &mut faced);
        }
        assert_eq!(faced.len(), if cups == 30 { 30 } else { 37 });
        for picture in &faced {
            let fits =
                |card: &&Picture| *card == picture || cups == 19 && mirrored(card) == *picture;
            assert_eq!(cards.iter().filter(fits).count(), 1, "{} of {cups}", picture.0);
        }
    }
}

#[test]
fn the_arrows_of_a_card_differ_without_colour() {
    let page = page(37, "group-letter");
    for card in between(page, "<article", "</article>") {
        let arrows = card.matches("<line").count();
        assert_eq!(BTreeSet::from_iter(between(card, "dasharray=\"", "\"")).len(), arrows);
        assert_eq!(BTreeSet::from_iter(between(card, "\"middle\">", "<")).len(), arrows);
    }
}

#[test]
fn the_teacher_is_told_what_to_buy_and_how_long_it_takes() {
    let (teacher, group) = (page(19, "teacher-a4"), page(19, "group-a4"));
    let texts = teacher.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    let words = texts.collect::<Vec<_>>().join(" ");
    assert_says(&words, "seen through 19 95");
    assert_says(&words, "Candies in all 47 235");
    for colour in ["Red", "Blue", "Yellow", "Green"] {
        let letter = format!(">{}</text>", &colour[..1]);
        let cards = between(group, "<article", "</article>");
        let count = cards.filter(|card| card.contains(&letter)).count();
        assert_says(&words, &format!("{colour} candies {count} {}", 5 * count));
    }
    let survey = ludus("candy --cups 19 --train sharp --runs 200 --seed 0 --json").json();
    assert_says(&words, &format!("plays to win {} ", survey["games"]["median"]));
}

#[test]
fn a_kit_that_cannot_be_written_harms_nothing() {
    let desk = Desk::new();
    desk.write("mine/group-a4.html", "my own");
    desk.ludus("candy --kit kit --groups 0").exits(2).says("--groups");
    desk.ludus("candy --kit kit").exits(2).says("--groups");
    desk.ludus("candy --kit kit --groups 2 --train sharp").exits(2).says("cannot be used with");
    desk.ludus("candy --kit mine --groups 2").exits(1).says("mine is not empty");
    desk.ludus("candy --kit mine/group-a4.html --groups 2").exits(1).says("can't write");
    assert_eq!(desk.read("mine/group-a4.html"), "my own");
    assert!(!desk.path("kit").exists() && !desk.path("mine/teacher-a4.html").exists());
}

#[test]
#[cfg_attr(not(has_chromium), ignore = "needs chromium")]
fn no_page_spills_onto_another_sheet() {
    // The mirrored machine has the longest rules, the largest has the longest score sheet, and Letter is the shorter paper.
    for (cups, name, sheets) in [(19, "group", 6), (37, "group", 8), (37, "teacher", 2)] {
        let desk = Desk::new();
        desk.write("page.html", page(cups, &format!("{name}-letter")));
        assert_eq!(sheets_printed(&desk, "page.html"), sheets, "{name}");
    }
}

#[test]
fn the_score_sheet_has_a_box_for_every_game_that_the_kit_expects() {
    let teacher = page(37, "teacher-a4");
    let row = between(teacher, "Moves at random", "</tr>").next().unwrap();
    let most: usize = between(row, " to ", "<").next().unwrap().parse().unwrap();
    let group = page(37, "group-a4");
    let last: usize = between(group, "–", "<").last().unwrap().parse().unwrap();
    assert!(most > 300 && last >= most, "{last} boxes for {most} games");
}

const LINES: [[usize; 3]; 8] =
    [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]];

/// Plays on from the paper's turn in every way that its four steps and any opponent allow. It returns how
/// many games the paper wins, and how many it draws.
fn play_paper(lists: &[Vec<usize>], own: &[usize], other: &[usize]) -> [usize; 2] {
    let has_line =
        |marks: &[usize]| LINES.iter().any(|line| line.iter().all(|it| marks.contains(it)));
    let with = |marks: &[usize], square| [marks, &[square]].concat();
    assert!(!has_line(other), "the paper loses with {own:?} to {other:?}");
    let empty = Vec::from_iter((1..=9).filter(|it| !own.contains(it) && !other.contains(it)));
    let completing =
        |marks| Vec::from_iter(empty.iter().copied().filter(|it| has_line(&with(marks, *it))));
    let listed = Vec::from_iter(lists[own.len()].iter().copied().find(|it| empty.contains(it)));
    let steps = [completing(own), completing(other), listed, empty.clone()];
    let mut tally = [0, 0];
    for square in steps.into_iter().find(|squares| !squares.is_empty()).unwrap() {
        let own = with(own, square);
        if has_line(&own) || empty.len() == 1 {
            tally[usize::from(!has_line(&own))] += 1;
            continue;
        }
        for reply in empty.iter().filter(|it| **it != square) {
            let [wins, draws] = play_paper(lists, &own, &with(other, *reply));
            tally = [tally[0] + wins, tally[1] + draws];
        }
    }
    tally
}

#[test]
fn the_intelligent_paper_never_loses() {
    let page = page(30, "group-a4");
    let table = between(page, "class=\"turns\"", "</table>").next().unwrap();
    let list = |cell: &str| Vec::from_iter(cell.split(", ").flat_map(str::parse::<usize>));
    let lists = Vec::from_iter(between(table, "<td>", "</td>").map(list));
    assert!(lists.len() == 5 && lists.iter().all(|list| list.len() <= 4), "{lists:?}");
    let [wins, draws] = play_paper(&lists, &[], &[]);
    assert!(wins > 4 * draws && draws > 0, "{wins} wins and {draws} draws");
}
