//! What all tests of the command line share.
//!
//! A test makes a [`Desk`], writes programs and cases there, runs the judge, and makes its
//! assertions on the [`Ran`] that comes back. A judge that goes on running is a [`Running`].

// It is compiled as a program of its own, and is a module only so that it is linted and formatted.
#[allow(dead_code)]
mod caching_rustc;
mod compiler;
mod desk;
mod ran;
mod running;

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

pub use desk::Desk;
pub use ran::{Ran, detail_has, run};
pub use running::Running;

/// This limit only ends a test that hangs. No test passes or fails by its speed.
pub const PATIENCE: Duration = Duration::from_secs(180);

/// The top folder of this repository.
pub fn repository() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).unwrap()
}

/// Waits until `condition` holds.
#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(5));
    }
}
