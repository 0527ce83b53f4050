//! Each method of [`Hexapawn`] as a question.

use super::answers::{Drawn, Winner};
use super::arguments::{Making, Mirroring, Within};
use super::cup_arguments::{Candies, Filling, Lesson};
use super::spread::{DRAWS, Spread};
use super::{Cup, Hexapawn};
use ludus_core::seeded;
use ludus_protocol::{List, Questions};
use std::sync::Arc;

/// The questions that can be asked of a solution.
pub fn questions(solution: Arc<dyn Hexapawn>) -> Questions {
    Questions::about(solution)
        .with("moves POSITION", "moves W/ppp/.../PPP", |rules, position| {
            List::from_iter(rules.moves(&position))
        })
        .with("after POSITION MOVE", "after W/ppp/.../PPP b1-b2", |rules, Making(position, mv)| {
            rules.after(&position, mv)
        })
        .with("winner POSITION", "winner B/Pp./.../..P", |rules, position| {
            Winner(rules.winner(&position))
        })
        .with("won POSITION", "won W/ppp/.../PPP", |rules, Within::<16>(position)| {
            rules.is_won(&position)
        })
        .with("mirror POSITION", "mirror B/ppp/P../.PP", |rules, position| rules.mirror(&position))
        .with("mirror-move COLUMNS MOVE", "mirror-move 3 a1-a2", |rules, Mirroring(cols, mv)| {
            rules.mirror_move(mv, cols)
        })
        .with("faced POSITION", "faced W/pp/../PP", |rules, Within::<12>(start)| {
            List::from_iter(rules.faced(&start))
        })
        .with("fill POSITION MOVES, CUPS", "fill B/pp/P./.P b3-b2 b3xa2", |rules, new: Filling| {
            tidied(rules.fill(&new.cups, &new.position, &new.moves))
        })
        .with("draw CANDIES", "draw b3-b2 b3xa2", |rules, Candies::<1>(candies)| {
            Drawn(rules.draw(&candies, &mut seeded(0)))
        })
        .with("spread CANDIES", "spread b3-b2 b3xa2", |rules, Candies::<DRAWS>(candies)| {
            let mut rng = seeded(0);
            Spread::of(|| Drawn(rules.draw(&candies, &mut rng)))
        })
        .with("learn RESULT CUPS", "learn lost B/pp/P./.P +b3-b2 b3xa2", |rules, game: Lesson| {
            tidied(rules.learn(&game.cups, &game.drawn, game.won))
        })
        .finish()
}

fn tidied(cups: Vec<Cup>) -> List<Cup> {
    cups.into_iter().map(Cup::tidied).collect()
}
