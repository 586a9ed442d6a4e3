//! Clean endings when the surroundings fail.

use super::{Desk, ROOM, Ran};

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new().with("room.json", ROOM);
    let mut child = desk.command("batch --map room.json --random 20000 --json").spawn().unwrap();
    drop(child.stdout.take());
    let ran = Ran::of(child);
    assert_eq!((ran.status, ran.error.as_str()), (0, ""));
}

#[test]
fn a_missing_folder_is_named() {
    Desk::new()
        .with("room.json", ROOM)
        .run("solve room.json -o nowhere/r.png")
        .refused(&["nowhere"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_a_read_only_folder_get_one_message() {
    let desk = Desk::new().with("room.json", ROOM);
    let full = std::fs::File::create("/dev/full").unwrap();
    Ran::of(desk.command("solve room.json").stdout(full).spawn().unwrap()).refused(&["No space"]);
    // Not even root can make a file here.
    desk.run("solve room.json -o /proc/r.csv").refused(&["/proc/r.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_the_commands() {
    Desk::new().run("").refused(&["window", "solve", "--help"]);
}
