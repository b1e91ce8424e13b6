//! A page gives the site's own cases and limits.
