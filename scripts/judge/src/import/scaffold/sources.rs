//! The code that a new problem, and its stress programs, start with.

use std::path::Path;

use crate::language::signature::{Signature, Type};
use crate::language::{Language, RUST, Site, skeleton};
use crate::problem::HelperKind;
use crate::problem::settings::Settings;
use crate::support::error::Result;
use crate::support::files::{self, MB};
use crate::support::text::visible;

const SOLVE: &str = "todo!(\"write the reference: a slow method that is surely right\")";
const CHECK: &str = "todo!(\"write the validator: assert each limit of the problem\")";

/// A solution's first text: the user's own from `templates`, or ours. With a signature it is a function.
pub fn main(
    language: &Language,
    templates: &Path,
    title: &str,
    settings: &Settings,
    signature: Option<&Signature>,
) -> Result<Vec<u8>> {
    let mut own = language
        .extensions
        .iter()
        .map(|extension| templates.join(format!("main.{extension}")));
    if let Some(own) = own.find(|path| signature.is_none() && path.exists()) {
        return files::read(&own, 16 * MB);
    }
    let mut code = (language.skeleton)(signature);
    if *language == RUST {
        let link = settings
            .url
            .as_ref()
            .map(|url| format!("//! <{}>\n", visible(url)));
        code = format!(
            "//! # {}\n{}\n{code}",
            visible(title),
            link.unwrap_or_default()
        );
    } else if settings.site == Some(Site::Programmers) {
        code = code.replace("class Main", "class Solution");
    }
    Ok(code.into())
}

/// The three programs of a stress run. Each counts as absent until it is edited.
pub fn stubs(signature: Option<&Signature>) -> [(HelperKind, String); 3] {
    let [reference, validator] = match signature {
        None => [SOLVE, CHECK]
            .map(|last| skeleton::rust_solve(&format!("let _ = (input, out);\n    {last}"))),
        Some(signature) => {
            let checking = Signature {
                result: Type::Bool,
                ..signature.clone()
            };
            [
                skeleton::rust_solution(signature, SOLVE),
                skeleton::rust_solution(&checking, CHECK),
            ]
        }
    };
    [
        (HelperKind::Generator, generator(signature)),
        (
            HelperKind::Reference,
            format!("//! Gives the expected answers of `judge stress`.\n\n{reference}"),
        ),
        (
            HelperKind::Validator,
            format!(
                "//! Exits 0 on a legal input, and panics or returns false on any other.\n\n{validator}"
            ),
        ),
    ]
}

/// Whether a program is still as `stubs` wrote it, however it has been formatted since.
pub fn is_stub(text: &str, signature: impl FnOnce() -> Option<Signature>) -> bool {
    let code = |text: &str| -> String {
        text.lines()
            .flat_map(|line| line.split("//").next().unwrap_or(line).split_whitespace())
            .collect()
    };
    let mut lines = text.lines().map(str::trim);
    lines.any(|line| [SOLVE, CHECK].contains(&line))
        || (text.contains("fn generate(random")
            && code(text) == code(&generator(signature().as_ref())))
}

fn generator(signature: Option<&Signature>) -> String {
    let numbers = "    let numbers = random.list(n, |random| random.range(-100, 100).to_string());\n    \
                   println!(\"{n}\\n{}\", numbers.join(\" \"));\n";
    let print = |(name, kind): &(String, Type)| {
        format!("    println!(\"{{:?}}\", {}); // {name}\n", arbitrary(kind))
    };
    let printing = signature.map_or(numbers.to_owned(), |signature| {
        signature.parameters.iter().map(print).collect()
    });
    format!(
        "//! `generate SEED SIZE` prints one legal input: the smallest at SIZE 1, the largest \
         at 100.\n\nfn generate(random: &mut Random, size: i64) {{\n    \
         let n = random.range(1, size);\n{printing}}}\n\n{}",
        include_str!("../../../templates/generate.rs")
    )
}

/// An expression for a random value of a type.
fn arbitrary(kind: &Type) -> String {
    let expression = match kind {
        Type::List(item) => return format!("random.list(n, |random| {})", arbitrary(item)),
        Type::Text => {
            "random.list(n, |random| [\"a\", \"b\"][random.range(0, 1) as usize]).concat()"
        }
        Type::Bool => "random.range(0, 1) == 1",
        Type::Float => "random.range(0, 10 * n) as f64 / 10.0",
        Type::Unknown | Type::Int | Type::Long => "random.range(1, 10 * n)",
    };
    expression.to_owned()
}
