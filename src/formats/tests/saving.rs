//! Atomic writes.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::*;

fn old_file() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let (folder, path) = old_file();
    let error = write_atomically(&path, |out| {
        out.write_all(&[b'x'; 1 << 20])?;
        Err(io::Error::other("the disk is full"))
    });
    assert!(error.unwrap_err().to_string().ends_with("scene.json: not written: the disk is full"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// Runs itself again as a child process, which stops halfway through a save until it is killed.
#[test]
fn a_save_killed_midway_leaves_the_old_file_whole() {
    const TARGET: &str = "PATHSCOPE_TEST_SAVE_TO";
    if let Some(path) = env::var_os(TARGET) {
        let saved = write_atomically(path.as_ref(), |out| {
            out.write_all(&[b'x'; 1 << 20])?;
            println!("halfway");
            io::stdin().read_line(&mut String::new()).map(drop)
        });
        return saved.unwrap();
    }
    let (_folder, path) = old_file();
    let mut child = Command::new(env::current_exe().unwrap())
        .args(["a_save_killed_midway", "--nocapture"])
        .env(TARGET, &path)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let got_halfway = lines.any(|line| line.unwrap().ends_with("halfway"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(got_halfway);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = old_file();
    let link = folder.path().join("link.json");
    symlink("scene.json", &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_atomically(&path, |out| out.write_all(b"newer")).is_err());
}
