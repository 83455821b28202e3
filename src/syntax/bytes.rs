//! A search that `memchr` does not offer.

/// The positions of the bytes that, with the one before and the one after, pass `test`.
///
/// Hyphens and full stops are too common to stop at each. Written without branches (`&`, not `&&`),
/// `test` is compiled to vector instructions that pass over a block at a time.
pub fn triples(bytes: &[u8], test: impl Fn([u8; 3]) -> bool + Copy) -> impl Iterator<Item = usize> {
    let (mut flags, mut start, mut length) = ([0; 2048], 0, 0);
    // The flags from `seen - 64` to `seen` that are still to be given, a bit each.
    let (mut seen, mut bits) = (0, 0u64);
    std::iter::from_fn(move || {
        while bits == 0 {
            if seen >= length {
                let rest = bytes.get(start + length..).filter(|rest| rest.len() > 2)?;
                (start, length, seen) = (start + length, mark(&mut flags, rest, test), 0);
                flags[length..length.next_multiple_of(64)].fill(0);
            }
            (bits, seen) = (pack(&flags[seen..seen + 64]), seen + 64);
        }
        let hit = seen - 64 + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(start + hit + 1)
    })
}

/// 64 bytes of 0 or 1 as bits. The product gathers the low bits of eight bytes in its top byte.
#[inline]
fn pack(flags: &[u8]) -> u64 {
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | byte(eight))
}

/// Flags the triples at the start of `bytes`, and returns how many were tested.
#[inline(never)]
fn mark(flags: &mut [u8], bytes: &[u8], test: impl Fn([u8; 3]) -> bool) -> usize {
    let length = flags.len().min(bytes.len() - 2);
    let (before, middle, after) = (&bytes[..length], &bytes[1..=length], &bytes[2..length + 2]);
    for (at, flag) in flags[..length].iter_mut().enumerate() {
        *flag = u8::from(test([before[at], middle[at], after[at]]));
    }
    length
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_position_is_found_once() {
        for length in (0..5).chain(1020..1030) {
            let text = "a-".repeat(length);
            let found: Vec<usize> =
                super::triples(text.as_bytes(), |three| three == *b"a-a").collect();
            assert_eq!(found, (1..length).map(|index| index * 2 - 1).collect::<Vec<_>>());
        }
    }
}
