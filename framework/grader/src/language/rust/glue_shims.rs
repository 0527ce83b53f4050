
// Not a module: this is added to every program's glue.

/// The standard library takes a `HashMap`'s order from here, so that order is the same in every run.
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(bytes: *mut u8, length: usize, _flags: u32) -> isize {
    // SAFETY: the caller has room for that many bytes.
    unsafe { bytes.write_bytes(1, length) };
    length as isize
}

/// The C library's `abort` sends a signal. Confined, that fails, and it ends in the same fault as a
/// stack overflow does. This exits with the code that a shell would show for it.
#[unsafe(no_mangle)]
extern "C" fn abort() -> ! {
    unsafe extern "C" {
        safe fn _exit(code: i32) -> !;
    }
    _exit(134)
}
