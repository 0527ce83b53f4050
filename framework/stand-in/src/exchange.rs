//! A request and its reply, without the network.

use serde_json::Value;
use std::str::FromStr;

pub(crate) struct Request {
    pub(crate) method: String,
    pub(crate) path: String,
    pub(crate) query: String,
    pub(crate) bearer: Option<String>,
    /// Those of the query and of the body, in order. Each is taken out as it is read.
    pub(crate) fields: Vec<(String, String)>,
    /// The name and the bytes of a file that came after all the fields.
    pub(crate) file: Option<(String, Vec<u8>)>,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: Vec<(&'static str, String)>,
    pub(crate) body: Vec<u8>,
}

impl Request {
    /// Reads the fields of a form, whether or not it has parts.
    pub(crate) fn read_form(&mut self, content_type: &str, body: &[u8]) {
        let Some((_, boundary)) = content_type.split_once("boundary=") else {
            return self.fields.extend(form_urlencoded::parse(body).into_owned());
        };
        for part in String::from_utf8_lossy(body).split(&format!("--{boundary}")) {
            let Some((head, value)) = part.split_once("\r\n\r\n") else { continue };
            let quoted = |name: &str| Some(head.split_once(name)?.1.split('"').next()?.to_string());
            let value = value.strip_suffix("\r\n").unwrap_or(value);
            self.file = quoted("filename=\"").map(|name| (name, value.into()));
            self.fields.extend(
                quoted(" name=\"").filter(|_| self.file.is_none()).map(|name| (name, value.into())),
            );
        }
    }

    pub(crate) fn peek(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        let at = self.fields.iter().position(|(key, _)| key == name)?;
        Some(self.fields.remove(at).1)
    }

    pub(crate) fn take_all(&mut self, name: &str) -> Vec<String> {
        std::iter::from_fn(|| self.take(name)).collect()
    }

    /// A field that must be there.
    pub(crate) fn need<T: FromStr>(&mut self, name: &str) -> Result<T, String> {
        self.take(name)
            .and_then(|value| value.parse().ok())
            .ok_or(format!("{name} is missing or wrong"))
    }

    /// Some fields that must have exactly these values.
    pub(crate) fn expect(&mut self, fields: &[(&str, &str)]) -> Result<(), String> {
        let wrong = fields.iter().find(|(name, value)| self.take(name).as_deref() != Some(value));
        wrong.map_or(Ok(()), |(name, value)| Err(format!("{name} must be {value}")))
    }

    /// Refuses any field that has not been read.
    pub(crate) fn finish(&self) -> Result<(), String> {
        self.fields.first().map_or(Ok(()), |(name, _)| Err(format!("{name} is not a parameter")))
    }
}

impl Reply {
    pub(crate) fn json(status: u16, value: &Value) -> Reply {
        Reply::of(status, value.to_string()).with("content-type", "application/json")
    }

    pub(crate) fn of(status: u16, body: impl Into<Vec<u8>>) -> Reply {
        Reply { status, headers: Vec::new(), body: body.into() }
    }

    pub(crate) fn with(mut self, header: &'static str, value: impl Into<String>) -> Reply {
        self.headers.push((header, value.into()));
        self
    }
}
