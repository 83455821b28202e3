//! Reads the paths in git's index, so that nothing needs git to be installed or runs it.
//!
//! The format is that of gitformat-index(5), versions 2 to 4, split or not.

/// The times, inode, mode, owner and size that open an entry.
const STATUS_BYTES: usize = 40;
const EXTENDED_FLAG: u64 = 0x4000;
const MAX_PATH: usize = 4096;

struct Reader<'a>(&'a [u8]);

/// The tracked paths in order, or `None` if `index` is damaged. `id_bytes` is the length of an
/// object's id, and `beside` reads another file of the git folder.
pub(super) fn paths(
    index: &[u8],
    id_bytes: usize,
    beside: impl Fn(&str) -> Option<Vec<u8>>,
) -> Option<Vec<String>> {
    let mut reader = Reader(index);
    let mut paths = reader.entries(id_bytes)?;
    while reader.0.len() > id_bytes {
        let (name, length) = (reader.take(4)?, reader.number(4)?);
        let mut extension = Reader(reader.take(usize::try_from(length).ok()?)?);
        let id = extension.take(id_bytes).filter(|id| id.iter().any(|byte| *byte != 0));
        if let (b"link", Some(id)) = (name, id) {
            let id: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
            let mut shared = Reader(&beside(&format!("sharedindex.{id}"))?).entries(id_bytes)?;
            let mut deleted = extension.bitmap(shared.len())?.into_iter();
            shared.retain(|_| deleted.next() != Some(true));
            paths.append(&mut shared);
        }
    }
    paths.sort_unstable();
    Some(paths)
}

impl<'a> Reader<'a> {
    fn entries(&mut self, id_bytes: usize) -> Option<Vec<String>> {
        self.take(4).filter(|signature| signature == b"DIRC")?;
        let version = self.number(4).filter(|version| (2..=4).contains(version))?;
        let (mut paths, mut path) = (Vec::new(), Vec::<u8>::new());
        for _ in 0..self.number(4)? {
            let before = self.0.len();
            self.take(STATUS_BYTES + id_bytes)?;
            if self.number(2)? & EXTENDED_FLAG != 0 {
                self.take(2)?;
            }
            // Version 4 writes how much of the last path to drop, and pads nothing.
            let kept = if version == 4 { path.len().checked_sub(self.offset()?)? } else { 0 };
            path.truncate(kept);
            path.extend(self.take(memchr::memchr(0, self.0)?)?);
            self.take(if version == 4 { 1 } else { 8 - (before - self.0.len()) % 8 })?;
            if path.len() > MAX_PATH {
                return None;
            }
            paths.push(String::from_utf8_lossy(&path).into_owned());
        }
        Some(paths)
    }

    /// Up to `most` bits of a bitmap, in which each marker word gives a run of equal words and the
    /// number of plain words that follow it.
    fn bitmap(&mut self, most: usize) -> Option<Vec<bool>> {
        let mut bits = Vec::new();
        let Some(_length) = self.number(4) else { return Some(bits) };
        let mut words = self.number(4)?;
        while words > 0 && bits.len() < most {
            let marker = self.number(8)?;
            let (run, plain) = (usize::try_from(marker >> 1 & 0xffff_ffff).ok()?, marker >> 33);
            bits.extend(std::iter::repeat_n(marker & 1 == 1, run.saturating_mul(64).min(most)));
            for _ in 0..plain {
                let word = self.number(8)?;
                bits.extend((0..64).map(|bit| word >> bit & 1 == 1));
            }
            words = words.checked_sub(plain + 1)?;
        }
        Some(bits)
    }

    /// A number in seven bits a byte, where each further byte also adds one.
    fn offset(&mut self) -> Option<usize> {
        let mut value = 0usize;
        loop {
            let byte = self.take(1)?[0];
            value += usize::from(byte & 0x7f);
            if byte & 0x80 == 0 {
                return Some(value);
            }
            value = value.checked_add(1)?.checked_mul(0x80)?;
        }
    }

    fn number(&mut self, bytes: usize) -> Option<u64> {
        Some(self.take(bytes)?.iter().fold(0, |value, byte| value << 8 | u64::from(*byte)))
    }

    fn take(&mut self, bytes: usize) -> Option<&'a [u8]> {
        self.0.split_off(..bytes)
    }
}
