//! Not a module: this is built with the libraries, and loaded into `rustc` in place of the C
//! library's `rename`.
//!
//! `rustc` writes a library in a subfolder and then moves it up. The Landlock of Linux 5.13 to 5.18
//! refuses every move between folders, but allows a copy.

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs;
use std::os::unix::ffi::OsStrExt;

#[unsafe(no_mangle)]
unsafe extern "C" fn rename(from: *const c_char, to: *const c_char) -> c_int {
    // SAFETY: callers of `rename` pass C strings that outlive the call.
    let [from, to] = [from, to].map(|path| unsafe { CStr::from_ptr(path) }.to_bytes());
    let [from, to] = [from, to].map(OsStr::from_bytes);
    if fs::copy(from, to).and_then(|_| fs::remove_file(from)).is_ok() { 0 } else { -1 }
}
