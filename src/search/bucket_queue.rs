//! A multi-level bucket queue (Denardo and Fox, 1979), which suits costs of any range.
//!
//! Bucket numbers are read as digits of six bits. An entry waits by the highest digit in which its
//! bucket differs from the current one, and is dealt out to the levels below when that digit comes up.

const DIGIT_BITS: u32 = 6;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// A longer list is freed once it is empty, or in time every list would be as long.
const LARGEST_SPARE: usize = 2048;

/// Numbered buckets, which become current in turn. A bucket has no order.
#[derive(Default)]
pub(crate) struct BucketQueue<T> {
    /// The current bucket, for its user to empty.
    pub current: Vec<T>,
    /// The number of the current bucket.
    pub number: u64,
    /// A list for each digit of each level.
    later: Vec<Vec<T>>,
    /// A bit for each of those lists that holds anything.
    filled: [u64; LEVELS],
    /// The memory of emptied buckets, still in the cache, for the next ones to fill.
    spare: Vec<Vec<T>>,
}

impl<T> BucketQueue<T> {
    /// Empties the queue, keeping its memory.
    pub fn clear(&mut self) {
        self.current.clear();
        while self.advance(usize::MAX, |_| 0) {
            self.current.clear();
        }
        self.number = 0;
    }

    /// An entry whose bucket has been passed joins the current one.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: T) {
        if bucket <= self.number {
            return self.current.push(entry);
        }
        let level = (bucket ^ self.number).ilog2() / DIGIT_BITS;
        let digit = (bucket >> (level * DIGIT_BITS)) % 64;
        let place = 64 * level as usize + digit as usize;
        if self.filled[level as usize] >> digit & 1 == 0 {
            self.filled[level as usize] |= 1 << digit;
            self.later.resize_with(self.later.len().max(place + 1), Vec::new);
            self.later[place] = self.spare.pop().unwrap_or_default();
        }
        self.later[place].push(entry);
    }

    /// Leaves the current bucket, which is empty, for the next that is not, if there is one. Where
    /// a list has at most `few` entries, all its buckets become the current one.
    #[inline(always)]
    pub fn advance(&mut self, few: usize, bucket_of: impl Fn(&T) -> u64) -> bool {
        while self.current.is_empty() {
            let Some(level) = self.filled.iter().position(|&lists| lists != 0) else {
                return false;
            };
            let (digit, shift) = (self.filled[level].trailing_zeros(), level as u32 * DIGIT_BITS);
            self.filled[level] ^= 1 << digit;
            self.number = (self.number >> shift & !63 | u64::from(digit)) << shift;
            let mut entries = std::mem::take(&mut self.later[64 * level + digit as usize]);
            if level == 0 || entries.len() <= few {
                self.number += (1 << shift) - 1;
                std::mem::swap(&mut self.current, &mut entries);
            } else {
                entries.drain(..).for_each(|entry| self.push(bucket_of(&entry), entry));
            }
            self.spare.extend((entries.capacity() <= LARGEST_SPARE).then_some(entries));
        }
        true
    }
}

#[cfg(test)]
#[test]
fn entries_come_in_order_of_their_buckets_however_far_ahead() {
    for few in [0, 2] {
        let mut queue = BucketQueue::default();
        let mut buckets = vec![7, 5, 63, 64, 65, 70_000, 5, 4100, 4101, 69, u64::MAX, 1 << 40];
        buckets.iter().for_each(|&bucket| queue.push(bucket, bucket));
        let mut taken = Vec::new();
        while queue.advance(few, |&bucket| bucket) {
            let number = queue.number;
            assert!(queue.current.iter().all(|&it| it == number || few > 0 && it < number));
            queue.current.sort();
            taken.append(&mut queue.current);
            if taken.last() == Some(&69) {
                [512, 4099].into_iter().for_each(|bucket| queue.push(bucket, bucket));
            }
        }
        buckets.extend([512, 4099]);
        buckets.sort();
        assert_eq!(taken, buckets);
    }
}
