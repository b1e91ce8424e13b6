//! Small rules, each tried by a direct call.

mod ask;
mod import;
mod judging;
mod language;
mod paste;
mod problem;
mod stress;
mod support;
