//! The small rules of `judging`.
