//! Calling Moodle's web services, whose errors nearly all come with status 200.

use crate::api::{Fault, Payload, RemoteFile, Request, Site, Token};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::path::Path;
use ureq::Body;
use ureq::http::{Method, Response};

/// The service that the Moodle app uses. It has all that Ludus needs.
const SERVICE: &str = "moodle_mobile_app";

/// A warning with this code means that the reply is empty for lack of a right.
const NO_RIGHT: &str = "1";

pub(super) struct Client(pub(super) Site);

impl Client {
    pub(super) fn log_in(root: &str, username: &str, password: &str) -> Result<Token> {
        #[derive(Deserialize)]
        struct Granted {
            token: String,
        }
        let client = Client(Site::new(root, Token::password(password)));
        let fields = form(&json!({ "username": username, "service": SERVICE }));
        let url = format!("{root}/login/token.php");
        let request = Request {
            token_field: Some("password"),
            ..Request::new(Method::POST, &url, Payload::Fields(&fields))
        };
        let Granted { token } = client.0.ask(&request, |reply| client.read(reply))?;
        Token::new(&token)
    }

    /// Calls a function that only reads.
    pub(super) fn get<T: DeserializeOwned>(&self, function: &str, arguments: Value) -> Result<T> {
        self.call(function, arguments, true)
    }

    /// Calls a function that changes something.
    pub(super) fn post<T: DeserializeOwned>(&self, function: &str, arguments: Value) -> Result<T> {
        self.call(function, arguments, false)
    }

    fn call<T: DeserializeOwned>(
        &self,
        function: &str,
        mut arguments: Value,
        is_repeatable: bool,
    ) -> Result<T> {
        (arguments["wsfunction"], arguments["moodlewsrestformat"]) =
            (function.into(), "json".into());
        let (url, fields) =
            (format!("{}/webservice/rest/server.php", self.0.root), form(&arguments));
        let request = Request::new(Method::POST, &url, Payload::Fields(&fields));
        let request = Request { token_field: Some("wstoken"), is_repeatable, ..request };
        self.0
            .ask(&request, |reply| self.read(reply))
            .with_context(|| format!("Moodle's {function} failed"))
    }

    pub(super) fn download(&self, file: &RemoteFile, path: &Path) -> Result<()> {
        // In a body, the token stays out of the server's logs.
        let request =
            Request { method: Method::POST, token_field: Some("token"), ..Request::get(&file.url) };
        self.0.download(&request, file, path, |reply| {
            let is_json = reply.body().mime_type() == Some("application/json");
            if is_json && !reply.headers().contains_key("content-disposition") {
                self.read::<Value>(reply)?;
                bail!(Fault::Broken("something else came in place of the file".into()));
            }
            Ok(reply)
        })
    }

    /// Adds a file to a draft area, which is new if its id is 0. Returns that id.
    pub(super) fn upload(&self, draft: u64, path: &str, bytes: &[u8]) -> Result<u64> {
        #[derive(Deserialize)]
        struct Uploaded {
            itemid: u64,
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let fields = form(&json!({ "itemid": draft, "filepath": format!("{folder}/") }));
        let url = format!("{}/webservice/upload.php", self.0.root);
        let request = Request {
            token_field: Some("token"),
            ..Request::new(Method::POST, &url, Payload::File(&fields, name, bytes))
        };
        let [Uploaded { itemid }] = self
            .0
            .ask(&request, |reply| self.read(reply))
            .context("can't upload a feedback file")?;
        Ok(itemid)
    }

    fn read<T: DeserializeOwned>(&self, reply: Response<Body>) -> Result<T> {
        let reply: Value = self.0.json(reply)?;
        let error = reply.get(0).unwrap_or(&reply);
        if let Some(code) = error["errorcode"].as_str().or(error["errortype"].as_str()) {
            let message = error["message"].as_str().or(error["error"].as_str()).unwrap_or_default();
            bail!(fault(code, self.0.quote(&format!("{message} [{code}]"))));
        }
        let mut warnings = reply["warnings"].as_array().into_iter().flatten();
        if warnings
            .any(|warning| warning["warningcode"] == NO_RIGHT && warning["item"] == "assignment")
        {
            bail!(Fault::Refused(
                "the token is not that of a teacher who can mark this assignment".into()
            ));
        }
        Ok(serde_json::from_value(reply).map_err(|error| self.0.unexpected(&error))?)
    }
}

fn fault(code: &str, words: String) -> Fault {
    match code {
        "invalidtoken" => Fault::Token(words),
        // Moodle has this one code both for a token that has just expired and for a function that it lacks.
        "accessexception" => Fault::Refused(format!(
            "{words} The token has expired, or its service lacks that function; `ludus connect` takes a new one"
        )),
        "sitemaintenance" | "dbconnectionfailed" => Fault::Unreachable(words),
        "nopermission" | "nopermissions" | "requireloginerror" => {
            Fault::Refused(format!("{words} The token must be that of a teacher of this course"))
        }
        "userisfilteredout" => Fault::Refused(
            "a filter is set in your table of submissions in Moodle; clear it".into(),
        ),
        _ => Fault::Refused(words),
    }
}

/// Spells out lists and records as Moodle reads them: `grades[0][userid]=5`.
fn form(arguments: &Value) -> Vec<(String, String)> {
    fn spell(name: String, value: &Value) -> Vec<(String, String)> {
        match value {
            Value::Object(fields) => fields
                .iter()
                .flat_map(|(key, value)| spell(format!("{name}[{key}]"), value))
                .collect(),
            Value::Array(items) => items
                .iter()
                .zip(0..)
                .flat_map(|(item, at)| spell(format!("{name}[{at}]"), item))
                .collect(),
            Value::String(text) => vec![(name, text.clone())],
            other => vec![(name, other.to_string())],
        }
    }
    let fields = arguments.as_object().into_iter().flatten();
    fields.flat_map(|(name, value)| spell(name.clone(), value)).collect()
}
