use crate::misuse::Misuse;
use crate::workspace::NeedsBuild;
use crate::{Game, Sources};
use anyhow::Result;
use axum::Router;
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches};
use ludus_core::text::SettingError;
use ludus_course::{Course, own_assignments};
use ludus_grader::Entry;
use ludus_grader::internal::{Edition, Planted};
use std::path::Path;

type Handler = dyn Fn(&ArgMatches, &Catalog) -> Result<()> + Sync;

/// A page that `serve` offers besides the games.
pub(crate) struct ServedPage {
    pub(crate) title: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) path: &'static str,
    pub(crate) routes: fn() -> Result<Router>,
}

/// Every assignment, game, further command and page that the command knows.
pub struct Catalog {
    sources: Sources,
    built_in: Vec<Entry>,
    /// Those of a course's own assignments that this program was built with.
    own: Vec<Entry>,
    games: Vec<Game>,
    pub(crate) commands: Vec<(Command, Box<Handler>)>,
    pub(crate) pages: Vec<ServedPage>,
}

impl Catalog {
    /// Some assignments, in a good order for a course. Each has its sources in `solutions/NAME`.
    pub fn new(sources: Sources, built_in: impl Into<Vec<Entry>>) -> Catalog {
        let (own, games, commands, pages) = Default::default();
        Catalog { sources, built_in: built_in.into(), own, games, commands, pages }
    }

    /// Adds the assignment that a course has in `assignments/NAME`.
    #[must_use]
    pub fn with_own(mut self, name: &'static str, entry: Entry) -> Catalog {
        self.own.push(entry.named(name));
        self
    }

    /// Adds a game that belongs to no assignment.
    #[must_use]
    pub fn with_game(mut self, game: Game) -> Catalog {
        self.games.push(game);
        self
    }

    /// Adds a command, which has the name and the options that clap derives for `C`.
    #[must_use]
    pub fn with_command<C>(mut self, run: fn(C, &Catalog) -> Result<()>) -> Catalog
    where
        C: CommandFactory + FromArgMatches + 'static,
    {
        let run = move |it: &ArgMatches, catalog: &Catalog| run(C::from_arg_matches(it)?, catalog);
        self.commands.push((C::command(), Box::new(run)));
        self
    }

    /// Adds a page to `serve`, whose front page links to `path`.
    #[must_use]
    pub fn with_page(
        mut self,
        title: &'static str,
        summary: &'static str,
        path: &'static str,
        routes: fn() -> Result<Router>,
    ) -> Catalog {
        self.pages.push(ServedPage { title, summary, path, routes });
        self
    }

    /// What the command is built from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The assignments that every course has.
    pub fn built_in(&self) -> &[Entry] {
        &self.built_in
    }

    /// The assignments that this program has the code of, in a course that has these of its own.
    pub(crate) fn built(&self, own: impl Fn(&str) -> bool) -> impl Iterator<Item = &Entry> {
        let both = [(&self.built_in, false), (&self.own, true)].into_iter();
        let all = both.flat_map(|(entries, is_own)| entries.iter().map(move |it| (it, is_own)));
        all.filter(move |(it, is_own)| own(it.name) == *is_own).map(|(it, _)| it)
    }

    /// Reads the course in a folder.
    pub(crate) fn course(&self, folder: &Path) -> Result<Course> {
        let own = own_assignments(folder);
        let built = self.built(|name| own.iter().any(|it| it == name));
        Course::open(folder, &Vec::from_iter(built.copied()))
    }

    /// The name of every assignment that a course could set.
    pub(crate) fn names(&self, course: &Course) -> Vec<String> {
        if course.folder.is_some() {
            return course.assignments().to_vec();
        }
        self.built_in.iter().map(|entry| entry.name.to_string()).collect()
    }

