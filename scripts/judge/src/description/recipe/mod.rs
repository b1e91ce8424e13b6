//! All that is chosen once for an input: how far each count may go, and each field's mode.
//!
//! Below the largest size, `small` picks a recipe at random. At that size, `largest` makes one for
//! each shape, mostly from the table in `shapes`.

pub mod graph_style;
pub mod largest;
pub mod modes;
mod shapes;
pub mod sizes;
pub mod small;

use super::syntax::Slot;
use graph_style::GraphStyle;
use modes::Mode;
use sizes::{LARGEST_SIZE, Sizes};

pub struct Recipe {
    pub size: usize,
    pub sizes: Sizes,
    /// For each field, how its values or letters are drawn.
    pub modes: Vec<Mode>,
    /// How patterns take their alternatives and optional parts.
    pub forks: Mode,
    pub graph: GraphStyle,
    /// In a largest input, the field whose value a user would call n.
    pub leading: Option<Slot>,
}

impl Recipe {
    pub fn is_largest(&self) -> bool {
        self.size == LARGEST_SIZE
    }
}
