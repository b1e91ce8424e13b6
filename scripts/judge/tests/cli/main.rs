//! The judge, driven as its users drive it.

mod explanations;
mod languages;
mod support;
mod usage;
mod verdicts;
mod workspace;
