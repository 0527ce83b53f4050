//! The Landlock rules, which say what files a process may touch.

use crate::Limits;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use std::io;
use std::os::fd::OwnedFd;

/// The newest version whose rights we ask to have enforced. An older kernel enforces what it can,
/// and the canary finds out whether that is enough.
const VERSION: ABI = ABI::V6;

/// What the dynamic loader needs to start any program. Those that don't exist are passed over.
const SYSTEM_LIBRARIES: [&str; 6] =
    ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/dev/urandom"];

/// Builds the rules, for a new process to take on.
pub(crate) fn ruleset(limits: &Limits) -> io::Result<OwnedFd> {
    let (read, all) = (AccessFs::from_read(VERSION), AccessFs::from_all(VERSION));
    let build = || {
        Ruleset::default()
            .handle_access(all)?
            .handle_access(AccessNet::from_all(VERSION))?
            .scope(Scope::from_all(VERSION))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM_LIBRARIES, read))?
            .add_rules(path_beneath_rules(&limits.read, read))?
            .add_rules(path_beneath_rules(["/dev/null"], all))?
            .add_rules(path_beneath_rules(&limits.write, all))
    };
    let ruleset: Option<OwnedFd> = build().map_err(io::Error::other)?.into();
    ruleset.ok_or_else(|| io::Error::other("this kernel has no Landlock"))
}
