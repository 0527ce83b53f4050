//! Which of a crate's modules use which, as read from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

/// A path in Rust. That of a module starts from its crate's root, which is empty.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each `use` brings into scope.
    imports: BTreeMap<String, Segments>,
    /// The paths that it uses itself. A `pub use` only passes a name on.
    uses: Vec<Segments>,
}

/// The modules of one crate, without its tests.
pub struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// Reads the crate whose sources are in a folder.
    pub fn read(src: &Path) -> Crate {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Segments::new()]);
        while let Some(path) = unread.pop() {
            let stem = if path.is_empty() { "lib".into() } else { path.join("/") };
            let read = |ending| fs::read_to_string(src.join(format!("{stem}{ending}")));
            let mut module = Module::default();
            for item in
                syn::parse_file(&read(".rs").or_else(|_| read("/mod.rs")).unwrap()).unwrap().items
            {
                match item {
                    Item::Mod(inner) if inner.content.is_none() && inner.ident != "tests" => {
                        unread.push([&path[..], &[inner.ident.to_string()]].concat());
                    }
                    Item::Mod(inner) if inner.ident == "tests" => {}
                    item => module.visit_item(&item),
                }
            }
            modules.insert(path, module);
        }
        Crate(modules)
    }

    /// Each use that is part of a cycle, as `a -> b`. A folder counts as one module to those outside it.
    pub fn cycles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (user, module) in &self.0 {
            for used in module.uses.iter().filter_map(|path| self.home_of(user, path)) {
                let depth = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
                // Below their common folder, each is either one of its children or its own `mod.rs`.
                let name = |path: &Segments| {
                    format!(
                        "{}/{}",
                        path[..depth].join("/"),
                        path.get(depth).map_or("mod", |it| it)
                    )
                };
                edges.extend((*user != used).then(|| (name(user), name(&used))));
            }
        }
        let leads_to = |start: &String, goal: &String| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
            while let Some(from) = next.pop() {
                next.extend(
                    edges
                        .iter()
                        .filter(|edge| edge.0 == *from && seen.insert(&edge.1))
                        .map(|edge| &edge.1),
                );
            }
            seen.contains(goal)
        };
        edges
            .iter()
            .filter(|(from, to)| leads_to(to, from))
            .map(|(from, to)| format!("{from} -> {to}"))
            .collect()
    }

    /// The module that defines the item which a path names, following every `use` on the way.
    fn home_of(&self, scope: &Segments, path: &[String]) -> Option<Segments> {
        let (first, rest) = path.split_first()?;
        let child = [&scope[..], &path[..1]].concat();
        match (first.as_str(), self.0[scope].imports.get(first)) {
            ("crate", _) => self.home_of(&Segments::new(), rest),
            ("super", _) => self.home_of(&scope[..scope.len().saturating_sub(1)].to_vec(), rest),
            ("self", _) => self.home_of(scope, rest),
            _ if self.0.contains_key(&child) && !rest.is_empty() => self.home_of(&child, rest),
            (_, Some(import)) if import != &path[..1] => {
                let is_ours = ["crate", "super", "self"].contains(&&*import[0])
                    || self.0.contains_key(&[&scope[..], &import[..1]].concat());
                is_ours.then(|| self.home_of(scope, &[import, rest].concat()))?
            }
            _ => (!self.0.contains_key(&child)).then(|| scope.clone()),
        }
    }
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, before: &[String], is_own: bool) {
        let longer = |ident: &syn::Ident| match ident.to_string() {
            name if name == "self" && !before.is_empty() => before.to_vec(),
            name => [before, &[name]].concat(),
        };
        let (name, path) = match tree {
            UseTree::Path(step) => return self.add_use(&step.tree, &longer(&step.ident), is_own),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(tree, before, is_own));
            }
            UseTree::Glob(_) => (None, [before, &["*".into()]].concat()),
            UseTree::Name(last) => (longer(&last.ident).pop(), longer(&last.ident)),
            UseTree::Rename(last) => (Some(last.rename.to_string()), longer(&last.ident)),
        };
        self.uses.extend(is_own.then(|| path.clone()));
        self.imports.extend(name.map(|name| (name, path)));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&item.tree, &[], matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.uses.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// `pub(super)` is no use of anything.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
