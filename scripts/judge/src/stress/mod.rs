//! Hunts for an input on which a solution fails, and makes it small.
//!
//! A stress run has four steps, and each has a function here:
//!
//! 1. [`Rig::prepare`] builds the helper programs: generators, the validator and the references.
//! 2. [`establish_trust`] finds out from the stored cases what may be believed. It can end the run.
//! 3. [`hunt`] tries generated inputs until one fails, and counts what the others prove.
//! 4. [`refine`] makes a failure as telling as it can: small, or with the growth of its cost.
//!
//! One input of a hunt passes through these modules in turn:
//!
//! | Module | Decides |
//! |---|---|
//! | `schedule` | How the input is made: its `Source`, such as a seed and a size |
//! | `rig` | Its bytes |
//! | `gate` | Whether it is new and still wanted, and its run number |
//! | `validator` | Whether it is legal |
//! | `references` | Its answer, if they keep up (see `pace`) and agree |
//! | `trial` | The verdict on the solution |
//! | `proof` | What a pass adds to the report |
//!
//! Some words that these modules share:
//!
//! - A generated input has a *size* from 1 to 100. It is *small* up to size 30, where a brute force
//!   can answer, and *large* above. The *largest* inputs are those at the problem's limits: the fixed
//!   large inputs, and the description's *shapes*, such as "sorted" or "star".
//! - The *site's build* of the solution is what the site would run. The *checked build* also stops
//!   at an overflow or a bad index.
//! - *JE* is the verdict for a fault of a helper program. It says nothing about the solution.

mod counterexample;
mod description;
mod gate;
mod generator;
mod growth;
mod guess;
mod hunt;
mod pace;
mod proof;
mod references;
mod refine;
mod rig;
mod schedule;
mod shrink;
mod source;
mod trial;
mod trust;
mod validator;

pub use counterexample::{Counterexample, Origin, Shrinking};
pub use description::{Described, DescriptionFile};
pub use gate::Ending;
pub use generator::Generator;
pub use hunt::{HuntOptions, Selection, hunt};
pub use proof::{Measured, Proof};
pub use refine::{explain_as_it_is, refine};
pub use rig::{Helper, Helpers, Rig};
pub use source::Source;
pub use trust::{Inquiry, Standing, establish_trust};
pub use validator::{Legality, Validator};
