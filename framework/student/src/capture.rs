use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::thread::{self, JoinHandle};

const HEAD_BYTES: usize = 16 << 10;
const TAIL_BYTES: usize = 1 << 10;

/// The exit code that stands for an abort. A confined program can't send itself the signal.
const ABORTED: i32 = 128 + SIGABRT;
const SIGABRT: i32 = 6;
const SIGSEGV: i32 = 11;

/// The two ends of what a process printed. The middle is thrown away, so printing without end
/// fills neither the memory nor the disk.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    /// How much longer than usual the head may be.
    more: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
    bytes: u64,
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        self.head.extend(bytes.iter().take(HEAD_BYTES + self.more - self.head.len()));
        self.tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Capture {
    /// One that keeps so many more bytes of the beginning.
    pub fn with_more(more: usize) -> Capture {
        Capture { more, ..Capture::default() }
    }

    /// Reads a stream to its end, on a thread of its own.
    pub fn drain(mut stream: impl Read + Send + 'static) -> JoinHandle<Capture> {
        thread::spawn(move || {
            let mut capture = Capture::default();
            let _ = io::copy(&mut stream, &mut capture);
            capture
        })
    }

    /// The beginning, where a compiler says what matters most.
    pub fn head(&self) -> String {
        String::from_utf8_lossy(&self.head).into_owned()
    }

    /// Whether this was the last thing printed.
    pub fn ends_with(&self, text: &str) -> bool {
        self.tail.ends_with(text.as_bytes())
    }

    /// Tells a student why their program stopped without answering.
    pub fn explain_exit(&self, status: ExitStatus) -> String {
        let last_words = String::from_utf8_lossy(&self.tail);
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&status);
        #[cfg(not(unix))]
        let signal = None;
        // A confined program can't find its stack's end, so an overflow is a bare fault. In safe
        // Rust hardly anything else is.
        let faulted = signal == Some(SIGSEGV);
        if last_words.contains("memory allocation of") {
            "the memory ran out; look for a loop that keeps adding to a list".to_string()
        } else if last_words.contains("has overflowed its stack") || faulted {
            "the stack overflowed; look for a recursion that never reaches its end".to_string()
        } else if signal == Some(SIGABRT) || status.code() == Some(ABORTED) {
            "the program aborted; look for `abort()`, or a panic inside a `drop`".to_string()
        } else if let Some(code) = status.code() {
            format!("the program exited, with code {code}; a method must return its answer")
        } else {
            format!("the program crashed ({status})")
        }
    }

    /// Whether nothing at all was printed.
    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// Tells a student that one question used most of the time, which was `how_long`.
    pub fn explain_timeout(&self, how_long: &str) -> String {
        let advice = "look for a loop that never ends, or for code that is too slow at this size";
        format!("this one question used most of the {how_long}; {}", self.unless_noisy(advice))
    }

    /// Tells a student that many questions used the time together, and how many were `answered`.
    pub fn explain_slowness(&self, how_long: &str, answered: usize, questions: usize) -> String {
        format!(
            "your code is too slow. No one question used the {how_long}: they shared it, and it \
             ran out after {answered} of the {questions}; {}",
            self.unless_noisy("look for work that is done again and again")
        )
    }

    fn unless_noisy(&self, advice: &'static str) -> &'static str {
        match self.bytes {
            ..200_000 => advice,
            _ => "it printed a lot, which is slow; look for printing in a loop",
        }
    }
}
