//! Asks the system for memory. A job does so before it begins, because an allocation that fails ends
//! the program.

use crate::map::Size;
use crate::number::grouped;

/// What a graph and one search over it take at most, beside the map, in bytes a cell.
pub const TO_SEARCH: usize = 16;
/// The same for a bidirectional search, though it touches only part of that.
pub const TO_SEARCH_FROM_BOTH_ENDS: usize = 24;
/// The same for a search that is traced from end to end.
pub const TO_WATCH: usize = 95;
/// The same for the window or a picture, which trace only the shorter searches of a large map.
pub const TO_SHOW: usize = 48;
/// What a map's layers take at most, while they are read or generated.
pub const TO_LOAD: usize = 10;

/// A map is too large for the memory that the program can get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a map of {size} needs about {} GB of memory for this, and there is not that much",
    grouped(*bytes as f64 / 1e9, 1)
)]
pub struct OutOfMemory {
    size: Size,
    bytes: usize,
}

/// Whether there is room for so many more bytes for each cell of a map.
pub fn check(size: Size, bytes_a_cell: usize) -> Result<(), OutOfMemory> {
    /// Asking takes longer than a small job does.
    const TAKEN_ON_TRUST: usize = 64 << 20;
    let bytes = size.area().saturating_mul(bytes_a_cell);
    let fits = bytes <= TAKEN_ON_TRUST || can_reserve(bytes) && bytes as u64 <= installed();
    fits.ok_or(OutOfMemory { size, bytes })
}

/// Asks for huge pages under an array that has yet to be written to. A search of a large map touches
/// thousands of rows at a time, and takes 1.4 times as long when each row is on a page of its own.
pub fn with_huge_pages<T>(values: Vec<T>) -> Vec<T> {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = values.as_ptr().cast::<libc::c_void>().cast_mut();
        let first = start.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        let end = start.addr() + values.capacity() * size_of::<T>();
        let pages = end.saturating_sub(first.addr()) / HUGE_PAGE;
        if pages > 0 {
            // SAFETY: the pages lie within the vector, and this advice changes nothing in them.
            unsafe { libc::madvise(first, pages * HUGE_PAGE, libc::MADV_HUGEPAGE) };
        }
    }
    values
}

/// It finds a limit on the process. The memory is never touched, so it costs nothing.
fn can_reserve(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    // The compiler may otherwise leave the allocation out.
    std::hint::black_box(&room);
    is_granted
}

/// The machine's or its container's memory and swap, which a system may promise more than.
#[cfg(feature = "formats")]
fn installed() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let memory = system.cgroup_limits().map_or(system.total_memory(), |group| group.total_memory);
    if memory == 0 { u64::MAX } else { memory + system.total_swap() }
}

#[cfg(not(feature = "formats"))]
fn installed() -> u64 {
    u64::MAX
}
