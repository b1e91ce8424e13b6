//! From a source file to a program that can be run, or a text that can be pasted.
//!
//! This part knows languages and their toolchains. It knows nothing of problems or verdicts.
//!
//! # The way of one file
//!
//! Take `sum.cpp`, which includes the user's `graph.h`.
//!
//! 1. Its extension picks a [`Language`]: a row of `table`.
//! 2. [`Submission::read`] reads the file once, and `inline` puts `graph.h` in its place. The result
//!    is the one text that is built, judged and pasted, with a map from its lines to the user's.
//!    Only `judge run` compiles the original instead, so that a crash names the user's own lines.
//! 3. A [`Request`] says what is wanted of that text. Its [`Purpose`] is, for example, the site's
//!    own build, or one with checks for overflows.
//! 4. The request lists its `Attempt`s, which are the ways to compile it: here as C++17, then as
//!    C++20, then as C++23. An attempt knows the files to write and the compiler's arguments.
//! 5. The [`Builder`] first asks the `cache`, which has a build if the text, the arguments, the
//!    compiler and the build's `dependencies` are unchanged. Otherwise the builder writes the text
//!    to an empty folder as `Main.cc`, and has `compile` make each attempt until one succeeds.
//!    `messages` reads what the compiler said.
//! 6. The result is a [`Program`]: a command to run, and the way back from `Main.cc:120` in a
//!    message to `graph.h:7`.
//!
//! Compilers are started through a `Keeper`, which is `process`'s way to run a program within
//! limits. That is why a build takes one.
//!
//! A text that does not compile is no error of the judge's. So a build gives a `Result<Built>`: the
//! outer error is a broken set-up, such as a missing compiler, and the inner one is the compiler's
//! complaint.
//!
//! # Functions
//!
//! On Programmers a solution is a function, so something must call it. Each language's [`Harness`]
//! says what does. Most have a *driver*: a file of ours from `templates`, which is built with the
//! text and never pasted; `macros` shields the one for C++. Rust has an *adapter* in the user's own
//! file. Since that site takes no Rust, `export` turns the function into JavaScript that holds
//! WebAssembly.
//!
//! # Beside the build
//!
//! - A [`Define`] is a name from `run -D`.
//! - `executable` finds a compiler or a runtime on this machine.
//! - `classes` has the sites' rules for the name of a Java class.
//! - `neighbours` says why a script cannot import the file beside it.
//! - `portability` tells what the text needs that a [`Site`] may lack.
//! - [`signature`] infers a function's types from its samples, and [`skeleton`] writes the code
//!   that a new problem starts with.

mod attempt;
mod build;
mod cache;
mod classes;
mod columns;
mod compile;
mod define;
mod dependencies;
mod executable;
mod export;
mod inline;
pub mod macros;
pub mod messages;
mod neighbours;
mod portability;
mod program;
mod request;
pub mod signature;
mod site;
pub mod skeleton;
mod style;
mod submission;
mod table;

pub use build::{Builder, Built};
pub use columns::Harness;
pub use define::Define;
pub use export::{Export, base64, export};
pub use inline::Manifest;
pub use portability::{newer_than_site, outside_modules};
pub use program::Program;
pub use request::{Purpose, Request};
pub use site::Site;
pub use style::Style;
pub use submission::Submission;
pub use table::{JAVASCRIPT, LANGUAGES, Language, RUST};
