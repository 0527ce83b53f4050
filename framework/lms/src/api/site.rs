//! Making requests of one site. Its token goes nowhere else.

use super::{Fault, RemoteFile, Token};
use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use ludus_student::clipped;
use serde::de::DeserializeOwned;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::net::IpAddr;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;
use ureq::http::{self, Method, Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::multipart::{Form, Part};
use ureq::{Agent, Body};

const MOST_REPLY_BYTES: u64 = 500_000_000;
const MOST_REDIRECTS: usize = 5;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// It trusts the system's certificates, and takes its proxy from the usual variables.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[allow(
        deprecated,
        reason = "its successor adds post-quantum keys, but takes minutes to compile"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(provider));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("Ludus/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_response(Some(Duration::from_secs(300)))
        .timeout_global(Some(Duration::from_secs(900)))
        .build()
        .into()
});

pub(crate) struct Site {
    pub(crate) root: String,
    token: Token,
    /// The time on the site's own clock, at its latest reply.
    time: Cell<Option<Timestamp>>,
}

pub(crate) struct Request<'a> {
    pub(crate) method: Method,
    pub(crate) url: &'a str,
    pub(crate) payload: Payload<'a>,
    /// Whether the token goes with it, if it is for the site itself.
    pub(crate) has_token: bool,
    /// The field that carries the token. Without one, it goes in a header.
    pub(crate) token_field: Option<&'static str>,
    /// Whether making it twice does no more than making it once.
    pub(crate) is_repeatable: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Payload<'a> {
    Fields(&'a [(String, String)]),
    /// Some fields, and then a file's name and bytes.
    File(&'a [(String, String)], &'a str, &'a [u8]),
}

impl<'a> Request<'a> {
    pub(crate) fn get(url: &'a str) -> Request<'a> {
        Request { is_repeatable: true, ..Request::new(Method::GET, url, Payload::Fields(&[])) }
    }

    pub(crate) fn new(method: Method, url: &'a str, payload: Payload<'a>) -> Request<'a> {
        Request { method, url, payload, has_token: true, token_field: None, is_repeatable: false }
    }
}

impl Site {
    pub(crate) fn new(root: &str, token: Token) -> Site {
        Site { root: root.to_string(), token, time: Cell::new(None) }
    }

    pub(crate) fn time(&self) -> Option<Timestamp> {
        self.time.get()
    }

    /// The site's own words, made fit to show.
    pub(crate) fn quote(&self, words: &str) -> String {
        clipped(words.replace(self.token.expose(), "[hidden]").trim())
    }

    /// Makes a request, and has `read` take what it needs from the reply. It tries again where that is safe.
    pub(crate) fn ask<T>(
        &self,
        request: &Request,
        read: impl Fn(Response<Body>) -> Result<T>,
    ) -> Result<T> {
        let mut tries = 0;
        loop {
            tries += 1;
            let error = match self.send(request).and_then(&read) {
                Ok(answer) => return Ok(answer),
                Err(error) => error,
            };
            let pause = match error.downcast_ref() {
                Some(Fault::Throttled(asked)) if tries < 6 => {
                    asked.unwrap_or(Duration::from_secs(1 << tries))
                }
                Some(Fault::Unreachable(_) | Fault::Broken(_))
                    if request.is_repeatable && tries < 3 =>
                {
                    Duration::from_millis(200) * tries
                }
                _ => return Err(error),
            };
            tracing::info!(%error, ?pause, "trying again");
            thread::sleep(pause.min(LONGEST_PAUSE));
        }
    }

    /// Reads a reply as JSON. A redirect is not followed, since it leads to a login page or to another site.
    pub(crate) fn json<T: DeserializeOwned>(&self, mut reply: Response<Body>) -> Result<T> {
        if let Some(target) = self.redirect(&reply) {
            let target = self.quote(target.split('?').next().unwrap_or_default());
            bail!(Fault::Refused(format!(
                "it sends Ludus on to {target}; if the site has moved, connect with its new address"
            )));
        }
        let bytes = reply.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_vec();
        let bytes = bytes.map_err(|error| Fault::Broken(error.to_string()))?;
        Ok(serde_json::from_slice(&bytes).map_err(|error| self.unexpected(&error))?)
    }

    pub(crate) fn unexpected(&self, error: &serde_json::Error) -> Fault {
        Fault::Broken(format!(
            "it is not the JSON that Ludus expects: {}",
            self.quote(&error.to_string())
        ))
    }

    /// Where a reply sends us on to, if it does.
    pub(crate) fn redirect(&self, reply: &Response<Body>) -> Option<String> {
        let target = header(reply, "location").filter(|_| reply.status().is_redirection())?;
        let own = || origin(&self.root.parse().ok()?).ok();
        Some(if target.starts_with('/') { own()? + target } else { target.to_string() })
    }

    /// Saves a file, whole. `vet` may refuse a reply that only looks like the file.
    pub(crate) fn download(
        &self,
        request: &Request,
        file: &RemoteFile,
        path: &Path,
        vet: impl Fn(Response<Body>) -> Result<Response<Body>>,
    ) -> Result<()> {
        self.ask(request, |mut reply| {
            for _ in 0..MOST_REDIRECTS {
                let Some(target) = self.redirect(&reply) else { break };
                reply = self
                    .send(&Request { token_field: request.token_field, ..Request::get(&target) })?;
            }
            ensure!(reply.status().is_success(), Fault::Refused("its redirects never end".into()));
            let mut bytes = vet(reply)?.into_body().into_reader().take(file.size + 1);
            let size = io::copy(&mut bytes, &mut File::create(path)?)
                .map_err(|error| Fault::Broken(error.to_string()))?;
            ensure!(
                size == file.size,
                Fault::Broken(format!("{size} bytes came of {}", file.size))
            );
            Ok(())
        })
    }

    fn send(&self, request: &Request) -> Result<Response<Body>> {
        let url: Uri =
            request.url.parse().ok().context("the site gave an address that can't be read")?;
        let root: Uri = self.root.parse()?;
        let is_own = origin(&url)? == origin(&root)?;
        ensure!(!is_local(&url) || is_local(&root), "the site points Ludus at this machine");
        // A query may have a secret of the site's in it.
        tracing::debug!(method = %request.method, host = url.host(), path = self.quote(url.path()), "request");

        let token = Some(self.token.expose()).filter(|_| is_own && request.has_token);
        let mut head = http::Request::builder().method(&request.method).uri(&url);
        if let Some(token) = token.filter(|_| request.token_field.is_none()) {
            head = head.header("authorization", format!("Bearer {token}"));
        }
        let (Payload::Fields(fields) | Payload::File(fields, ..)) = request.payload;
        let fields = fields.iter().map(|(name, value)| (&**name, &**value));
        let fields = request.token_field.zip(token).into_iter().chain(fields);
        let reply = match request.payload {
            Payload::Fields(_) if request.method == Method::GET => run(head.body(())?),
            Payload::Fields(_) => {
                let form =
                    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
                run(head.header("content-type", "application/x-www-form-urlencoded").body(form)?)
            }
            Payload::File(_, name, bytes) => {
                let form = fields.fold(Form::new(), |form, (name, value)| form.text(name, value));
                let kind = format!("multipart/form-data; boundary={}", form.boundary());
                run(head
                    .header("content-type", kind)
                    .body(form.part("file", Part::bytes(bytes).file_name(name)))?)
            }
        };
        let reply = reply.map_err(|error| Fault::Unreachable(self.quote(&error.to_string())))?;
        if is_own {
            let date = header(&reply, "date")
                .and_then(|date| DateTimeParser::new().parse_timestamp(date).ok());
            self.time.set(date);
        }
        Ok(self.unless_failed(reply, is_own)?)
    }

    fn unless_failed(
        &self,
        mut reply: Response<Body>,
        is_own: bool,
    ) -> Result<Response<Body>, Fault> {
        let status = reply.status();
        if status.is_success() || status.is_redirection() {
            return Ok(reply);
        }
        let text = reply.body_mut().read_to_string().unwrap_or_default();
        let is_a_page = text.trim_start().starts_with('<');
        let words = self.quote(&format!("{status} {}", if is_a_page { "" } else { &text }));
        let pause = header(&reply, "retry-after").and_then(|seconds| seconds.parse().ok());
        Err(match status.as_u16() {
            429 => Fault::Throttled(pause.map(Duration::from_secs)),
            403 if text.contains("Rate Limit Exceeded") => {
                Fault::Throttled(pause.map(Duration::from_secs))
            }
            // Without this header, the token is good, but lacks the right to this one thing.
            401 if is_own && header(&reply, "www-authenticate").is_some() => Fault::Token(words),
            502..=504 => Fault::Unreachable(words),
            500.. => Fault::Broken(words),
            _ => Fault::Refused(words),
        })
    }
}

/// The scheme, host and port of an address that a token may be sent to.
pub(crate) fn origin(url: &Uri) -> Result<String> {
    let (scheme, host) =
        url.scheme_str().zip(url.host()).context("the address must begin with https://")?;
    ensure!(
        scheme == "https" || scheme == "http" && is_local(url),
        "{host} would be reached over plain HTTP, which anybody on the way can read; use https://"
    );
    let usual = if scheme == "https" { 443 } else { 80 };
    let port = url.port_u16().filter(|port| *port != usual).map(|port| format!(":{port}"));
    Ok(format!("{scheme}://{}{}", host.to_lowercase(), port.unwrap_or_default()))
}

fn is_local(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost")
        || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

fn run(request: http::Request<impl ureq::AsSendBody>) -> Result<Response<Body>, ureq::Error> {
    // Plain HTTP must not leave this machine by way of a proxy.
    let proxy = AGENT.config().proxy().filter(|_| !is_local(request.uri())).cloned();
    AGENT.run(AGENT.configure_request(request).proxy(proxy).build())
}

fn header<'a>(reply: &'a Response<Body>, name: &str) -> Option<&'a str> {
    reply.headers().get(name)?.to_str().ok()
}
