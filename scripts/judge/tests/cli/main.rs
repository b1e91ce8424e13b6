//! The judge, driven as its users drive it.

mod explanations;
mod export;
mod importing;
#[cfg(unix)]
mod installing;
mod journeys;
mod languages;
mod listening;
mod stress;
mod support;
mod teeth;
mod usage;
mod verdicts;
mod workspace;
