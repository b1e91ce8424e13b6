//! Has a language model write a problem's description and helper programs, and believes none of it
//! unchecked. The judge opens no connection: the user carries the texts, or a command of theirs does.
//!
//! 1. A [`Question`] is what may be sent: the statement and the samples, never the solution.
//! 2. [`prompt`] writes it out, with the language of descriptions and the form of the reply.
//! 3. A [`Reply`] is the files in what comes back.
//! 4. [`check`] holds those files against the samples and against each other. Each failure is a text
//!    with its evidence, which goes into the next prompt.
//! 5. [`store`] takes only a [`Checked`] reply, and puts its files where `stress` finds them.

mod check;
mod command;
pub mod prompt;
mod question;
mod reply;
mod store;

pub use check::{Checked, check};
pub use command::reply_of;
pub use question::Question;
pub use reply::{MAX_REPLY, Reply, ReplyFile, Role};
pub use store::store;
