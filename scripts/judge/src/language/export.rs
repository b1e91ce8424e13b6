//! A Rust `solution` as one JavaScript file, for a site that takes no Rust.

use super::inline::rust::without_adapter;
use super::{Builder, JAVASCRIPT, Purpose, Request, Style, Submission};
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// Without `--compress-relocations` Node 16 refuses the module. Untouched stack costs nothing.
pub const ARGUMENTS: &str = "--cap-lints=allow --crate-type=cdylib --target=wasm32-unknown-unknown \
    -Clto -Ccodegen-units=1 -Cpanic=abort \
    -Clink-arg=--compress-relocations -Clink-arg=-zstack-size=268435456";

pub enum Export {
    Ready(Submission),
    /// With the compiler's message.
    Rejected(String),
    NoTarget,
}

pub fn export(rust: &Submission, builder: &Builder, keeper: &mut Keeper) -> Result<Export> {
    let text = [
        &rust.text,
        &b"\n"[..],
        include_bytes!("../../templates/export.rs"),
    ]
    .concat();
    let submission = &Submission {
        text,
        ..rust.clone()
    };
    let request = Request {
        submission,
        purpose: Purpose::Export,
        style: Style::Function,
        site: None,
    };
    let module = match builder.build(request, keeper)? {
        Ok(program) => files::read(program.command[0].as_ref(), 64 * MB)?,
        Err(message) if message.contains("E0463") && message.contains("wasm32") => {
            return Ok(Export::NoTarget);
        }
        Err(message) if message.contains("call_from_host") => {
            let rule = "error: to be exported, `solution` must take and return owned \
                        integers, floats, bool, String and Vecs of them";
            return Ok(Export::Rejected(format!("{rule}\n{message}")));
        }
        Err(message) => return Ok(Export::Rejected(message)),
    };
    let shown = String::from_utf8_lossy(&without_adapter(&rust.text)).replace("\r\n", "\n");
    // Each of these ends a JavaScript comment.
    let lines = shown.trim_end().split(['\n', '\r', '\u{2028}', '\u{2029}']);
    let comment: String = lines
        .map(|line| format!("// {line}").trim_end().to_owned() + "\n")
        .collect();
    let code = include_str!("../../templates/export.js").replace("{base64}", &base64(&module));
    let text = format!(
        "// Written in Rust and compiled to WebAssembly. This is the source:\n//\n{comment}\n{code}"
    );
    let (path, mut origins) = (rust.path.with_extension("js"), rust.origins.clone());
    origins.built_as = Some("Main.rs");
    Ok(Export::Ready(Submission {
        path,
        language: &JAVASCRIPT,
        text: text.into(),
        origins,
    }))
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for chunk in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, at| {
            bits << 8 | usize::from(*chunk.get(at).unwrap_or(&0))
        });
        let digit = |at: usize| {
            if at <= chunk.len() {
                DIGITS[bits >> (18 - 6 * at) & 63]
            } else {
                b'='
            }
        };
        text.extend((0..4).map(digit).map(char::from));
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_pads() {
        let encoded = [&b""[..], b"\xff", b"Ru", b"Rust!?"].map(super::base64);
        assert_eq!(encoded, ["", "/w==", "UnU=", "UnVzdCE/"]);
    }
}
