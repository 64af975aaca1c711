//! The hash behind what is stored or compared between runs.

/// FNV-1a with 64 bits: the same on every machine and in every release, unlike the standard
/// library's hashes. Baselines, shards and the file names of a corpus depend on its values.
pub fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
