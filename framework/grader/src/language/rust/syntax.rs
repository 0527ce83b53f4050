//! Finding the functions and constants in Rust, and the places where a step is taken.

use super::mutations::{Vocabulary, changes_in, range_of};
use crate::code::{Code, Item, LONGEST_BODY, words};
use anyhow::{Context, Result};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;
use std::thread;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, ReturnType, Signature};

/// The parser recurses for each level of a syntax tree, and finding where a node is takes a pass over
/// it. So a file whose tree may be deeper than this is left out.
const DEEPEST: usize = 500;

/// Ample for a tree of that depth. Stack that the parser doesn't use costs nothing.
const STACK_BYTES: usize = 64 << 20;

const STEP: &str = " crate::ludus_probe::step(); ";

/// Adds what is in one file to the code. A file that is not Rust by itself adds nothing.
pub(super) fn read(code: &mut Code, file: &str, text: &str) -> Result<()> {
    let read = || {
        let Some((tokens, ranges)) = lex(text) else { return };
        let Ok(tree) = syn::parse2::<syn::File>(tokens) else { return };
        code.add_file(file, text, ranges);
        Reader { code, file, owner: None, vocabulary: Vocabulary::of(&tree) }.visit_file(&tree);
    };
    on_a_large_stack(read).with_context(|| format!("can't read {file}"))
}

/// Where each token is, in order.
pub(super) fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut ranges = on_a_large_stack(|| Some(lex(text)?.1)).flatten().unwrap_or_default();
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// A thread of its own also frees the text, which `proc_macro2` keeps for as long as a thread lives.
fn on_a_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    let parser = thread::Builder::new().stack_size(STACK_BYTES);
    thread::scope(|scope| parser.spawn_scoped(scope, work).ok()?.join().ok())
}

/// The tokens, and where those are that are not comments.
fn lex(text: &str) -> Option<(TokenStream, Vec<Range<usize>>)> {
    let tokens = text.parse::<TokenStream>().ok()?;
    let is_code = |it: &Range<usize>| !["//", "/*"].iter().any(|c| text[it.start..].starts_with(c));
    is_shallow(tokens.clone(), DEEPEST, &is_code)
        .then(|| (tokens.clone(), token_ranges(tokens, &is_code)))
}

/// Whether the tree of some tokens is sure to be no deeper than `most`. Each token may add a level to
/// its expression, as in `a.b().c()`. A new statement, item or element of a list starts again.
fn is_shallow(tokens: TokenStream, most: usize, is_code: &dyn Fn(&Range<usize>) -> bool) -> bool {
    let (mut run, mut groups, mut is_in_brackets, mut is_after_block) =
        (0, Vec::new(), false, false);
    let fits = |run: usize, groups: &mut Vec<TokenStream>| {
        run <= most && groups.drain(..).all(|inside| is_shallow(inside, most - run, is_code))
    };
    for token in tokens.into_iter().filter(|token| is_code(&token.span().byte_range())) {
        let starts_again = match &token {
            TokenTree::Punct(mark) => {
                // Between these, a comma may not be the end of anything.
                is_in_brackets |= matches!(mark.as_char(), '<' | '|');
                mark.as_char() == ';'
                    || mark.as_char() == '#' && is_after_block
                    || mark.as_char() == ',' && !is_in_brackets
            }
            TokenTree::Ident(word) => {
                is_after_block && !["else", "as", "in"].iter().any(|it| word == it)
            }
            _ => false,
        };
        if starts_again {
            if !fits(run, &mut groups) {
                return false;
            }
            (run, is_in_brackets) = (0, false);
        }
        run += 1;
        is_after_block =
            matches!(&token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
        if let TokenTree::Group(group) = token {
            groups.push(group.stream());
        }
    }
    fits(run, &mut groups)
}

/// A doc comment is made of tokens too, and the first of them begins where the comment does.
fn token_ranges(tokens: TokenStream, is_code: &dyn Fn(&Range<usize>) -> bool) -> Vec<Range<usize>> {
    let ranges = |tree| match tree {
        TokenTree::Group(group) => {
            let ends = [group.span_open(), group.span_close()].map(|it| it.byte_range());
            [ends.into(), token_ranges(group.stream(), is_code)].concat()
        }
        token => vec![token.span().byte_range()],
    };
    tokens.into_iter().filter(|it| is_code(&it.span().byte_range())).flat_map(ranges).collect()
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut texts = attributes.iter().filter_map(|it| it.span().source_text());
    texts.any(|text| text.starts_with('#') && words(&text).any(|word| word == "test"))
}

struct Reader<'a> {
    code: &'a mut Code,
    file: &'a str,
    /// The type whose `impl` is being read.
    owner: Option<String>,
    vocabulary: Vocabulary,
}

