//! The small rules of `problem`.
