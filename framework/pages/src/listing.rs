//! A student's files as a page shows them. They are trees of elements and not HTML, so that nothing a
//! student wrote can be taken for markup.

use crate::name_filter::NameFilter;
use ludus_grader::Language;
use ludus_grader::internal::Work;
use ludus_student::CASES_FILE;
use ludus_ui::Encoding;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;
use std::sync::LazyLock;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

/// Highlighting is slow on a line that is longer than this, so that one is left plain.
const LONGEST_LINE: usize = 400;
/// The most that is highlighted, or shown as prose, of all of a student's files. The rest is plain.
const MOST_STYLED_BYTES: usize = 100_000;
/// Markdown with more elements than this is shown as its source.
const MOST_ELEMENTS: usize = 20_000;
/// Markdown that is nested more deeply than this is shown as its source.
const DEEPEST: usize = 20;

/// The scopes that have a colour in `listing.css`.
const CLASSES: [&str; 7] =
    ["comment", "string", "constant", "keyword", "storage", "entity", "support"];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

#[derive(Serialize)]
pub(crate) struct FileListing {
    pub(crate) path: String,
    is_report: bool,
    is_prose: bool,
    /// Whether only its beginning is shown.
    is_cut: bool,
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

/// How much more of one student's files a page can show.
pub(crate) struct Room {
    lines: usize,
    bytes: usize,
}

impl Default for Room {
    fn default() -> Room {
        Room { lines: 10_000, bytes: 500_000 }
    }
}

impl Room {
    /// As much of a file's beginning as fits. One file takes at most half, to leave room for the next.
    pub(crate) fn take<'a>(&mut self, text: &'a str) -> &'a str {
        let (most_lines, most_bytes) = (self.lines / 2, self.bytes / 2);
        let end = (0..=text.len().min(most_bytes)).rev().find(|at| text.is_char_boundary(*at));
        let lines = text[..end.unwrap_or(0)].split_inclusive('\n').take(most_lines);
        let (count, bytes) =
            lines.fold((0, 0), |(count, bytes), line| (count + 1, bytes + line.len()));
        (self.lines, self.bytes) = (self.lines - count, self.bytes - bytes);
        &text[..bytes]
    }
}

/// The sources, the cases, and then any reports. Only the files that are `wanted` are worked on.
pub(crate) fn listings(
    work: &Work,
    encoding: Encoding,
    names: &NameFilter,
    wanted: impl Fn(&str) -> bool,
) -> Vec<FileListing> {
    let cases = work.cases.iter().map(|text| (CASES_FILE, text));
    let code = work.sources.iter().map(|(path, text)| (&**path, text)).chain(cases);
    let code = code.filter(|(path, _)| wanted(path)).map(|(path, text)| (path, Some(text.clone())));
    let reports = work.reports.iter().filter(|(path, _)| wanted(path)).map(|(path, bytes)| {
        let text = Some(bytes).filter(|it| !it.starts_with(b"%PDF")).map(|it| encoding.decode(it));
        (&**path, text.filter(|it| it.bad_line.is_none()).map(|it| it.text))
    });
    [list(code, false, names), list(reports, true, names)].into_iter().flatten().collect()
}

fn list<'a>(
    files: impl Iterator<Item = (&'a str, Option<String>)>,
    is_report: bool,
    names: &NameFilter,
) -> Vec<FileListing> {
    let (mut room, mut styled_bytes) = (Room::default(), 0);
    let listing = |(path, whole): (&str, Option<String>)| {
        let shown = whole.as_deref().map(|text| room.take(text));
        let (is_cut, text) = (shown != whole.as_deref(), shown.map(|text| names.hide(text)));
        let bytes = text.as_ref().map_or(0, String::len);
        let is_styled = styled_bytes + bytes <= MOST_STYLED_BYTES;
        styled_bytes += if is_styled { bytes } else { 0 };
        let prose = text.as_deref().filter(|_| is_styled && path.ends_with(".md")).and_then(blocks);
        let is_prose = prose.is_some();
        let syntax = Language::of_file(path)
            .and_then(|it| it.conventions().highlighting)
            .filter(|_| is_styled);
        let rows = prose.or_else(|| Some(lines(&text?, syntax)));
        FileListing { path: path.into(), is_report, is_prose, is_cut, rows }
    };
    files.map(listing).collect()
}

