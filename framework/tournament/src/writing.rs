//! The files that a finished tournament leaves.

use crate::entrant::Hindrance;
use crate::standings::{Absentee, Standing};
use crate::{Standings, Tournament};
use anyhow::Result;
use ludus_course::Course;
use ludus_course::sheet::{self, as_text};
use ludus_grader::internal::{names_in, write_whole};
use ludus_protocol::turn_question;
use ludus_student::{RUNNER, clipped, printable, rows};
use std::collections::BTreeMap;
use std::fs;

const FEEDBACK: &str = "feedback";

impl Tournament<'_> {
    /// The page, in a tournament's folder.
    pub const PAGE: &'static str = "tournament.html";

    /// Writes the page, the table, and a note for each student. Unless staff have asked for
    /// names, the page has nothing that says who anybody is.
    pub fn publish(&self, standings: &Standings, course: &Course) -> Result<()> {
        let write = |path: &str, bytes: &[u8]| write_whole(&self.folder.join(path), bytes);
        write(Self::PAGE, self.page(standings, course)?.as_bytes())?;
        write("ranking.csv", &table(standings)?)?;

        let ranked = standings
            .ranking
            .iter()
            .map(|it| (&it.students, self.note(it, standings.ranking.len())));
        let notes = ranked.chain(standings.absent.iter().map(|it| (&it.students, regrets(it))));
        let notes = notes.flat_map(|(students, note)| {
            students.iter().map(move |id| (format!("{id}.txt"), note.clone()))
        });
        let (notes, folder) = (BTreeMap::from_iter(notes), self.folder.join(FEEDBACK));
        fs::create_dir_all(&folder)?;
        for stale in names_in(&folder)
            .iter()
            .filter(|name| name.ends_with(".txt") && !notes.contains_key(*name))
        {
            fs::remove_file(folder.join(stale))?;
        }
        notes
            .iter()
            .try_for_each(|(name, note)| write(&format!("{FEEDBACK}/{name}"), note.as_bytes()))
    }

    /// What one student is told. It holds nothing about anybody else.
    fn note(&self, standing: &Standing, players: usize) -> String {
        let Standing {
            rank,
            nickname,
            rating,
            interval: [low, high],
            wins,
            draws,
            losses,
            forfeits,
            ..
        } = standing;
        let mut found = vec![
            ("nickname", nickname.clone()),
            ("rank", format!("{rank} of {players}. This changes no mark.")),
            ("rating", format!("{rating} (95% interval: {low} to {high})")),
            ("games", format!("{wins} won, {draws} drawn, {losses} lost")),
        ];
        if let Some((_, first)) = &standing.first_forfeit {
            found.extend([
                (
                    "forfeits",
                    format!("It lost {forfeits} of them by making no legal move. The first:"),
                ),
                (
                    "position",
                    self.referee
                        .game
                        .draw(&first.position)
                        .unwrap_or_else(|_| first.position.clone()),
                ),
                ("problem", first.reason.clone()),
                ("repeat", format!("{RUNNER} ask {}", turn_question(&first.position, first.seed))),
            ]);
        }
        let found: Vec<_> =
            found.into_iter().map(|(label, text)| (label.to_string(), text)).collect();
        format!("Your player in the tournament\n\n{}\n", rows(&found))
    }
}

fn regrets(Absentee { reason, detail, .. }: &Absentee) -> String {
    // What needs attention may name another student's files.
    let detail =
        if *reason == Hindrance::NeedsAttention { "Please ask a member of staff." } else { detail };
    let detail = detail.lines().take(120).map(clipped).collect::<Vec<_>>().join("\n");
    format!("You had no player in the tournament: {reason}.\n\n{detail}\n")
}

fn table(standings: &Standings) -> Result<Vec<u8>> {
    let heading = "rank student name nickname rating low high wins draws losses forfeits absent";
    let who = |students: &[String], name: &str, nickname: &str| {
        [&students.join(" "), name, nickname].map(as_text)
    };
    let ranked = standings.ranking.iter().map(|it| {
        let ratings = [it.rating, it.interval[0], it.interval[1]].map(|it| it.to_string());
        let games = [it.wins, it.draws, it.losses, it.forfeits].map(|it| it.to_string());
        [
            &[it.rank.to_string()][..],
            &who(&it.students, &it.name, &it.nickname),
            &ratings,
            &games,
            &[String::new()],
        ]
        .concat()
    });
    let absent = standings.absent.iter().map(|it| {
        let why = printable(
            format!("{}. {}", it.reason, it.detail.lines().next().unwrap_or_default()).trim(),
        );
        [
            &[String::new()][..],
            &who(&it.students, &it.name, &it.nickname),
            &vec![String::new(); 7],
            &[why],
        ]
        .concat()
    });
    sheet::write(
        [heading.split(' ').map(String::from).collect()].into_iter().chain(ranked).chain(absent),
        b',',
    )
}
