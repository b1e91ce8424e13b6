//! A solution is built and run as on the site.
