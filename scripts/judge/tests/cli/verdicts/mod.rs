//! The right verdict for each kind of output and each kind of program.

mod comparison;
mod false_blame;
mod false_pass;
#[cfg(target_os = "linux")]
mod linux;
mod nothing_lost;
mod running;
mod tools;

pub use tools::passing;
mod as_on_site;
mod pages;
mod references;
mod what_was_checked;
