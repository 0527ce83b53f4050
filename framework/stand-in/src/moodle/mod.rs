//! Moodle 5.0's web services.

mod changing;
mod reading;

use crate::School;
use crate::exchange::{Reply, Request};
use serde_json::{Value, json};

/// The id in the address of the assignment's page. The functions take another.
pub(crate) const MODULE: u64 = 12;

/// Even an error has status 200.
pub(crate) fn answer(school: &mut School, request: &mut Request) -> Reply {
    let error = |code: &str, message: &str| {
        Reply::json(
            200,
            &json!({ "exception": "moodle_exception", "errorcode": code, "message": message }),
        )
    };
    if request.path == "/login/token.php" {
        let fields = [
            ("username", "teacher"),
            ("password", "sample password"),
            ("service", "moodle_mobile_app"),
        ];
        return match request.expect(&fields) {
            Ok(()) => Reply::json(200, &json!({ "token": school.token })),
            Err(_) => Reply::json(
                200,
                &json!({ "error": "Invalid login, please try again", "errorcode": "invalidlogin" }),
            ),
        };
    }
    if request.take("wstoken").or(request.take("token")).as_ref() != Some(&school.token) {
        return error("invalidtoken", "Invalid token - token not found");
    }
    let answer = match &request.path.clone().split('/').collect::<Vec<_>>()[1..] {
        ["webservice", "pluginfile.php", number, ..] => {
            let (_, bytes) = &school.files[number.parse::<usize>().unwrap()];
            return Reply::of(200, bytes.clone()).with("content-disposition", "attachment");
        }
        ["webservice", "upload.php"] => changing::upload(school, request),
        ["webservice", "rest", "server.php"] => call(school, request),
        _ => return Reply::of(404, "<html>Not found</html>"),
    };
    match answer.and_then(|answer| request.finish().map(|()| answer)) {
        Ok(answer) => Reply::json(200, &answer),
        Err(message) => error("invalidparameter", &message),
    }
}

fn call(school: &mut School, request: &mut Request) -> Result<Value, String> {
    request.expect(&[("moodlewsrestformat", "json")])?;
    match &*request.need::<String>("wsfunction")? {
        "mod_assign_save_grades" => changing::save_grade(school, request),
        "core_comment_add_comments" => changing::add_comment(school, request),
        "core_message_send_instant_messages" => changing::send_message(school, request),
        "core_message_delete_message" => request
            .need::<u64>("messageid")
            .and(request.expect(&[("userid", "3")]))
            .map(|()| json!({ "status": true })),
        function => reading::call(school, function, request),
    }
}
