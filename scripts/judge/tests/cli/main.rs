//! The judge, driven as its users drive it.

mod archives;
mod asking;
mod caching;
mod describing;
mod explanations;
mod export;
mod formats;
mod functions;
mod habits;
mod importing;
#[cfg(unix)]
mod installing;
mod journeys;
mod languages;
mod library;
mod limits;
mod listening;
mod listing;
mod members;
mod running;
mod sites;
mod stress;
mod structure;
mod support;
mod surroundings;
mod teeth;
mod testcase_ac;
#[cfg(unix)]
mod toolchains;
mod usage;
mod verdicts;
mod versions;
mod workspace;
