//! The small rules of `paste`.
