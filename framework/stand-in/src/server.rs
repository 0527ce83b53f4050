//! The two hosts of a stand-in, and what goes wrong on the way to them.

use crate::exchange::{Reply, Request};
use crate::{Mishap, School, Settings, System, canvas, moodle};
use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::request::Parts;
use axum::response::Response;
use jiff::fmt::rfc2822::DateTimePrinter;
use std::sync::{Arc, Mutex, MutexGuard};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

/// It stops when it is dropped.
pub struct StandIn {
    school: Arc<Mutex<School>>,
    _runtime: Runtime,
}

impl StandIn {
    /// A site with no students, whose assignment is out of 100 and has no deadline.
    pub fn start(system: System) -> StandIn {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listeners =
            [(); 2].map(|()| runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap());
        let [root, file_store] =
            listeners.each_ref().map(|it| format!("http://{}", it.local_addr().unwrap()));
        let (students, groups, attempts, mishaps, requests, files, drafts) = Default::default();
        let school = Arc::new(Mutex::new(School {
            system,
            root,
            file_store,
            token: "sample-token-5f3a9c".into(),
            clock: None,
            settings: Settings { points: 100.0, ..Settings::default() },
            students,
            groups,
            attempts,
            mishaps,
            requests_left: None,
            is_down: false,
            requests,
            has_leaked: false,
            files,
            drafts,
        }));
        for (listener, is_file_store) in listeners.into_iter().zip([false, true]) {
            let school = school.clone();
            let serve = async move |head: Parts, body: Bytes| {
                respond(&mut school.lock().unwrap(), is_file_store, &head, &body)
            };
            runtime.spawn(axum::serve(listener, Router::new().fallback(serve)).into_future());
        }
        StandIn { school, _runtime: runtime }
    }

    pub fn school(&self) -> MutexGuard<'_, School> {
        self.school.lock().unwrap()
    }

    /// The address of the assignment's page.
    pub fn address(&self) -> String {
        let school = self.school();
        match school.system {
            System::Moodle => format!("{}/mod/assign/view.php?id={}", school.root, moodle::MODULE),
            System::Canvas => format!("{}/courses/2/assignments/5", school.root),
        }
    }
}

fn respond(school: &mut School, is_file_store: bool, head: &Parts, body: &[u8]) -> Response {
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
    let query = head.uri.query().unwrap_or_default();
    let mut request = Request {
        method: head.method.to_string(),
        path: head.uri.path().into(),
        query: query.into(),
        bearer: header("authorization").and_then(|it| it.strip_prefix("Bearer ")).map(String::from),
        fields: form_urlencoded::parse(query.as_bytes()).into_owned().collect(),
        file: None,
    };
    request.read_form(header("content-type").unwrap_or_default(), body);
    let has_token =
        request.bearer.is_some() || request.fields.iter().any(|(_, value)| *value == school.token);
    school.has_leaked |= head.uri.to_string().contains(&school.token) || is_file_store && has_token;

    let Reply { status, headers, body } = reply(school, is_file_store, request);
    let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&school.now()).unwrap();
    let response = Response::builder().status(status).header("date", date);
    let response =
        headers.into_iter().fold(response, |response, (name, value)| response.header(name, value));
    response.body(Body::from(body)).unwrap()
}

fn reply(school: &mut School, is_file_store: bool, mut request: Request) -> Reply {
    let name = request
        .peek("wsfunction")
        .map_or(format!("{} {}", request.method, request.path), String::from);
    let mishap = school.mishaps.iter().position(|(words, _)| name.contains(words));
    let mishap = mishap.map(|at| school.mishaps.remove(at).1);
    school.requests.push(name);
    let cut_off = || Reply::of(401, "The connection is lost.").with("www-authenticate", "Bearer");
    match mishap {
        _ if school.is_down => return Reply::of(503, "<html>Back soon</html>"),
        _ if school.requests_left == Some(0) => return cut_off(),
        Some(Mishap::Status(status)) => {
            return Reply::of(status, format!("No, {}.", school.token)).with("retry-after", "0");
        }
        Some(Mishap::Throttle) => {
            return Reply::of(403, "403 Forbidden (Rate Limit Exceeded)").with("retry-after", "0");
        }
        Some(Mishap::Redirect) => {
            return Reply::of(307, "")
                .with("location", format!("{}{}", school.file_store, request.path));
        }
        _ => {}
    }
    let students = (mishap == Some(Mishap::Ignore)).then(|| school.students.clone());
    let mut reply = match (school.system, is_file_store) {
        (_, true) => file_store(school, request),
        (System::Moodle, _) => moodle::answer(school, &mut request),
        (System::Canvas, _) => canvas::answer(school, &mut request),
    };
    school.students = students.unwrap_or_else(|| std::mem::take(&mut school.students));
    if mishap == Some(Mishap::Cut) {
        reply.body.truncate(reply.body.len() / 2);
    }
    school.requests_left = school.requests_left.map(|left| left - 1);
    if school.requests_left == Some(0) { cut_off() } else { reply }
}

/// It hands out any file by its number, and takes Canvas's uploads.
fn file_store(school: &mut School, mut request: Request) -> Reply {
    let number = request.path.split('/').find_map(|part| part.parse::<usize>().ok());
    match (request.file.take(), number.and_then(|number| school.files.get(number))) {
        (Some((name, bytes)), _)
            if request.expect(&[("key", "a/b"), ("Policy", "signed")]).is_ok() =>
        {
            let id = school.store(&name, &bytes);
            Reply::of(303, "")
                .with("location", format!("{}/api/v1/files/{id}/create_success", school.root))
        }
        (None, Some((_, bytes))) if request.method == "GET" => Reply::of(200, bytes.clone()),
        _ => Reply::of(400, "The file store does not understand that."),
    }
}
