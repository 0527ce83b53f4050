//! Which pieces of work are alike.

use super::fingerprint::Fingerprints;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Two pieces of work are alike if each has this percentage of its own fingerprints in the other.
const ALIKE: usize = 80;

/// With fewer of its own than this, a student has had too few choices for a likeness to mean anything.
const FEWEST_OWN: usize = 80;

/// In a very small class, even most of it is too few to show that some code is the usual way.
const FEWEST_FOR_COMMON: usize = 5;

/// The places of the pairs that are alike, with how much they share as a percentage. Each piece of work
/// is compared with the first of each group so far, so a group of ten makes nine pairs.
pub(super) fn alike(all: &[Fingerprints], skeleton: &Fingerprints) -> Vec<([usize; 2], usize)> {
    let own = own_hashes(all, skeleton);
    let (mut firsts_with, mut pairs) = (HashMap::<u64, Vec<usize>>::new(), Vec::new());
    for (at, hashes) in own.iter().enumerate().filter(|(_, it)| it.len() >= FEWEST_OWN) {
        // Two that are alike must share one of these, so most pairs are never compared.
        let rarest = &hashes[..=hashes.len() * (100 - ALIKE) / 100];
        let candidates: BTreeSet<usize> =
            rarest.iter().flat_map(|it| firsts_with.get(it)).flatten().copied().collect();
        let set: HashSet<&u64> = hashes.iter().collect();
        let percent = |first: usize| {
            let shared = own[first].iter().filter(|hash| set.contains(hash)).count();
            100 * shared / hashes.len().max(own[first].len())
        };
        match candidates.into_iter().map(|first| (percent(first), Reverse(first))).max() {
            Some((percent @ ALIKE.., Reverse(first))) => pairs.push(([first, at], percent)),
            _ => rarest.iter().for_each(|hash| firsts_with.entry(*hash).or_default().push(at)),
        }
    }
    pairs.sort_unstable();
    pairs
}

/// The fingerprints of each that are neither in the skeleton nor in most of the class's work, rarest first.
fn own_hashes(all: &[Fingerprints], skeleton: &Fingerprints) -> Vec<Vec<u64>> {
    let given = skeleton.hashes();
    let mut written: Vec<Vec<u64>> =
        all.iter().map(|it| it.hashes().difference(&given).copied().collect()).collect();
    let mut counts = HashMap::<u64, usize>::new();
    written.iter().flatten().for_each(|hash| *counts.entry(*hash).or_default() += 1);
    let class = written.iter().filter(|hashes| !hashes.is_empty()).count();
    for hashes in &mut written {
        hashes.retain(|hash| counts[hash] < FEWEST_FOR_COMMON || 2 * counts[hash] <= class);
        hashes.sort_by_cached_key(|hash| (counts[hash], *hash));
    }
    written
}
