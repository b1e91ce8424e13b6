//! What a reference may be believed in.
