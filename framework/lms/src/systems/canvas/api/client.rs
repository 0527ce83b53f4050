//! Calling Canvas's REST API.

use crate::api::{Fault, Payload, Request, Site};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use ureq::http::Method;

/// A list of 10,000 students has fewer, even at ten to a page.
const MOST_PAGES: usize = 2_000;

pub(super) type Fields<'a> = &'a [(&'a str, &'a str)];

pub(super) struct Client(pub(super) Site);

impl Client {
    pub(super) fn get<T: DeserializeOwned>(&self, path: &str, query: Fields) -> Result<T> {
        let url = self.url(path, query);
        self.0.ask(&Request::get(&url), |reply| self.0.json(reply)).with_context(|| failure(path))
    }

    /// Every page of a list.
    pub(super) fn list<T: DeserializeOwned>(&self, path: &str, query: Fields) -> Result<Vec<T>> {
        let (mut items, mut url) =
            (Vec::new(), self.url(path, &[query, &[("per_page", "100")]].concat()));
        for _ in 0..MOST_PAGES {
            let page = self.0.ask(&Request::get(&url), |reply| {
                let links = reply.headers().get_all("link").iter().flat_map(|links| links.to_str());
                let next = links.flat_map(|links| links.split('<')).find_map(next_page);
                Ok((self.0.json::<Vec<T>>(reply)?, next))
            });
            let (mut page, next) = page.with_context(|| failure(path))?;
            items.append(&mut page);
            let Some(next) = next else { return Ok(items) };
            url = next;
        }
        Err(Fault::Broken("its pages never end".into())).with_context(|| failure(path))
    }

    /// Makes a request that changes something.
    pub(super) fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        fields: Fields,
    ) -> Result<T> {
        let fields: Vec<_> =
            fields.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let url = self.url(path, &[]);
        let request = Request::new(method, &url, Payload::Fields(&fields));
        self.0.ask(&request, |reply| self.0.json(reply)).with_context(|| failure(path))
    }

    /// Uploads a page of HTML in Canvas's three steps, and returns its id.
    pub(super) fn upload(&self, path: &str, name: &str, page: &str) -> Result<u64> {
        #[derive(Deserialize)]
        struct Ticket {
            upload_url: String,
            upload_params: Map<String, Value>,
        }
        #[derive(Deserialize)]
        struct Uploaded {
            id: u64,
        }
        let fields =
            [("name", name), ("size", &page.len().to_string()), ("content_type", "text/html")];
        let Ticket { upload_url, upload_params } = self.send(Method::POST, path, &fields)?;
        let field = |(name, value): (String, Value)| {
            (name, value.as_str().map_or(value.to_string(), String::from))
        };
        let fields: Vec<_> =
            upload_params.into_iter().filter(|(_, value)| !value.is_null()).map(field).collect();
        let request =
            Request::new(Method::POST, &upload_url, Payload::File(&fields, name, page.as_bytes()));
        let location = self.0.ask(&Request { has_token: false, ..request }, |reply| {
            let location =
                reply.headers().get("location").and_then(|location| location.to_str().ok());
            location.map(String::from).context("the file store did not say where the file is")
        });
        let location = location.context("can't upload the feedback page")?;
        let Uploaded { id } = self.0.ask(&Request::get(&location), |reply| self.0.json(reply))?;
        Ok(id)
    }

    fn url(&self, path: &str, query: Fields) -> String {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        format!("{}/api/v1{path}?{query}", self.0.root).trim_end_matches('?').to_string()
    }
}

/// Reads `ADDRESS>; rel="next",`.
fn next_page(link: &str) -> Option<String> {
    let (address, rest) = link.split_once('>')?;
    rest.replace('"', "").contains("rel=next").then(|| address.to_string())
}

fn failure(path: &str) -> String {
    format!("Canvas's {path} failed")
}
