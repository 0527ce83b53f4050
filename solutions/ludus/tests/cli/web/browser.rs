//! Headless Chromium, driven through ChromeDriver with real clicks and keys.

use super::server::Server;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// Only a page that is broken takes this long.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// WebDriver's codes for two keys.
pub const TAB: char = '\u{e004}';
pub const ENTER: char = '\u{e007}';

pub struct Browser {
    driver: Server,
    session: String,
}

impl Browser {
    pub fn new() -> Browser {
        let mut command = Command::new("chromedriver");
        let driver = Server::found_by(command.arg("--port=0").stderr(Stdio::null()), |line| {
            let (_, port) = line.split_once("successfully on port ")?;
            Some(format!("http://127.0.0.1:{}/", port.trim_end_matches('.')))
        });
        let mut flags = Vec::from_iter(
            "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --no-proxy-server \
             --disable-background-networking --disable-component-update --window-size=1280,1000"
                .split_whitespace(),
        );
        // Chromium's own sandbox refuses to run as root.
        flags.extend((fs::metadata("/proc/self").unwrap().uid() == 0).then_some("--no-sandbox"));
        let wishes =
            json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}});
        let (_, reply) = driver.client.post("session", wishes);
        let id = reply["value"]["sessionId"].as_str().unwrap_or_else(|| panic!("{reply}"));
        Browser { session: format!("session/{id}"), driver }
    }

    #[track_caller]
    fn command(&self, path: &str, body: Value) -> Value {
        let (status, mut reply) =
            self.driver.client.post(&format!("{}/{path}", self.session), body);
        assert_eq!(status, 200, "{path}: {}", reply["value"]["message"]);
        reply["value"].take()
    }

    pub fn visit(&self, url: &str) {
        self.command("url", json!({"url": url}));
    }

    pub fn reload(&self) {
        self.command("refresh", json!({}));
    }

    /// The value of a JavaScript expression.
    #[track_caller]
    pub fn value(&self, expression: &str) -> Value {
        self.run(&format!("return {expression}"))
    }

    pub fn count(&self, selector: &str) -> u64 {
        self.value(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    /// Waits until an expression is true.
    #[track_caller]
    pub fn until(&self, expression: &str) {
        let start = Instant::now();
        let script = json!({"script": format!("return Boolean({expression})"), "args": []});
        let path = format!("{}/execute/sync", self.session);
        // While one page gives way to the next, asking may fail.
        while self.driver.client.post(&path, script.clone()).1["value"] != true {
            let page = || self.value("document.body.innerText");
            assert!(start.elapsed() < TIME_LIMIT, "never saw {expression} in {}", page());
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until these words are to be seen.
    #[track_caller]
    pub fn shows(&self, words: &str) {
        self.until(&format!("document.body.innerText.includes({words:?})"));
    }

    /// Waits for something to match a selector, and clicks on the first that does.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        let element = self.find(selector);
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.command(&format!("element/{id}/click"), json!({}));
    }

    fn find(&self, selector: &str) -> Value {
        self.until(&format!("document.querySelector({selector:?})"));
        self.command("element", json!({"using": "css selector", "value": selector}))
    }

    /// Clicks twice in one place, slowly enough for the page to change in between.
    pub fn double_click(&self, selector: &str) {
        let [down, up] =
            ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        let to = json!({"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0});
        let actions = json!([to, down, up, {"type": "pause", "duration": 150}, down, up]);
        self.command(
            "actions",
            json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}),
        );
    }

    /// Presses the mouse on one element, and lets it go on another.
    pub fn drag(&self, from: &str, to: &str) {
        let [down, up] =
            ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        let [from, to] = [from, to]
            .map(|it| json!({"type": "pointerMove", "origin": self.find(it), "x": 0, "y": 0}));
        self.command("actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": [from, down, to, up]}]}));
    }

    /// From now on, pages are laid out as on a small phone.
    pub fn be_a_phone(&self) {
        self.emulate(
            "setDeviceMetricsOverride",
            json!({"width": 360, "height": 600, "deviceScaleFactor": 1, "mobile": false}),
        );
    }

    /// From now on, pages are laid out as for A4 paper.
    pub fn be_a_printer(&self) {
        self.emulate("setEmulatedMedia", json!({"media": "print"}));
        self.emulate(
            "setDeviceMetricsOverride",
            json!({"width": 710, "height": 1000, "deviceScaleFactor": 1, "mobile": false}),
        );
    }

    fn emulate(&self, what: &str, how: Value) {
        self.command(
            "goog/cdp/execute",
            json!({"cmd": format!("Emulation.{what}"), "params": how}),
        );
    }

    /// Insists that nothing has to be scrolled sideways.
    #[track_caller]
    pub fn fits_across(&self) {
        let is_wide = "(it) => it.scrollWidth > it.clientWidth + 1 && (it === document.documentElement || getComputedStyle(it).overflowX !== 'visible')";
        let wide = self.value(&format!("[...document.querySelectorAll('*')].filter({is_wide}).map((it) => it.outerHTML.slice(0, 80))"));
        assert_eq!(wide, json!([]));
    }

    /// Answers the question that the page has put up.
    #[track_caller]
    pub fn confirm(&self, agrees: bool) {
        self.command(if agrees { "alert/accept" } else { "alert/dismiss" }, json!({}));
    }

    /// Opens another tab, and returns a name for each. This one stays in use.
    pub fn two_tabs(&self) -> [Value; 2] {
        let own = self.driver.client.get(&format!("{}/window", self.session)).1["value"].take();
        [own, self.command("window/new", json!({}))["handle"].take()]
    }

    pub fn switch_to(&self, tab: &Value) {
        self.command("window", json!({"handle": tab}));
    }

    pub fn back(&self) {
        self.command("back", json!({}));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.command("window/rect", json!({"width": width, "height": height}));
    }

    /// A PNG of the top of the page, in a window of this size.
    pub fn picture(&self, width: u32, height: u32) -> Vec<u8> {
        let devtools =
            |cmd, params| self.command("goog/cdp/execute", json!({"cmd": cmd, "params": params}));
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        devtools("Emulation.setDeviceMetricsOverride", size);
        devtools("Emulation.setScrollbarsHidden", json!({"hidden": true}));
        BASE64_STANDARD
            .decode(devtools("Page.captureScreenshot", json!({}))["data"].as_str().unwrap())
            .unwrap()
    }

    /// Waits until the page's complaint has these words.
    #[track_caller]
    pub fn complains(&self, words: &str) {
        self.until(&format!(
            "document.querySelector('#problem:not([hidden])')?.innerText.includes({words:?})"
        ));
    }

    /// Runs some statements.
    pub fn run(&self, script: &str) -> Value {
        self.command("execute/sync", json!({"script": script, "args": []}))
    }

    pub fn press(&self, keys: impl IntoIterator<Item = char>) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let strokes = Vec::from_iter(keys.into_iter().flat_map(stroke));
        self.command(
            "actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": strokes}]}),
        );
    }

    /// From the front page, starts a game in its first seat.
    pub fn start(&self, address: &str, game: &str, opponent: &str) {
        self.visit(address);
        self.click(&format!("#{game} summary"));
        self.click(&format!("#{game} [name=seat] [value='0']"));
        self.click(&format!("#{game} [value={opponent}]"));
        self.click(&format!("#{game} button"));
        self.shows("Position after");
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.driver.client.send("DELETE", &self.session, "");
    }
}
