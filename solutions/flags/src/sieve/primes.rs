//! Prime takes, 64 counts at a time.

/// The bits of a word that stand for even counts, and for odd ones.
const OF_PARITY: [u64; 2] = [0x5555_5555_5555_5555, 0xaaaa_aaaa_aaaa_aaaa];

/// Marks each count that is a prime above a loser. Those that are marked already stay so.
///
/// An odd prime changes parity, so a count need only be compared with losers of the other parity.
/// Those are either very few, or so many that one is soon found a prime away. With the primes as a
/// row of bits, one shift compares a loser with a whole block of counts.
pub(super) fn by_parity(wins: &mut [bool], floor: usize, primes: &[usize]) {
    let mut is_prime = vec![0_u64; wins.len() / 64 + 2];
    primes.iter().for_each(|prime| is_prime[prime / 64] |= 1 << (prime % 64));
    let primes_from = |least: usize| {
        let pair = u128::from(is_prime[least / 64 + 1]) << 64 | u128::from(is_prime[least / 64]);
        (pair >> (least % 64)) as u64
    };

    let mut losers: [Vec<u32>; 2] = Default::default();
    let mut lost_before = 0_u64;
    // Counts are measured from the floor, as those below it are never moved to without ending the
    // game. Bit `n` of a word then stands for `first + n`.
    let above_floor = wins.get_mut(floor..).unwrap_or_default();
    for (first, block) in (0..).step_by(64).zip(above_floor.chunks_mut(64)) {
        // Taking 2 keeps the parity, and reaches the last two counts of the block before.
        let mut won = lost_before >> 62;
        for (parity, losers) in losers.iter().enumerate() {
            let reachable = OF_PARITY[1 - parity];
            for &loser in losers.iter().rev() {
                won |= primes_from(first - loser as usize);
                if won & reachable == reachable {
                    break;
                }
            }
        }
        // The lowest count that is still open loses, and settles those a prime above it.
        let (mut open, mut lost) = (!won & u64::MAX >> (64 - block.len()), 0);
        while open != 0 {
            let bit = open.trailing_zeros() as usize;
            open &= open - 1;
            if !block[bit] {
                lost |= 1 << bit;
                losers[bit % 2].push((first + bit) as u32);
                open &= !(is_prime[0] << bit);
            }
        }
        block.fill(true);
        lost_before = lost;
        while lost != 0 {
            block[lost.trailing_zeros() as usize] = false;
            lost &= lost - 1;
        }
    }
}
