use rand::SeedableRng;

/// The generator behind everything random in Ludus.
///
/// It is ChaCha, whose stream is fixed, rather than `StdRng`, which may change with any release
/// of `rand`: a seed must mean the same game, and the same mark, next year.
pub type Seeded = rand::rngs::ChaCha8Rng;

/// The generator for a seed.
pub fn seeded(seed: u64) -> Seeded {
    Seeded::seed_from_u64(seed)
}