fn lines(text: &str, syntax: Option<&str>) -> Vec<(usize, Vec<Node>)> {
    let syntax = syntax.and_then(|name| SYNTAXES.find_syntax_by_name(name));
    let mut parser = syntax.map(|syntax| (ParseState::new(syntax), ScopeStack::new()));
    let row = |(number, line): (usize, &str)| {
        // Each character costs more, the more brackets are open around it.
        parser.take_if(|(_, scopes)| scopes.len() > 5 * DEEPEST);
        let parser = parser.as_mut().filter(|_| line.len() <= LONGEST_LINE);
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

/// Markdown, block by block. Its HTML stays text, and so does the address of a link or a picture.
fn blocks(text: &str) -> Option<Vec<(usize, Vec<Node>)>> {
    let (mut rows, mut open) = (Vec::new(), Vec::<(Tag, Vec<Node>)>::new());
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
    for (count, (event, range)) in events.enumerate() {
        let node = match event {
            Event::Start(_) if open.len() == DEEPEST || count > 3 * MOST_ELEMENTS => return None,
            Event::Start(tag) => {
                open.push((tag, Vec::new()));
                continue;
            }
            Event::End(_) => open.pop().map(|(tag, children)| closed(&tag, children))?,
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

fn closed(tag: &Tag, mut children: Vec<Node>) -> Node {
    if let Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } = tag
        && !matches!(&children[..], [Node::Text(text)] if **text == **dest_url)
    {
        let kind = if matches!(tag, Tag::Image { .. }) { "a picture: " } else { "" };
        children.push(element("span", "address", &format!(" ({kind}{dest_url})")));
    }
    Node::Element { tag: tag_name(tag), class: "", children }
}

fn tag_name(tag: &Tag) -> &'static str {
    match tag {
        Tag::Paragraph => "p",
        // Every page has the file's name as an `h2` above it.
        Tag::Heading { .. } => "h3",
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
        let rows = to_value(lines("/* a\n<b> */ x", Some("Rust"))).unwrap();
        assert_eq!(rows, json!([[1, [comment("/* a")]], [2, [comment("<b> */"), " x"]]]));
    }

    #[test]
    fn a_large_file_is_shown_plainly_or_in_part() {
        let wide_table =
            format!("{}\n{}\n{}", "|a".repeat(400), "|-".repeat(400), "|b\n".repeat(4_000));
        for (name, text, rows, is_cut) in [
            ("report.txt", "1\n".repeat(1_000_000), 5_000, true),
            ("report.txt", "é".repeat(1_000_000), 1, true),
            ("report.md", wide_table, 4_002, false),
        ] {
            let work = Work { reports: [(name.into(), text.into())].into(), ..Work::default() };
            let shown = listings(&work, Encoding::default(), &NameFilter::default(), |_| true);
            let FileListing { is_prose, is_cut: was_cut, rows: found, .. } = &shown[0];
            assert_eq!((*is_prose, *was_cut, found.as_ref().unwrap().len()), (false, is_cut, rows));
            assert!(serde_json::to_string(&shown).unwrap().len() < 300_000);
        }
    }

    #[test]
    fn markdown_has_no_markup_of_its_own_and_an_address_is_text() {
        let rows = to_value(blocks("# A\n\n[b](javascript:c) <img src=d>")).unwrap();
        let address = json!({"tag": "span", "class": "address", "children": [" (javascript:c)"]});
        let link = json!({"tag": "span", "class": "", "children": ["b", address]});
        assert_eq!(
            rows[1],
            json!([3, [{"tag": "p", "class": "", "children": [link, " ", "<img src=d>"]}]])
        );
        assert!(blocks(&">".repeat(10_000)).is_none());
    }
}
