//! Tells glibc when freed memory should go back to the system.

/// Blocks of `own_pages` bytes or more go back when freed, and the rest once `kept` bytes are spare.
fn tune(own_pages: i32, kept: i32) {
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, own_pages), (libc::M_TRIM_THRESHOLD, kept)] {
        // SAFETY: it only tunes the allocator.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

/// For the window. Left to itself, glibc comes to keep large blocks in a heap for each thread, and
/// a window that runs for long grows by a hundred megabytes.
#[cfg(feature = "gui")]
pub fn keep_lean() {
    tune(3 << 20, 8 << 20);
}

/// For commands, where to fault the same pages in again would be much of a search's time.
pub fn keep_warm() {
    tune(10 << 20, 60 << 20);
}

/// Returns the pages of freed small blocks to the system.
pub fn trim() {
    // SAFETY: it touches no block that is in use.
    unsafe { libc::malloc_trim(0) };
}
