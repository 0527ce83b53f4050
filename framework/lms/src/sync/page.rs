use crate::api::{Gateway, Location, Token, origin};
use crate::systems::GATEWAYS;
use anyhow::{Context, Result};
use std::fmt;
use ureq::http::Uri;

const EXAMPLES: &str = "that is not the address of an assignment's page. Open the assignment in your \
    browser, and copy the address. It looks like https://moodle.example.edu/mod/assign/view.php?id=12 \
    or https://canvas.example.edu/courses/3/assignments/12";

/// An assignment's page in an LMS.
#[derive(Clone)]
pub struct Page {
    pub(super) gateway: &'static dyn Gateway,
    pub(super) location: Location,
}

impl Page {
    /// Reads an address as a browser shows it, which may be without its `https://`.
    pub fn read(address: &str) -> Result<Page> {
        let scheme = if address.contains("://") { "" } else { "https://" };
        let address: Uri = format!("{scheme}{}", address.trim()).parse().ok().context(EXAMPLES)?;
        origin(&address)?;
        let read = |gateway: &'static dyn Gateway| {
            Some(Page { gateway, location: gateway.read_address(&address)? })
        };
        GATEWAYS.into_iter().find_map(read).context(EXAMPLES)
    }

    /// The name of its kind of LMS.
    pub fn system(&self) -> &'static str {
        self.gateway.title()
    }

    /// The address of its site.
    pub fn site(&self) -> &str {
        &self.location.root
    }

    pub fn token_advice(&self) -> String {
        self.gateway.token_advice(self.site())
    }

    pub fn takes_passwords(&self) -> bool {
        self.gateway.takes_passwords()
    }

    pub fn log_in(&self, username: &str, password: &str) -> Result<Token> {
        self.gateway.log_in(self.site(), username, password).context("can't log in")
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.location.root, self.location.page)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_address_of_an_assignment_is_read() {
        let moodle = "https://m.example.edu/lms/mod/assign/view.php?id=12";
        let canvas = "https://c.example.edu/courses/3/assignments/12";
        for (typed, expected) in [
            (
                " https://M.example.edu:443/lms/mod/assign/view.php?action=grading&id=12&userid=7#top\n",
                moodle,
            ),
            ("m.example.edu/lms/mod/assign/view.php?id=12", moodle),
            ("https://c.example.edu/courses/3/assignments/12/edit?module_item_id=5", canvas),
            (
                "https://me:secret@c.example.edu/courses/3/gradebook/speed_grader?assignment_id=12",
                canvas,
            ),
            (
                "http://[::1]:81/courses/3/assignments/12",
                "http://[::1]:81/courses/3/assignments/12",
            ),
        ] {
            assert_eq!(Page::read(typed).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn another_page_or_plain_http_is_refused() {
        for (typed, words) in [
            ("https://m.example.edu/course/view.php?id=12", "not the address"),
            ("https://m.example.edu/mod/assign/view.php", "not the address"),
            ("https://c.example.edu/courses/3/assignments/syllabus", "not the address"),
            ("", "not the address"),
            ("http://m.example.edu/mod/assign/view.php?id=12", "plain HTTP"),
            ("http://localhost.example.edu/courses/3/assignments/12", "plain HTTP"),
            ("http://127.0.0.1@c.example.edu/courses/3/assignments/12", "plain HTTP"),
        ] {
            assert!(Page::read(typed).err().unwrap().to_string().contains(words), "{typed}");
        }
    }
}
