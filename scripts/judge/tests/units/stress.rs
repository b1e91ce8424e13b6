//! The small rules of `stress`.
