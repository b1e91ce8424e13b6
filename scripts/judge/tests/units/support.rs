//! The small rules of `support`.
