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
    pub(super) fn as_d_flag(&self) -> String {
        match &self.value {
            Some(value) => format!("-D{}={value}", self.name),
            None => format!("-D{}", self.name),
        }
    }

    /// The argument that makes it a `cfg` for rustc, which wants the value as a string literal.
    pub(super) fn as_cfg_flag(&self) -> String {
        match &self.value {
            Some(value) => format!("--cfg={}={value:?}", self.name),
            None => format!("--cfg={}", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Define;

    #[test]
    fn a_value_stays_text() {
        let define = Define::parse(r#"WHO=a "b"=\"#).unwrap();
        assert_eq!(define.as_d_flag(), r#"-DWHO=a "b"=\"#);
        assert_eq!(define.as_cfg_flag(), r#"--cfg=WHO="a \"b\"=\\""#);
    }

    #[test]
    fn a_name_is_an_identifier() {
        for text in ["", "=1", "1A", "A B", "-O", "f(x)=1", "이름"] {
            assert_eq!(Define::parse(text), None, "{text}");
        }
        assert_eq!(Define::parse("_A1").unwrap().as_d_flag(), "-D_A1");
    }
}
