//! A search that `memchr` does not offer.

/// The positions of the bytes that, with the one before and the one after, pass `test`.
///
/// Hyphens and full stops are too common to stop at each. Written without branches (`&`, not `&&`),
/// `test` is compiled to vector instructions that pass over a block at a time.
pub fn triples(bytes: &[u8], test: impl Fn([u8; 3]) -> bool + Copy) -> impl Iterator<Item = usize> {
    let (mut flags, mut start, mut length, mut seen) = ([0; 2048], 0, 0, 0);
    std::iter::from_fn(move || {
        loop {
            if let Some(hit) = memchr::memchr(1, &flags[seen..length]) {
                seen += hit + 1;
                return Some(start + seen);
            }
            let rest = bytes.get(start + length..).filter(|rest| rest.len() > 2)?;
            (start, length, seen) = (start + length, mark(&mut flags, rest, test), 0);
        }
    })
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
