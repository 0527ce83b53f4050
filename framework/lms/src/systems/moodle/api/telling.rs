//! Giving feedback with no mark.
//!
//! The calls that save feedback also clear a mark, replace a teacher's comment, or use up an attempt.
//! A submission comment does none of that, and no setting of the assignment hides it. But nobody is
//! notified of one, so a message follows it.

use super::assignment::Assignment;
use super::replies::{Comments, Messages, SentMessage};
use crate::api::{Comment, Fault, UserId, unless_refused};
use crate::systems::moodle::html::{block, escaped};
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

const MOST_MESSAGE_BYTES: usize = 4_096;
const HTML: u8 = 1;

pub(super) fn tell(
    moodle: &Assignment,
    students: &[UserId],
    thread: Option<u64>,
    comment: &Comment,
) -> Result<bool> {
    let site = moodle.site_info()?;
    let Some(thread) = thread.filter(|_| site.has("usecomments")) else {
        let shorter = (0..MOST_MESSAGE_BYTES)
            .rev()
            .step_by(100)
            .map(|bytes| block(&comment.text_within(bytes)));
        let text =
            shorter.into_iter().find(|text| text.len() <= MOST_MESSAGE_BYTES).unwrap_or_default();
        students.iter().try_for_each(|student| message(moodle, *student, &text, comment))?;
        return Ok(true);
    };
    add_comment(moodle, thread, comment)?;
    let notice = format!(
        "<p>{}</p><p>To read it, open <a href=\"{}\">{}</a>, and unfold the submission comments.</p><p><small>{}</small></p>",
        escaped(comment.title()),
        escaped(&moodle.address),
        escaped(&moodle.summary.title),
        comment.last_line()
    );
    let mut is_notified = site.has("messaging");
    for student in students.iter().filter(|_| site.has("messaging")) {
        is_notified &= unless_refused(message(moodle, *student, &notice, comment))?.is_some();
    }
    Ok(is_notified)
}

fn add_comment(moodle: &Assignment, thread: u64, comment: &Comment) -> Result<()> {
    let mut place = json!({
        "contextlevel": "module",
        "instanceid": moodle.settings.cmid,
        "component": "assignsubmission_comments",
        "area": "submission_comments",
        "itemid": thread,
    });
    for page in 0.. {
        let mut arguments = place.clone();
        arguments["page"] = page.into();
        let Comments { comments } = moodle.client.get("core_comment_get_comments", arguments)?;
        if comments.iter().any(|it| comment.is_in(&it.content)) {
            return Ok(());
        } else if comments.is_empty() {
            break;
        }
    }
    place["content"] = block(&comment.text()).into();
    let added: Vec<Value> =
        moodle.client.post("core_comment_add_comments", json!({ "comments": [place] }))?;
    ensure!(!added.is_empty(), Fault::Refused("it did not add the comment".into()));
    Ok(())
}

fn message(moodle: &Assignment, student: UserId, text: &str, comment: &Comment) -> Result<()> {
    let teacher = moodle.site_info()?.userid;
    let arguments = json!({ "useridto": student, "useridfrom": teacher, "type": "conversations", "read": 2, "limitnum": 50 });
    let Messages { messages } = moodle.client.get("core_message_get_messages", arguments)?;
    if messages.iter().any(|it| comment.is_in(&it.content)) {
        return Ok(());
    }
    let arguments =
        json!({ "messages": [{ "touserid": student, "text": text, "textformat": HTML }] });
    let [SentMessage { msgid, errormessage }] =
        moodle.client.post("core_message_send_instant_messages", arguments)?;
    if msgid < 0 {
        bail!(Fault::Refused(moodle.client.0.quote(&errormessage.unwrap_or_default())));
    }
    // The teacher's own copy has the student's name beside the time of their work.
    if moodle.summary.is_anonymous {
        let arguments = json!({ "messageid": msgid, "userid": teacher });
        unless_refused(moodle.client.post::<Value>("core_message_delete_message", arguments))?;
    }
    Ok(())
}