impl Reader<'_> {
    fn add_constant(&mut self, name: &syn::Ident, range: Range<usize>) {
        let (file, names) = (self.file.to_string(), vec![name.to_string()]);
        self.code.items.push(Item { file, range, names, is_constant: true, ..Item::default() });
    }

    fn add_type(&mut self, name: &syn::Ident, range: Range<usize>) {
        let words = self.code.bare[self.file][range]
            .split_whitespace()
            .filter(|word| !word.starts_with("pub(") && *word != "pub");
        let declaration = words.collect::<Vec<_>>().join(" ").replace(", }", " }");
        self.code.types.entry(name.to_string()).or_insert(declaration);
    }

    fn add_function(&mut self, signature: &Signature, block: &Block) {
        let (at, body) = (self.code.items.len(), range_of(block));
        let range = range_of(signature).start..body.end;
        if signature.constness.is_some() {
            return self.add_constant(&signature.ident, range);
        }
        let mut steps = Steps::default();
        steps.insertions.push((body.start + 1, format!(" crate::ludus_probe::enter({at}); ")));
        steps.visit_block(block);
        // The solution is made before a question is asked, so reading a field must bring that in.
        let is_solution = self.owner.as_deref() == Some("Solution");
        let makes_it = is_solution && ["default", "new"].iter().any(|it| signature.ident == it);
        self.code.items.push(Item {
            file: self.file.to_string(),
            range,
            within: self.owner.as_ref().filter(|_| !is_solution).map(|it| format!("impl {it}")),
            names: if makes_it { steps.fields } else { Vec::new() },
            is_constant: makes_it,
            insertions: steps.insertions,
        });

        // Two copies of a body would give an `impl Trait` two types.
        let is_opaque = matches!(&signature.output, ReturnType::Type(_, output)
            if words(&self.code.bare[self.file][range_of(output)]).any(|word| word == "impl"));
        if !is_opaque && !makes_it && body.len() <= LONGEST_BODY {
            let text = &self.code.bare[self.file];
            self.code.changes.extend(changes_in(block, at, text, &self.vocabulary));
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        let end = || range_of(item).end;
        match item {
            syn::Item::Fn(it) if !is_for_tests(&it.attrs) => self.add_function(&it.sig, &it.block),
            syn::Item::Const(it) => {
                self.add_constant(&it.ident, range_of(&it.const_token).start..end())
            }
            syn::Item::Static(it) => {
                self.add_constant(&it.ident, range_of(&it.static_token).start..end())
            }
            syn::Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                self.add_constant(name, range_of(&mac.path).start..end());
            }
            syn::Item::Struct(it) => {
                self.add_type(&it.ident, range_of(&it.struct_token).start..end())
            }
            syn::Item::Enum(it) => self.add_type(&it.ident, range_of(&it.enum_token).start..end()),
            syn::Item::Type(it) => self.add_type(&it.ident, range_of(&it.type_token).start..end()),
            syn::Item::Mod(it) if !is_for_tests(&it.attrs) => visit::visit_item_mod(self, it),
            syn::Item::Trait(it) => visit::visit_item_trait(self, it),
            syn::Item::Impl(it) if !is_for_tests(&it.attrs) => {
                let name = it.self_ty.span().source_text().unwrap_or_default();
                self.owner = name.rsplit("::").next().map(String::from);
                visit::visit_item_impl(self, it);
                self.owner = None;
            }
            _ => {}
        }
    }

    fn visit_impl_item_fn(&mut self, it: &syn::ImplItemFn) {
        self.add_function(&it.sig, &it.block);
    }

    fn visit_impl_item_const(&mut self, it: &syn::ImplItemConst) {
        self.add_constant(&it.ident, range_of(&it.const_token).start..range_of(it).end);
    }

    fn visit_trait_item_fn(&mut self, it: &syn::TraitItemFn) {
        if let Some(block) = &it.default {
            self.add_function(&it.sig, block);
        }
    }
}

/// A step is one call of a function or a closure, or one turn of a loop.
#[derive(Default)]
struct Steps {
    insertions: Vec<(usize, String)>,
    /// The fields that the function fills in.
    fields: Vec<String>,
}

impl Steps {
    fn at_start_of(&mut self, block: &Block) {
        self.insertions.push((range_of(block).start + 1, STEP.to_string()));
    }
}

impl Visit<'_> for Steps {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::ForLoop(it) => self.at_start_of(&it.body),
            Expr::While(it) => self.at_start_of(&it.body),
            Expr::Loop(it) => self.at_start_of(&it.body),
            Expr::Closure(it) => {
                let Range { start, end } = range_of(&it.body);
                self.insertions.extend([(start, format!("{{{STEP}")), (end, " }".to_string())]);
            }
            Expr::Struct(it) => {
                self.fields
                    .extend(it.fields.iter().filter_map(|it| it.member.span().source_text()));
            }
            Expr::Const(_) => return,
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        if let syn::Item::Fn(inner) = item
            && inner.sig.constness.is_none()
        {
            self.at_start_of(&inner.block);
            self.visit_block(&inner.block);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn functions_in(text: &str) -> usize {
        let mut code = Code::default();
        read(&mut code, "src/lib.rs", text).unwrap();
        code.items.len()
    }

    #[test]
    fn a_file_with_a_very_deep_tree_is_left_out() {
        for deep in [
            format!("a{}", ".b()".repeat(24_000)),
            format!("1{}", "+1".repeat(24_000)),
            format!("{}1", "-".repeat(24_000)),
            format!("{}1", "|a, b| ".repeat(10_000)),
            format!("{}{{}}", "if a {} else ".repeat(5_000)),
            format!("{}{}", "(".repeat(24_000), ")".repeat(24_000)),
            format!("let a: {}B{}", "A<B, ".repeat(10_000), ">".repeat(10_000)),
        ] {
            assert_eq!(functions_in(&format!("fn f() {{ {deep}; }}")), 0, "{}", &deep[..20]);
        }
    }

    #[test]
    fn one_that_is_only_long_is_read() {
        let table = format!("const TABLE: [u8; 5000] = [{}];", "1, ".repeat(5_000));
        let steps = format!("fn f() {{ {} }}", "a.b(); if c { d } ".repeat(1_000));
        let nested = format!("fn g() {{ {}{} }}", "(".repeat(450), ")".repeat(450));
        let text =
            ["//! Words.\n".repeat(900), table, steps, nested, "fn h() {}".repeat(900)].concat();
        assert_eq!(functions_in(&text), 903);
    }
}
