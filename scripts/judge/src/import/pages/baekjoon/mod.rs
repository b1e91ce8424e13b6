//! A Baekjoon page. `saved` takes one apart that was saved as HTML, and `copied` one that was
//! selected and copied. Both hand what it says about judging to `rules`, which also reads the
//! limits in a BaekjoonHub README. `tolerance` finds an allowed error, and `explanation` where a copied
//! answer ends. All of them only parse text.

pub mod copied;
mod explanation;
mod rules;
pub mod saved;
mod tolerance;

pub use rules::readme;
