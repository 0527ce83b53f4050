//! A student's files as a page shows them. They are trees of elements and not HTML, so that nothing a
//! student wrote can be taken for markup.

use crate::intake::Work;
use crate::text::Encoding;
use ludus_student::CASES_FILE;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;
use std::sync::LazyLock;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

/// Highlighting is slow on a line that is longer than this, so that one is left plain.
const LONGEST_LINE: usize = 400;
const MOST_LINES: usize = 3000;
/// Markdown that is nested more deeply than this is shown as its source.
const DEEPEST: usize = 20;

/// The scopes that have a colour in `listing.css`.
const CLASSES: [&str; 7] =
    ["comment", "string", "constant", "keyword", "storage", "entity", "support"];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

#[derive(Serialize)]
pub(crate) struct Listing {
    pub(crate) path: String,
    is_report: bool,
    is_prose: bool,
    /// Each line, or each block of prose, with the number of its first line. A PDF or the like has none.
    pub(crate) rows: Option<Vec<(usize, Vec<Node>)>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Node {
    Text(String),
    Element { tag: &'static str, class: &'static str, children: Vec<Node> },
}

fn element(tag: &'static str, class: &'static str, text: &str) -> Node {
    Node::Element { tag, class, children: vec![Node::Text(text.into())] }
}

/// The sources, the cases, and then any reports. Only the files that are `wanted` are worked on.
pub(crate) fn listings(
    work: &Work,
    encoding: Encoding,
    wanted: impl Fn(&str) -> bool,
) -> Vec<Listing> {
    let cases = work.cases.iter().map(|text| (CASES_FILE, text));
    let code = work.sources.iter().map(|(path, text)| (&**path, text)).chain(cases);
    let code = code.filter(|(path, _)| wanted(path)).map(|(path, text)| Listing {
        path: path.into(),
        is_report: false,
        is_prose: false,
        rows: Some(lines(text, path.ends_with(".rs"))),
    });
    let reports = work.reports.iter().filter(|(path, _)| wanted(path)).map(|(path, bytes)| {
        let text = Some(bytes).filter(|it| !it.starts_with(b"%PDF")).map(|it| encoding.decode(it));
        let text = text.filter(|it| it.bad_line.is_none()).map(|it| it.text);
        let prose = text.as_deref().filter(|_| path.ends_with(".md")).and_then(blocks);
        Listing {
            path: path.clone(),
            is_report: true,
            is_prose: prose.is_some(),
            rows: prose.or_else(|| Some(lines(&text?, false))),
        }
    });
    code.chain(reports).collect()
}

fn lines(text: &str, is_rust: bool) -> Vec<(usize, Vec<Node>)> {
    let rust = is_rust.then(|| SYNTAXES.find_syntax_by_extension("rs")).flatten();
    let mut parser = rust.map(|syntax| (ParseState::new(syntax), ScopeStack::new()));
    let row = |(number, line): (usize, &str)| {
        let parser = parser.as_mut().filter(|_| line.len() <= LONGEST_LINE && number <= MOST_LINES);
        let nodes = parser.and_then(|(state, scopes)| highlighted(line, state, scopes));
        (number, nodes.unwrap_or_else(|| vec![Node::Text(line.into())]))
    };
    (1..).zip(text.lines()).map(row).collect()
}

fn highlighted(line: &str, state: &mut ParseState, scopes: &mut ScopeStack) -> Option<Vec<Node>> {
    let (line, mut runs) = (format!("{line}\n"), Vec::<(Option<&str>, String)>::new());
    for (text, change) in ScopeRegionIterator::new(&state.parse_line(&line, &SYNTAXES).ok()?, &line)
    {
        scopes.apply(change).ok()?;
        let class_of = |scope: &Scope| {
            let name = scope.build_string();
            CLASSES
                .into_iter()
                .find(|class| name.starts_with(class) && !name.starts_with("keyword.operator"))
        };
        let (class, text) =
            (scopes.as_slice().iter().find_map(class_of), text.trim_end_matches('\n'));
        match runs.last_mut() {
            Some((last, run)) if *last == class => *run += text,
            _ if text.is_empty() => {}
            _ => runs.push((class, text.into())),
        }
    }
    let node = |(class, text): (Option<&'static str>, String)| {
        class.map_or(Node::Text(text.clone()), |it| element("span", it, &text))
    };
    Some(runs.into_iter().map(node).collect())
}

/// Markdown, block by block. Its HTML stays text, and its links and pictures lead nowhere.
fn blocks(text: &str) -> Option<Vec<(usize, Vec<Node>)>> {
    let (mut rows, mut open) = (Vec::new(), Vec::<(&str, Vec<Node>)>::new());
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let node = match event {
            Event::Start(_) if open.len() == DEEPEST => return None,
            Event::Start(tag) => {
                open.push((tag_name(&tag), Vec::new()));
                continue;
            }
            Event::End(_) => {
                open.pop().map(|(tag, children)| Node::Element { tag, class: "", children })?
            }
            Event::Code(code) => element("code", "", &code),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                Node::Text(text.into_string())
            }
            Event::Rule => element("span", "", "* * *"),
            _ => Node::Text("\n".into()),
        };
        match open.last_mut() {
            Some((_, children)) => children.push(node),
            None => {
                rows.push((1 + line_ends.partition_point(|end| *end < range.start), vec![node]))
            }
        }
    }
    Some(rows)
}

fn tag_name(tag: &Tag) -> &'static str {
    match tag {
        Tag::Paragraph => "p",
        Tag::Heading { .. } => "h4",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) | Tag::HtmlBlock => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "span",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{json, to_value};

    #[test]
    fn a_comment_is_coloured_across_its_lines() {
        let comment = |text| json!({"tag": "span", "class": "comment", "children": [text]});
        let rows = to_value(lines("/* a\n<b> */ x", true)).unwrap();
        assert_eq!(rows, json!([[1, [comment("/* a")]], [2, [comment("<b> */"), " x"]]]));
    }

    #[test]
    fn markdown_has_no_markup_or_address_of_its_own() {
        let rows = to_value(blocks("# A\n\n[b](javascript:c) <img src=d>")).unwrap();
        let link = json!({"tag": "span", "class": "", "children": ["b"]});
        assert_eq!(
            rows[1],
            json!([3, [{"tag": "p", "class": "", "children": [link, " ", "<img src=d>"]}]])
        );
        assert!(blocks(&">".repeat(10_000)).is_none());
    }
}
