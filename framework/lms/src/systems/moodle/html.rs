//! Moodle takes every comment as HTML.

use crate::api::Comment;
use crate::upload::without_forbidden;
use quick_xml::escape::{partial_escape, unescape};

pub(super) fn html(text: &str) -> String {
    escaped(text).replace('\n', "<br>")
}

pub(super) fn escaped(text: &str) -> String {
    partial_escape(without_forbidden(text)).replace('"', "&quot;")
}

/// The text that Moodle has escaped, such as a group's name.
pub(super) fn unescaped(html: &str) -> String {
    unescape(html).map_or(html.to_string(), String::from)
}

/// Text that keeps its columns. The class keeps Moodle's filters from making links and pictures of it.
pub(super) fn block(text: &str) -> String {
    format!("<pre><span class=\"nolink\">{}</span></pre>", html(text))
}

/// A feedback comment without the blocks that Ludus put there. One that a person has edited is theirs.
pub(super) fn without_own_blocks(comment: &str) -> String {
    let part = |part: &str| match part.rfind("<pre") {
        Some(start) if Comment::is_intact(&text_of(&part[start..])) => part[..start].to_string(),
        _ => part.to_string(),
    };
    comment.split_inclusive("</pre>").map(part).collect()
}

fn text_of(html: &str) -> String {
    let after_tags =
        html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    unescaped(&after_tags.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_has_no_markup_or_control_character() {
        assert_eq!(html("a<\"b\"\u{1b}\nc"), "a&lt;&quot;b&quot;\u{fffd}<br>c");
    }

    #[test]
    fn only_a_block_that_nobody_has_edited_is_ours() {
        let ours = block(&Comment::sealed("mark 17.5\n  Vec<u8> & </pre>").text());
        assert_eq!(
            without_own_blocks(&format!("<pre>A</pre>{ours}<p>B</p>")),
            "<pre>A</pre><p>B</p>"
        );
        assert_eq!(without_own_blocks(&ours.replace("<br>", "<br />\r\n")), "");
        for edited in [ours.replace("17.5", "1.75"), ours.replace("</span>", " Well done.</span>")]
        {
            assert_eq!(without_own_blocks(&edited), edited);
        }
    }
}
