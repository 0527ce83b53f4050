//! The comments that all markers share.

use crate::decision::{Comment, keep_standing, plain};
use crate::{Judgement, Opinion};
use std::collections::{BTreeMap, BTreeSet};

/// A marker's page gives each new comment an id. Two ids that have the same words are one comment.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    /// The decisions that stand. A comment that has been deleted has none.
    by_id: BTreeMap<String, Vec<Opinion>>,
    ids_by_words: BTreeMap<String, BTreeSet<String>>,
}

/// One comment, under all of its ids.
pub struct SharedComment<'a> {
    pub ids: &'a BTreeSet<String>,
    /// There is at least one.
    pub views: Vec<CommentView<'a>>,
}

/// What one marker says that a comment is.
pub struct CommentView<'a> {
    pub id: &'a str,
    pub opinion: &'a Opinion,
    pub comment: &'a Comment,
}

impl Comments {
    /// Takes every marker's decision about one id, in place of those that it had.
    pub fn set(&mut self, id: &str, mut decisions: Vec<Opinion>) {
        if let Some(words) = self.words_of(id) {
            let ids = self.ids_by_words.entry(words.clone()).or_default();
            ids.remove(id);
            if ids.is_empty() {
                self.ids_by_words.remove(&words);
            }
        }
        if decisions.is_empty() {
            self.by_id.remove(id);
            return;
        }
        keep_standing(&mut decisions);
        self.by_id.insert(id.into(), decisions);
        if let Some(words) = self.words_of(id) {
            self.ids_by_words.entry(words).or_default().insert(id.into());
        }
    }

    pub fn get(&self, id: &str) -> Option<SharedComment<'_>> {
        self.with_words(&self.words_of(id)?)
    }

    /// The comment that has these words, whatever their case and spacing.
    pub fn with_words(&self, text: &str) -> Option<SharedComment<'_>> {
        self.ids_by_words.get(&plain(text)).map(|ids| self.under(ids))
    }

    /// Those that have each of some words in them, in alphabetical order.
    pub fn search(&self, wanted: &str) -> impl Iterator<Item = SharedComment<'_>> {
        let wanted = plain(wanted);
        self.ids_by_words
            .iter()
            .filter(move |(words, _)| wanted.split(' ').all(|word| words.contains(word)))
            .map(|(_, ids)| self.under(ids))
    }

    pub fn is_deleted(&self, id: &str) -> bool {
        self.by_id.get(id).is_some_and(Vec::is_empty)
    }

    fn under<'a>(&'a self, ids: &'a BTreeSet<String>) -> SharedComment<'a> {
        SharedComment { ids, views: ids.iter().flat_map(|id| self.views_of(id)).collect() }
    }

    fn words_of(&self, id: &str) -> Option<String> {
        self.views_of(id).next().map(|view| plain(&view.comment.text))
    }

    fn views_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = CommentView<'a>> {
        self.by_id.get(id).into_iter().flatten().filter_map(move |opinion| {
            let Some(Judgement::Comment(comment)) = &opinion.entry.value else { return None };
            Some(CommentView { id, opinion, comment })
        })
    }
}

impl<'a> SharedComment<'a> {
    /// Its words, and its points unless those are in dispute.
    pub fn comment(&self) -> &'a Comment {
        self.views[0].comment
    }

    pub fn is_disputed(&self) -> bool {
        self.views.iter().any(|view| view.comment.points != self.comment().points)
    }
}
