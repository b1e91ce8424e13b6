//! Keeps a C++ solution's macros out of the driver that follows it.
//!
//! The driver includes the solution first, so that a header which the solution forgot is missed
//! here as it is on the site. But `#define length 5` would then rewrite the driver, and the standard
//! headers that it includes. So a second header undefines every macro in between.

/// The name under which `templates/call.cpp` includes that header.
pub const HEADER: &str = "undefine.h";

/// The driver must call what `solution` stands for. The other names are errors after `#undef`, and
/// may stand in a `#define` that is not compiled.
const KEPT: &str = "solution defined and and_eq bitand bitor compl not not_eq or or_eq xor xor_eq";

/// The text of that header, for a solution with this text and these further macros.
pub fn undefining<'a>(text: &'a str, further: impl Iterator<Item = &'a str>) -> String {
    let mut header = String::new();
    for name in text.lines().filter_map(defined_on).chain(further) {
        if !is_kept(name) {
            header += &format!("#undef {name}\n");
        }
    }
    header
}

/// The name on a line such as `# define rep(i, n) …`.
fn defined_on(line: &str) -> Option<&str> {
    let (_, directive) = line.split_once('#')?;
    let rest = directive.trim_start().strip_prefix("define")?;
    let rest = rest.strip_prefix([' ', '\t'])?.trim_start();
    let name = rest
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()?;
    // Neither the driver nor a standard header has a name outside ASCII.
    let is_name = name.is_ascii() && name.starts_with(|c: char| !c.is_ascii_digit());
    if is_name { Some(name) } else { None }
}

fn is_kept(name: &str) -> bool {
    // A name such as `_GLIBCXX_DEBUG` sets up the library, whose headers must all agree on it.
    let is_reserved = matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]);
    is_reserved || KEPT.split(' ').any(|kept| kept == name)
}