    /// Sees that this program has the code for some assignments. If it hasn't, [`main`](crate::main)
    /// hands the command over to one that has, so a command must ask before it changes anything.
    pub(crate) fn need(&self, course: &Course, names: &[String]) -> Result<()> {
        let built = || self.own.iter().map(|entry| entry.name.to_string());
        let own = || names.iter().map(|name| base(course, name)).filter(|name| course.owns(name));
        match &course.folder {
            Some(folder) if own().any(|name| !built().any(|it| it == name)) => {
                Err(NeedsBuild { course: folder.clone(), names: own().chain(built()).collect() }
                    .into())
            }
            _ => Ok(()),
        }
    }

    /// The error that has `main` build this program again, if it has a course's own code.
    pub(crate) fn outdated(&self, course: &Path) -> Option<NeedsBuild> {
        let names = self.own.iter().map(|entry| entry.name.to_string()).collect();
        (!self.own.is_empty()).then(|| NeedsBuild { course: course.into(), names })
    }

    /// The entry of the assignment that has this name, or that it is based on.
    pub fn entry(&self, course: &Course, name: &str) -> Result<Entry> {
        self.need(course, &[name.to_string()])?;
        let base = base(course, name);
        let found = self.built(|name| course.owns(name)).find(|it| it.name == base);
        found.copied().ok_or_else(|| unknown("assignment", name, &self.names(course)))
    }

    /// An assignment as a course sets it, under rules that are given as `KEY=VALUE`.
    pub fn edition(&self, course: &Course, name: &str, rules: &[String]) -> Result<Edition> {
        let mut edition = self.variant(course, name, rules)?;
        course.add_questions(&mut edition)?;
        Ok(edition)
    }

    /// The same without the course's added questions, which need not make sense in every variant.
    pub(crate) fn variant(&self, course: &Course, name: &str, rules: &[String]) -> Result<Edition> {
        let entry = self.entry(course, name)?;
        let edition = course.edition(entry, &name.to_lowercase(), rules, self.sources.digest());
        let mut edition = edition
            .map_err(|error| if error.is::<SettingError>() { Misuse::of(error) } else { error })?;
        let planted = self.sources.text(&format!("solutions/{}/{}", entry.name, Planted::PATH));
        if let Some(text) = planted.ok().filter(|_| !course.owns(entry.name)) {
            edition.read_planted(text)?;
        }
        Ok(edition)
    }

    /// Every game of a course, by name.
    pub fn games(&self, course: &Course) -> Result<Vec<Game>> {
        self.need(course, &self.names(course))?;
        Ok(self.built_games(course))
    }

    fn built_games(&self, course: &Course) -> Vec<Game> {
        let alone = self.games.iter().copied().filter(|game| !course.owns(game.name));
        let mut games: Vec<_> =
            alone.chain(self.built(|it| course.owns(it)).filter_map(Game::of)).collect();
        games.sort_by_key(|game| game.name);
        games
    }

    /// The game with this name, or that of the assignment which has it.
    pub(crate) fn game(&self, course: &Course, name: &str) -> Result<Game> {
        self.need(course, &[name.to_string()])?;
        let (games, base) = (self.built_games(course), base(course, name));
        games.iter().find(|game| game.name == base).copied().ok_or_else(|| {
            let mut names: Vec<_> = games.iter().map(|game| game.name.to_string()).collect();
            let unbuilt =
                |it: &String| course.owns(it) && !self.own.iter().any(|own| own.name == it);
            names.extend(self.names(course).into_iter().filter(unbuilt));
            unknown("game", name, &names)
        })
    }
}

/// The name of the assignment that has the code for this one.
pub(crate) fn base(course: &Course, name: &str) -> String {
    let name = name.to_lowercase();
    course.policy(&name).based_on.unwrap_or(name)
}

fn unknown(kind: &str, name: &str, names: &[String]) -> anyhow::Error {
    Misuse::of(format!("there is no {kind} `{name}`; choose from {}", names.join(", ")))
}
