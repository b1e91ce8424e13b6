//! What a recipe wants its graphs to look like.

#[derive(Clone, Copy)]
pub struct GraphStyle {
    pub form: TreeForm,
    pub labels: Labels,
    /// Whether further edges join only near vertices, which keeps a path deep.
    pub has_short_edges: bool,
}

/// The form of the spanning tree. A new one is used only once it is in `small::any_graph_style`
/// for small inputs, and in a row of `shapes` for the largest.
#[derive(Clone, Copy, PartialEq)]
pub enum TreeForm {
    Random,
    Path,
    Star,
    Binary,
    /// A path with a leaf on every vertex.
    Caterpillar,
    /// A path that ends in a star.
    Broom,
}

/// How the vertices are numbered, going out from the root.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    InOrder,
    Reversed,
    Shuffled,
}

impl GraphStyle {
    pub const RANDOM: GraphStyle = GraphStyle {
        form: TreeForm::Random,
        labels: Labels::Shuffled,
        has_short_edges: false,
    };
}
