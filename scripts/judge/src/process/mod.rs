//! Runs one program within limits, and measures it.
//!
//! The judge starts no judged program itself. Each worker has a *keeper*: a second, small `judge`
//! process that starts programs on request. A child's peak memory starts from its parent's, so only
//! a small parent measures it rightly. A keeper also outlives a killed judge, to clean up after it.
//!
//! ```text
//! the judge                        a keeper
//! Pool ── Keeper::run ──── Job ──▶ serve ── starts the program, and waits for it
//!                     ◀─ Outcome ─          Watchdog: looks at it every 10 ms
//! ```
//!
//! Only `attend` goes without a keeper, because its program needs the user's terminal.
//! A helper in Python is not started but forked, from an interpreter that `warm` keeps running.

mod attend;
mod dialogue;
mod disk;
mod job;
mod keeper;
mod log;
pub mod platform;
mod pool;
mod serve;
mod warm;
mod watchdog;
mod wire;

pub use attend::attend;
pub use job::{Dialogue, Job, Limit, Limits, Outcome};
pub use keeper::Keeper;
pub use platform::{Exit, Usage};
pub use pool::Pool;
pub use serve::{SERVE_FLAG, serve};
