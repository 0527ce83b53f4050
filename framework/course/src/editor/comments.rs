//! Changing a shared comment for everybody who has it.

use super::{Change, Editor, Invalid, Target};
use crate::StudentGrade;
use anyhow::{Context, Result, ensure};
use ludus_gradebook::{Comment, Decision, Judgement, Opinions, SharedComment};
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap};

/// It has only what the marker changed, so a page that is out of date puts nothing back.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CommentEdit {
    id: String,
    version: String,
    text: Option<String>,
    points: Option<f64>,
    /// The points that the marker was shown. A colleague's other points are not overruled.
    seen_points: Vec<f64>,
    #[serde(default)]
    deletes: bool,
}

impl Editor {
    /// The changes that make an edit, to the comment as it is now.
    pub fn changes_for(&mut self, edit: CommentEdit) -> Result<Vec<Change>> {
        self.catch_up()?;
        let comments = &self.grades.scheme.comments;
        if edit.deletes && comments.is_deleted(&edit.id) {
            return Ok(Vec::new());
        }
        let shared =
            comments.get(&edit.id).context(Invalid("that comment has been deleted".into()))?;
        let changes_words_only = edit.points.is_none() && !edit.deletes;
        ensure!(
            !(changes_words_only && shared.is_disputed()),
            Invalid("its points are in dispute, so give those too".into())
        );
        let now = shared.comment();
        let value = (!edit.deletes).then(|| {
            let text = edit.text.unwrap_or_else(|| now.text.clone());
            Judgement::Comment(Comment { text, points: edit.points.unwrap_or(now.points) })
        });
        let gives_way = |points: f64| {
            edit.points.is_none_or(|new| new == points || edit.seen_points.contains(&points))
        };
        let change = |id: &String| {
            let overruled =
                shared.views.iter().filter(|it| it.id == id && gives_way(it.comment.points));
            let versions = overruled.map(|it| it.opinion.entry.version.clone());
            let entry = Decision {
                version: edit.version.clone(),
                // A request that is sent twice must not overrule itself.
                replaces: versions.filter(|version| *version != edit.version).collect(),
                value: value.clone(),
                ..Decision::default()
            };
            Change {
                to: Target::Comments,
                key: id.clone(),
                entry: Some(entry),
                is_undo: false,
                undoes: None,
            }
        };
        Ok(shared.ids.iter().map(change).collect())
    }

    /// For each of some comments, how many students have it.
    pub fn count_students(&self, comments: &[SharedComment]) -> Vec<usize> {
        let ids =
            comments.iter().zip(0..).flat_map(|(it, at)| it.ids.iter().map(move |id| (&**id, at)));
        let (places, mut counts) =
            (HashMap::<&str, usize>::from_iter(ids), vec![0; comments.len()]);
        for row in &self.grades.rows {
            let own: BTreeSet<_> = comment_ids(row).filter_map(|id| places.get(id)).collect();
            own.into_iter().for_each(|at| counts[*at] += 1);
        }
        counts
    }

    /// Reads a comment that has just been changed, and returns the places of those whom that may move.
    pub(super) fn read_comment(&mut self, id: &str) -> Result<Vec<usize>> {
        let ids_now =
            |editor: &Editor| editor.grades.scheme.comments.get(id).map(|it| it.ids.clone());
        let (before, was_deleted) = (ids_now(self), self.grades.scheme.comments.is_deleted(id));
        self.read_comments()?;
        let after = ids_now(self);
        let is_new =
            before.is_none() && !was_deleted && after.as_ref().is_some_and(|ids| ids.len() == 1);
        let ids: BTreeSet<String> = before.into_iter().chain(after).flatten().collect();
        // The facts also have the uses of a comment that was deleted, which an undo brings back.
        let has_it =
            |at: &usize| used_in(&self.grades.rows[*at].facts.opinions).any(|id| ids.contains(id));
        Ok((0..if is_new { 0 } else { self.grades.rows.len() }).filter(has_it).collect())
    }
}

/// The id of each comment that a student has.
pub fn comment_ids(row: &StudentGrade) -> impl Iterator<Item = &str> {
    used_in(&row.grade.assessment.opinions)
}

fn used_in(opinions: &Opinions) -> impl Iterator<Item = &str> {
    opinions.values().flatten().filter_map(|opinion| opinion.entry.value.as_ref()?.comment_id())
}
