use crate::{Benchmark, Job};

pub const BENCHMARKS: &[Benchmark] = &[];
pub const JOBS: &[Job] = &[];
