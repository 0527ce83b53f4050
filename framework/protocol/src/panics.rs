use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// How a call into a student's code went wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panic {
    /// What the panic said.
    pub message: String,
    /// Where it happened, as `file:line`.
    pub place: String,
}

impl Panic {
    /// The panic that a text tells of, in the words of [`Display`](fmt::Display).
    pub fn find(text: &str) -> Option<Panic> {
        let (place, message) = text.split_once("a panic at ")?.1.split_once(": ")?;
        Some(Panic { message: message.into(), place: place.into() })
    }

    /// What a `todo!()` said of itself, if the panic was one.
    pub fn unwritten(&self) -> Option<&str> {
        let label = self.message.strip_prefix("not yet implemented")?;
        Some(label.trim_start_matches([':', ' ']))
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.unwritten() {
            Some("") => write!(f, "there is a todo!() at {}", self.place),
            Some(label) => write!(f, "{label} is still a todo!(), at {}", self.place),
            None => write!(f, "a panic at {}: {}", self.place, self.message),
        }
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Panic> = RefCell::default();
}

/// Runs some work, and turns a panic into a value instead of printing it.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    // Only the panic hook is told where a panic happened, so it has to take the notes.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CATCHING.get() {
                return usual_hook(info);
            }
            let payload = info.payload();
            let message = payload.downcast_ref::<&str>().map(ToString::to_string);
            let message = message.or_else(|| payload.downcast_ref::<String>().cloned());
            let place = info.location().map(|at| format!("{}:{}", at.file(), at.line()));
            CAUGHT.set(Panic {
                message: message.unwrap_or_default(),
                place: place.unwrap_or_default(),
            });
        }));
    });
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);
    result.map_err(|_| CAUGHT.take())
}
