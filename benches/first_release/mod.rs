//! The first release, built from the repository's history, to measure against. Needs git and tar.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const COMMIT: &str = "7f8bdbb";

/// Its files, under `target/`.
pub(crate) fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("first-release");
    if !folder.join("Cargo.toml").exists() {
        std::fs::create_dir_all(&folder).unwrap();
        let mut git = Command::new("git");
        git.args(["archive", COMMIT]).current_dir(env!("CARGO_MANIFEST_DIR")).stdout(Stdio::piped());
        let mut git = git.spawn().expect("git is needed");
        let unpacked = Command::new("tar").arg("-x").current_dir(&folder).stdin(git.stdout.take().unwrap()).status();
        assert!(git.wait().unwrap().success() && unpacked.unwrap().success(), "the history must reach {COMMIT}");
    }
    folder
}

/// Its `rulec`, or `creatures.rs` built on its library. The first call takes minutes.
pub(crate) fn program(name: &str) -> PathBuf {
    let (folder, creatures) = (folder(), include_str!("creatures.rs"));
    let copy = folder.join("src/bin/creatures.rs");
    if std::fs::read_to_string(&copy).ok().as_deref() != Some(creatures) {
        std::fs::create_dir_all(folder.join("src/bin")).unwrap();
        std::fs::write(copy, creatures).unwrap();
    }
    let build = ["build", "--quiet", "--release", "--locked", "--target-dir", "target"];
    assert!(Command::new(env!("CARGO")).args(build).current_dir(&folder).status().unwrap().success());
    folder.join("target/release").join(name)
}
