use super::Key;

/// How the systems that work is downloaded from write names. `ludus-lms` knows them all.
pub trait Naming: Sync {
    /// The key of the sender, if some system wrote a name at the top of a download.
    fn key_in(&self, name: &str) -> Option<Key>;

    /// How a system writes a group's name, in a form that can be compared.
    fn spell_group(&self, system: &str, name: &str) -> String;

    /// Whether the number beside a group's name is that of a member, and not the group's own.
    fn numbers_a_member(&self, system: &str) -> bool;

    /// The letter after which a username comes, if a system's ids may begin with the assignment's title.
    fn before_username(&self, system: &str) -> Option<char>;

    /// Whether a key is sure to be the assignment's title followed by a username.
    fn has_prefix(&self, key: &Key) -> bool {
        Key::is_lms(key.system()) && self.before_username(key.system()).is_some()
    }
}
