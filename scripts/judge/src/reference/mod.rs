//! Asks a problem's references.
