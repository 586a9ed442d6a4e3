//! Asks Linux for huge pages under large blocks, and tunes glibc's heap.
//!
//! Searches touch megabytes of fresh memory all over. With 4 kB pages, the faults and address
//! translations add a quarter to a long route's time.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4 << 10;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn tune(setting: libc::c_int, bytes: usize) {
    // SAFETY: it only tunes the allocator.
    unsafe { libc::mallopt(setting, bytes as i32) };
}

/// Has large blocks go back to the system when they are freed. Left to itself, glibc comes to keep
/// them in a heap for each thread, and a window that runs for long grows by a hundred megabytes.
#[cfg(feature = "gui")]
pub fn keep_heap_lean() {
    tune(libc::M_MMAP_THRESHOLD, 3 << 20);
    tune(libc::M_TRIM_THRESHOLD, 8 << 20);
}

/// Puts the next few dozen megabytes of small blocks on huge pages too, which makes a search a
/// tenth faster. The heap then shrinks less readily, so this is for commands and not the window.
pub fn widen_heap() {
    const ROOM: usize = 30 << 20;
    tune(libc::M_MMAP_THRESHOLD, ROOM + PAGE);
    tune(libc::M_TRIM_THRESHOLD, 2 * ROOM);
    // A block of this size is advised, and the advice outlasts it.
    let room = std::hint::black_box(Vec::<u8>::with_capacity(ROOM));
    let unaligned = room.as_ptr().align_offset(HUGE_PAGE);
    drop(room);
    std::mem::forget(std::hint::black_box(Vec::<u8>::with_capacity(unaligned)));
    // Larger blocks get pages of their own, and leave the room to the rest.
    tune(libc::M_MMAP_THRESHOLD, 5 * HUGE_PAGE);
}

/// Returns the pages of freed small blocks to the system.
pub fn trim_heap() {
    // SAFETY: it touches no block that is in use.
    unsafe { libc::malloc_trim(0) };
}

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let lead = block.addr() % PAGE;
        // SAFETY: this advice changes no contents and no permissions, and failure is harmless.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), size + lead, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: every call goes to the system allocator unchanged, and so does its result.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
