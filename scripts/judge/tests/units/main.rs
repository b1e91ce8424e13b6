//! Small rules, each tried by a direct call.

mod import;
mod judging;
mod language;
mod paste;
mod problem;
mod stress;
mod support;
