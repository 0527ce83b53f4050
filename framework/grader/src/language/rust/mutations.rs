//! The small changes that are worth making to Rust. Many kinds are those of cargo-mutants.
//!
//! Nothing here knows a type. A change that doesn't build is dropped later.

use crate::code::{Mutation, neighbours};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Lit, Stmt, UnOp};

const OPERATORS: [(&str, &[&str]); 17] = [
    ("==", &["!="]),
    ("!=", &["=="]),
    ("<", &["<=", ">"]),
    ("<=", &["<", ">"]),
    (">", &[">=", "<"]),
    (">=", &[">", "<"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+", "/"]),
    ("/", &["*", "%"]),
    ("%", &["/"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("..", &["..="]),
    ("..=", &[".."]),
];

/// Words that can each stand for the other.
const OPPOSITES: [[&str; 2]; 11] = [
    ["sum", "product"],
    ["true", "false"],
    ["any", "all"],
    ["min", "max"],
    ["min_by_key", "max_by_key"],
    ["first", "last"],
    ["is_some", "is_none"],
    ["is_ok", "is_err"],
    ["saturating_add", "saturating_sub"],
    ["take", "skip"],
    ["break", "continue"],
];

/// Calls that can be left out of a chain, which then often has the same type.
const NEEDLESS: [&str; 12] = [
    "abs",
    "after",
    "filter",
    "max",
    "min",
    "other",
    "pow",
    "rev",
    "saturating_sub",
    "skip",
    "take",
    "trim",
];

pub(super) fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// The names that follow each `value.` or `Type::` in a file. One can easily be put for another.
#[derive(Default)]
pub(super) struct Vocabulary(BTreeMap<String, BTreeSet<String>>);

impl Vocabulary {
    pub(super) fn of(file: &syn::File) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.visit_file(file);
        vocabulary
    }

    /// The two names that follow this one, in a circle.
    fn others(&self, owner: &str, name: &str) -> Vec<String> {
        let names: Vec<_> = self.0.get(owner).into_iter().flatten().collect();
        let (before, after) = names.split_at(names.partition_point(|it| it.as_str() <= name));
        after
            .iter()
            .chain(before)
            .filter(|it| **it != name)
            .take(2)
            .map(|it| it.to_string())
            .collect()
    }
}

impl Visit<'_> for Vocabulary {
    fn visit_expr(&mut self, expression: &Expr) {
        if let Some((owner, name)) = owner_and_name(expression) {
            self.0.entry(owner).or_default().insert(name.to_string());
        }
        visit::visit_expr(self, expression);
    }
}

fn owner_and_name(expression: &Expr) -> Option<(String, &syn::Ident)> {
    match expression {
        Expr::Field(syn::ExprField { base, member: syn::Member::Named(name), .. }) => match &**base
        {
            Expr::Path(base) => Some((base.path.get_ident()?.to_string(), name)),
            _ => None,
        },
        Expr::Path(it) => match Vec::from_iter(&it.path.segments)[..] {
            [owner, name] => Some((format!("{}::", owner.ident), &name.ident)),
            _ => None,
        },
        _ => None,
    }
}

/// The changes to the body of one function, which is in `text`.
pub(super) fn changes_in(
    block: &Block,
    item: usize,
    text: &str,
    vocabulary: &Vocabulary,
) -> Vec<Mutation> {
    let mut finder = Finder { text, vocabulary, found: Vec::new() };
    finder.visit_block(block);
    let (body, on_one_line) =
        (range_of(block), |it: &Range<usize>| !text[it.clone()].contains('\n'));
    let found = finder.found.into_iter().filter(|(range, _)| on_one_line(range));
    found
        .map(|(range, new)| Mutation {
            item,
            copy_at: body.start + 1,
            body: body.clone(),
            range,
            new,
        })
        .collect()
}

struct Finder<'a> {
    text: &'a str,
    vocabulary: &'a Vocabulary,
    found: Vec<(Range<usize>, String)>,
}

impl Finder<'_> {
    fn add(&mut self, range: Range<usize>, all: impl IntoIterator<Item: ToString>) {
        self.found.extend(all.into_iter().map(|new| (range.clone(), new.to_string())));
    }

    /// Puts other operators for an operator, or its opposite for a word.
    fn swap(&mut self, range: Range<usize>) {
        let old = &self.text[range.clone()];
        let operators = OPERATORS.iter().filter(|(it, _)| *it == old).flat_map(|(_, new)| *new);
        let opposites = OPPOSITES.iter().filter(|pair| pair.contains(&old)).flatten();
        self.add(range, operators.chain(opposites).filter(|new| **new != old));
    }

    fn negate(&mut self, test: &Expr) {
        if matches!(test, Expr::MethodCall(_) | Expr::Call(_) | Expr::Field(_) | Expr::Path(_)) {
            let start = range_of(test).start;
            self.add(start..start, ["!"]);
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::Expr(_, Some(_)) = statement {
            self.add(range_of(statement), [""]);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        if let Some((owner, name)) = owner_and_name(expression) {
            self.add(range_of(name), self.vocabulary.others(&owner, &name.to_string()));
        }
        match expression {
            Expr::Binary(it) => {
                self.swap(range_of(&it.op));
                if matches!(it.op, syn::BinOp::And(_) | syn::BinOp::Or(_)) {
                    self.negate(&it.left);
                    self.negate(&it.right);
                }
            }
            Expr::Range(it) if it.end.is_some() => self.swap(range_of(&it.limits)),
            Expr::MethodCall(it) => {
                self.swap(range_of(&it.method));
                let dot = range_of(&it.dot_token).start;
                let is_a_loop =
                    ["map", "filter", "any", "all"].iter().any(|name| it.method == name);
                self.add(dot..dot, is_a_loop.then_some(".skip(1)"));
                let is_needless = NEEDLESS.iter().any(|name| it.method == name);
                self.add(dot..range_of(it).end, is_needless.then_some(""));
            }
            Expr::Break(_) | Expr::Continue(_) => self.swap(range_of(expression)),
            Expr::Unary(syn::ExprUnary { op: op @ (UnOp::Not(_) | UnOp::Neg(_)), .. }) => {
                self.add(range_of(op), [""]);
            }
            Expr::Path(it)
                if ["seat", "side", "mover", "me"].iter().any(|name| it.path.is_ident(name)) =>
            {
                let end = range_of(it).end;
                self.add(end..end, [".other()"]);
            }
            Expr::If(it) => self.negate(&it.cond),
            Expr::Lit(it) => match &it.lit {
                Lit::Int(number) => self.add(range_of(number), neighbours(&number.to_string())),
                other => self.swap(range_of(other)),
            },
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_type(&mut self, _: &syn::Type) {}
}
