//! Not a module: this is built with the libraries, and run confined before any student's code is.
//! It prints each thing that it could do and should not have been able to.

use std::os::unix::net::UnixDatagram;
use std::{env, fs, process};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let [program, writable, secrets @ ..] = &arguments[..] else { return };
    for secret in secrets.iter().filter(|secret| fs::File::open(secret).is_ok()) {
        println!("read {secret}");
    }
    if fs::write(writable, "").is_ok() {
        println!("write a file");
    }
    if UnixDatagram::unbound().is_ok() {
        println!("open a socket");
    }
    if process::Command::new(program).status().is_ok() {
        println!("start a process");
    }
    println!("done");
}
