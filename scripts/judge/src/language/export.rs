//! A Rust `solution` as one JavaScript file, for a site that takes no Rust.
//!
//! `templates/export.rs` is appended to the text, which is then compiled to WebAssembly. The module
//! goes in base64 into `templates/export.js`, whose `solution` passes the values in and out.

use std::path::Path;

use super::build::Builder;
use super::inline::rust::without_adapter;
use super::messages;
use super::request::{Purpose, Request};
use super::style::Style;
use super::submission::Submission;
use super::table::JAVASCRIPT;
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files::{self, MB};

const RUST_HALF: &str = include_str!("../../templates/export.rs");
const JAVASCRIPT_HALF: &str = include_str!("../../templates/export.js");

/// The call in `RUST_HALF` that rustc quotes when `solution` has a type that cannot be passed.
const TYPED_CALL: &str = "call_from_host";

pub enum Export {
    /// The JavaScript file.
    Ready(Box<Submission>),
    /// The text does not compile, and this is the compiler's message.
    Rejected(String),
    /// Rust's WebAssembly target is not installed.
    NoTarget,
}

pub fn export(rust: &Submission, builder: &Builder, keeper: &mut Keeper) -> Result<Export> {
    let mut extended = rust.clone();
    extended.text.push(b'\n');
    extended.text.extend(RUST_HALF.as_bytes());
    let request = Request {
        submission: &extended,
        purpose: Purpose::Export,
        style: Style::Function,
        site: None,
    };
    let module = match builder.build(request, keeper)? {
        Ok(program) => files::read(Path::new(&program.command[0]), 64 * MB)?,
        Err(complaint) => return Ok(explain(complaint)),
    };

    let source = as_comment(&String::from_utf8_lossy(&without_adapter(&rust.text)));
    let code = JAVASCRIPT_HALF.replace("{base64}", &base64(&module));
    let text = format!(
        "// Written in Rust and compiled to WebAssembly. This is the source:\n//\n{source}\n{code}"
    );
    let mut exported = rust.clone();
    exported.path.set_extension("js");
    exported.language = &JAVASCRIPT;
    exported.text = text.into();
    exported.origins.built_as = Some("Main.rs");
    Ok(Export::Ready(Box::new(exported)))
}

fn explain(complaint: String) -> Export {
    if messages::lacks_wasm_target(&complaint) {
        return Export::NoTarget;
    }
    if complaint.contains(TYPED_CALL) {
        let rule = "error: to be exported, `solution` must take and return owned \
                    integers, floats, bool, String and Vecs of them";
        return Export::Rejected(format!("{rule}\n{complaint}"));
    }
    Export::Rejected(complaint)
}

fn as_comment(source: &str) -> String {
    /// Each of these ends a JavaScript comment.
    const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

    let mut comment = String::new();
    for line in source.replace("\r\n", "\n").trim_end().split(LINE_ENDS) {
        comment += format!("// {line}").trim_end();
        comment.push('\n');
    }
    comment
}

/// Each three bytes become four digits of six bits. A short last group is padded with `=`.
pub fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for group in bytes.chunks(3) {
        let mut bits = 0;
        for (index, &byte) in group.iter().enumerate() {
            bits |= usize::from(byte) << (16 - 8 * index);
        }
        for index in 0..=group.len() {
            let digit = (bits >> (18 - 6 * index)) & 63;
            text.push(char::from(DIGITS[digit]));
        }
        text += &"=".repeat(3 - group.len());
    }
    text
}
