/// What follows a question's name: the arguments of the method that it asks.
pub trait Arguments: Sized {
    /// Reads the arguments, or says what is wrong with them. It refuses whatever the method is
    /// promised never to be given.
    fn read(text: &str) -> Result<Self, String>;

    /// The one way of writing these arguments that Ludus itself uses.
    fn write(&self) -> String;

    /// Shows the arguments to a student whose answer was wrong, as labelled rows.
    fn rows(&self) -> Vec<(&'static str, String)>;

    /// Names the limit, if these arguments are larger than the brief's largest input. They may still
    /// be tried with `ask`, but are no test case.
    fn excess(&self) -> Option<String> {
        None
    }
}

impl Arguments for u32 {
    fn read(text: &str) -> Result<u32, String> {
        text.trim().parse().map_err(|_| format!("`{}` is not a whole number", text.trim()))
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("number", self.to_string())]
    }
}

/// A whole number, which marking keeps to `MOST`. Its digits may be grouped: `2,999,999`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UpTo<const MOST: u32>(pub u32);

impl<const MOST: u32> Arguments for UpTo<MOST> {
    fn read(text: &str) -> Result<Self, String> {
        u32::read(&text.replace([',', '_'], "")).map(UpTo)
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        self.0.rows()
    }

    fn excess(&self) -> Option<String> {
        (self.0 > MOST).then(|| format!("the largest number for this question is {MOST}"))
    }
}
