//! The small rules of `import`.
