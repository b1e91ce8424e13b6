//! Workspaces of each stored format still open.
