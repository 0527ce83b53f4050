
// Not a module: this is added to the end of a student's `src/lib.rs`.
#[doc(hidden)]
#[allow(warnings)]
pub mod ludus_probe {
    use ::std::collections::BTreeSet;
    use ::std::sync::Mutex;
    use ::std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    static CHANGE: AtomicUsize = AtomicUsize::new(0);
    static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);
    static STEPS: AtomicUsize = AtomicUsize::new(0);
    static ITEMS: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

    pub fn begin(change: usize, limit: usize) {
        CHANGE.store(change, Relaxed);
        LIMIT.store(limit, Relaxed);
    }

    pub fn is_on(change: usize) -> bool {
        CHANGE.load(Relaxed) == change
    }

    pub fn enter(item: usize) {
        ITEMS.lock().unwrap().insert(item);
        step();
    }

    pub fn step() {
        assert!(STEPS.fetch_add(1, Relaxed) < LIMIT.load(Relaxed), "too many steps");
    }

    /// The steps that were taken, and the items that ran, since this was last called.
    pub fn take_trace() -> String {
        let items = ::std::mem::take(&mut *ITEMS.lock().unwrap());
        let items: String = items.iter().map(|item| format!("{item},")).collect();
        format!("{} {items}", STEPS.swap(0, Relaxed))
    }
}
