//! The judge, driven as its users drive it.

mod explanations;
mod languages;
mod stress;
mod support;
mod teeth;
mod usage;
mod verdicts;
mod workspace;
