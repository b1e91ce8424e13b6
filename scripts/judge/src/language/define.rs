//! A name that the user defines for one run, as in `judge run -D LOCAL`.

#[derive(Clone, Debug, PartialEq)]
pub struct Define {
    pub(super) name: String,
    value: Option<String>,
}

impl Define {
    /// Reads `NAME` or `NAME=VALUE`. There is no result unless the name is an identifier.
    pub fn parse(text: &str) -> Option<Define> {
        let (name, value) = match text.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (text, None),
        };
        let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        let goes_on_well = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !starts_well || !goes_on_well {
            return None;
        }
        let name = name.to_owned();
        Some(Define { name, value })
    }

    /// The argument that makes it a macro for a C compiler, or a property for `java`.
    pub fn as_d_flag(&self) -> String {
        match &self.value {
            Some(value) => format!("-D{}={value}", self.name),
            None => format!("-D{}", self.name),
        }
    }

    /// The argument that makes it a `cfg` for rustc, which wants the value as a string literal.
    pub fn as_cfg_flag(&self) -> String {
        match &self.value {
            Some(value) => format!("--cfg={}={value:?}", self.name),
            None => format!("--cfg={}", self.name),
        }
    }
}
