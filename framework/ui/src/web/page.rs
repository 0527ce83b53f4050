//! What each seat's browser is told. `assets/api.js` gives the same shapes as types.

use super::open_game::{Occupant, OpenGame, Proposal};
use super::voice::Voice;
use crate::narrator::Narrator;
use ludus_core::text::{About, Figure, Scene, Shape};
use ludus_core::{BySeat, Seat};
use serde_json::{Value, json};

/// Beyond these, a move is typed out, and the table of turns shows only the latest.
const MOST_MOVES: usize = 200;
const MOST_TURNS: usize = 500;

pub(super) fn pages(open_game: &OpenGame) -> BySeat<Value> {
    let OpenGame { session, about, .. } = open_game;
    let (view, record) = (session.view(), session.record());
    let story = view.story.as_ref().filter(|_| record.is_empty());

    BySeat::from_fn(|seat| {
        let voice = open_game.voice(seat);
        let turns = record.iter().zip(1..).skip(record.len().saturating_sub(MOST_TURNS));
        let turns: Value = turns
            .map(|(entry, number)| json!([number, voice.actor(entry), entry.mv, entry.position]))
            .collect();
        let news =
            Vec::from_iter(story.into_iter().chain([&open_game.news[seat]]).map(String::as_str))
                .join(" ");
        let other = &open_game.occupants[seat.other()];
        let proposal = open_game.proposal.map(|(asker, what)| {
            json!({"action": if what == Proposal::Undo { "undo" } else { "again" }, "isYours": asker == seat})
        });
        let is_awaited = view.awaited == Some(seat) && !open_game.has_an_empty_seat();
        let hint = open_game.hint.as_ref().filter(|_| is_awaited);
        json!({
            "version": open_game.version,
            "title": about.title,
            "rules": about.rules,
            "notation": about.notation,
            "seats": Seat::ALL.map(|seat| about.seats[seat]),
            "seat": seat as usize,
            "opponent": voice.opponent,
            "invitation": if let Occupant::Nobody(invitation) = other { invitation.as_deref() } else { None },
            "hasFriend": *other != Occupant::Computer,
            "isWaiting": open_game.has_an_empty_seat(),
            "mayInvite": open_game.is_open(seat.other()),
            "yourTurn": is_awaited,
            "moves": view.moves[..if is_awaited { view.moves.len().min(MOST_MOVES) } else { 0 }],
            "drawing": view.drawing,
            "scene": session.scene(seat).map(|it| scene(it, about, voice)),
            "news": news.trim(),
            "hint": hint.map(|hint| json!({"move": hint.mv, "text": Narrator::hint(Some(hint))})),
            "undoIsAsked": matches!(open_game.proposal, Some((_, Proposal::Undo))),
            "proposal": proposal,
            "turns": turns,
            "score": voice.score(&view, about),
            "result": voice.result(&view),
            "fault": null,
        })
    })
}

/// Marks the pages as the last of a game whose code went wrong, without running any more of it.
pub(super) fn stop(pages: &mut BySeat<Value>, version: u64, fault: &str) {
    for seat in Seat::ALL {
        pages[seat]["version"] = version.into();
        pages[seat]["fault"] = fault.into();
    }
}

/// A mat that is named after a seat is captioned as the rest of the page calls that player.
fn scene(scene: Scene, about: &About, voice: Voice) -> Value {
    let captioned = |figure: &Figure| {
        let owner = Seat::ALL.into_iter().find(|seat| about.seats[*seat] == figure.name);
        let mut json = figure_json(figure);
        json["caption"] = owner.map(|seat| voice.name(seat)).into();
        json
    };
    json!({
        "size": scene.size,
        "figures": Value::from_iter(scene.figures.iter().map(captioned)),
        "gestures": scene.gestures,
        "inAnyOrder": scene.in_any_order,
        "prompt": scene.prompt,
    })
}

/// A figure as a page's script takes it.
pub fn figure_json(figure: &Figure) -> Value {
    let (shape, pips) = match figure.shape {
        Shape::Mat => ("mat", 0),
        Shape::Square => ("square", 0),
        Shape::ShadedSquare => ("shaded-square", 0),
        Shape::PointUp => ("point-up", 0),
        Shape::PointDown => ("point-down", 0),
        Shape::Die(pips) => ("die", pips),
        Shape::LockedDie(pips) => ("locked-die", pips),
        Shape::Flag => ("flag", 0),
        _ => ("label", 0),
    };
    let counters = figure.counters.map(|(seat, sign, count)| (seat as usize, sign, count));
    json!({"name": figure.name, "shape": shape, "pips": pips, "area": figure.area, "counters": counters})
}
