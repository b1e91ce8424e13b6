//! A verdict says what was checked.
