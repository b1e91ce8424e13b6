//! Hunts for an input on which a solution fails, and makes it small.
//!
//! [`run`] is the whole of a stress run, for `judge stress` and for `judge paste`:
//!
//! 1. `build` compiles the problem's [`Helpers`]: generators, the validator and the references.
//! 2. `cases` holds them and the solution against the stored cases. It can end the run.
//! 3. `hunt` tries generated inputs until one fails, and counts what the others prove.
//! 4. `refine` makes a failure as telling as it can: small, or with the growth of its cost.
//!
//! One input of a hunt passes through these modules in turn:
//!
//! | Module | Decides |
//! |---|---|
//! | `schedule` | How the input is made: its `Source`, such as a seed and a size |
//! | `inputs` | Its bytes, and whether it is legal |
//! | `gate` | Whether it is new and still wanted, and its run number |
//! | `pace` | Which references are asked for its answer, and for how long |
//! | `trial` | The verdict on the solution |
//! | `tally`, `proof` | What a pass adds to the report |
//!
//! Some words that these modules share:
//!
//! - A generated input has a *size* from 1 to 100. It is *small* up to size 30, where a brute force
//!   can answer, and *large* above. The *largest* inputs are those at the problem's limits: the fixed
//!   large inputs, a generator's at size 100, and the description's *shapes*, such as "sorted".
//! - The *opening* is the first 50 to 100 runs. It visits all sizes, and holds all the largest inputs.
//! - The *site's build* of the solution is what the site would run. The *checked build* also stops
//!   at an overflow or a bad index.
//! - *JE* is the verdict for a fault of a helper program. It says nothing about the solution.

mod build;
mod cases;
mod counterexample;
mod description;
mod gate;
mod generator;
mod growth;
mod helpers;
mod hunt;
mod inputs;
mod observer;
mod options;
mod outcome;
mod pace;
mod proof;
mod refine;
mod run;
mod schedule;
mod shrink;
mod source;
mod tally;
mod trial;
mod validator;

pub use counterexample::{Counterexample, Origin, Shrinking};
pub use description::{Described, DescriptionFile};
pub use gate::{Arrival, Ending, Gate};
pub use generator::Generator;
pub use growth::{Curve, Point};
pub use helpers::{GivenFiles, Helper, Helpers, own_helpers};
pub use inputs::Inputs;
pub use observer::Observer;
pub use options::{DEFAULT_RUNS, Options, Selection};
pub use outcome::Outcome;
pub use pace::{Ask, Pace};
pub use proof::{Measured, Proof};
pub use run::run;
pub use source::Source;
pub use validator::{Legality, Validator};
