//! The right verdict for each kind of output and each kind of program.

mod comparison;
#[cfg(target_os = "linux")]
mod linux;
mod running;
mod tools;
