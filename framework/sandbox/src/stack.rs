//! The stack that a new process uses until it runs its program.
#![allow(unsafe_code, reason = "only a system call can make a guard page")]

use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect, munmap};
use std::ffi::c_void;
use std::{io, ptr};

/// The size of the stack, and of the guard below it. It is a whole number of pages on any processor.
const BYTES: usize = 64 << 10;

/// A stack with a guard below it, so that an overflow ends the process and writes nothing of ours.
pub(crate) struct Stack(*mut c_void);

impl Stack {
    pub(crate) fn new() -> io::Result<Stack> {
        let flags = MapFlags::PRIVATE | MapFlags::STACK;
        // SAFETY: the mapping is new, so nothing else uses it, and its upper half lies within it.
        unsafe {
            let stack =
                Stack(mmap_anonymous(ptr::null_mut(), 2 * BYTES, ProtFlags::empty(), flags)?);
            mprotect(stack.0.byte_add(BYTES), BYTES, MprotectFlags::READ | MprotectFlags::WRITE)?;
            Ok(stack)
        }
    }

    /// Where it starts. It grows downwards.
    pub(crate) fn top(&self) -> *mut c_void {
        self.0.wrapping_byte_add(2 * BYTES)
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        // SAFETY: the process that used it has run its program, or ended.
        let _ = unsafe { munmap(self.0, 2 * BYTES) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lies_below_the_stack_cannot_be_touched() {
        let (stack, maps) = (Stack::new().unwrap(), || std::fs::read_to_string("/proc/self/maps"));
        let rights = |address: usize| {
            maps().unwrap().lines().find_map(|line| {
                let (range, rest) = line.split_once(' ')?;
                let (from, to) = range.split_once('-')?;
                let [from, to] = [from, to].map(|hex| usize::from_str_radix(hex, 16).unwrap());
                (from..to).contains(&address).then(|| rest[..3].to_string())
            })
        };
        let bottom = stack.top().addr() - BYTES;
        assert_eq!([bottom, bottom - 1].map(|address| rights(address).unwrap()), ["rw-", "---"]);
    }
}
