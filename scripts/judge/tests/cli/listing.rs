//! `judge list`, and naming a problem by its title.
