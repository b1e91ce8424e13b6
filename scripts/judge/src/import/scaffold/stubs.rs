//! The generator, reference and validator that `judge new --stress` writes for the user to fill in.
//!
//! A stub counts as absent until it is edited. Otherwise `stress` would try the generator's
//! made-up inputs, or blame a reference that has not been written.

use std::fs;
use std::path::Path;

use super::changes::{Changes, add_example};
use super::function;
use super::untouched::first_function;
use crate::import::form::Example;
use crate::language::signature::{Signature, Type};
use crate::language::{Language, RUST, skeleton};
use crate::problem::batch::Batch;
use crate::problem::{HelperKind, Problem, helpers};
use crate::support::error::Result;
use crate::support::files;

const REFERENCE_TODO: &str = "todo!(\"write the reference: a slow method that is surely right\")";
const VALIDATOR_TODO: &str = "todo!(\"write the validator: assert each limit of the problem\")";

/// The part of a generator that the user does not edit.
const RANDOM_AND_MAIN: &str = include_str!("../../../templates/generate.rs");

/// Writes those of the three programs that the problem lacks.
pub fn add_stubs(problem: &Problem) -> Result<Changes> {
    let signature = function::signature_of(problem)?;
    let signature = signature.as_ref();
    let mut batch = Batch::near(problem.folder.as_ref().expect("it has a package"))?;
    let mut changes = Changes::new();
    for (kind, code) in [
        (HelperKind::Generator, generator(signature)),
        (HelperKind::Reference, reference(signature)),
        (HelperKind::Validator, validator(signature)),
    ] {
        // Under the name of the helper that is there, the stub is left out and that one reported.
        let name = match helpers::list(problem, kind).first() {
            Some(existing) => files::name_of(existing),
            None => kind.stem(&problem.name) + ".rs",
        };
        let bytes = code.into_bytes();
        changes.push(add_example(problem, &Example { name, bytes }, &mut batch)?);
    }
    batch.commit()?;
    Ok(changes)
}

/// Whether a program is still as `add_stubs` wrote it, however it has been formatted since.
pub fn is_stub(problem: &Problem, path: &Path) -> bool {
    if Language::of(path, None) != Some(&RUST) {
        return false;
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let is_todo = |line: &str| [REFERENCE_TODO, VALIDATOR_TODO].contains(&line.trim());
    text.lines().any(is_todo) || is_untouched_generator(problem, &text)
}

fn is_untouched_generator(problem: &Problem, text: &str) -> bool {
    if !text.contains("fn generate(random") {
        return false;
    }
    let signature = function::signature_of(problem).unwrap_or(None);
    first_function(text) == first_function(&generator(signature.as_ref()))
}

fn reference(signature: Option<&Signature>) -> String {
    let code = match signature {
        Some(signature) => skeleton::rust_solution(signature, REFERENCE_TODO),
        None => stdin_stub(REFERENCE_TODO),
    };
    format!("//! Gives the expected answers of `judge stress`.\n\n{code}")
}

fn validator(signature: Option<&Signature>) -> String {
    let code = match signature {
        Some(signature) => {
            let mut checking = signature.clone();
            checking.result = Type::Bool;
            skeleton::rust_solution(&checking, VALIDATOR_TODO)
        }
        None => stdin_stub(VALIDATOR_TODO),
    };
    format!("//! Exits 0 on a legal input, and panics or returns false on any other.\n\n{code}")
}

fn stdin_stub(todo: &str) -> String {
    skeleton::rust_solve(&format!("let _ = (input, out);\n    {todo}"))
}

fn generator(signature: Option<&Signature>) -> String {
    let printing = match signature {
        Some(signature) => print_arguments(signature),
        None => PRINT_NUMBERS.to_owned(),
    };
    format!(
        "\
//! `generate SEED SIZE` prints one legal input: the smallest at SIZE 1, the largest at 100.

fn generate(random: &mut Random, size: i64) {{
    let n = random.range(1, size);
{printing}}}

{RANDOM_AND_MAIN}"
    )
}

const PRINT_NUMBERS: &str = r#"    let numbers = random.list(n, |random| random.range(-100, 100).to_string());
    println!("{n}\n{}", numbers.join(" "));
"#;

/// Gives the statements that print a random argument for each parameter.
fn print_arguments(signature: &Signature) -> String {
    let mut code = String::new();
    for (name, kind) in &signature.parameters {
        let value = random_value(kind);
        code += &format!("    println!(\"{{:?}}\", {value}); // {name}\n");
    }
    code
}

/// Gives an expression for a random value of a type.
fn random_value(kind: &Type) -> String {
    let expression = match kind {
        Type::List(item) => &format!("random.list(n, |random| {})", random_value(item)),
        Type::Text => {
            r#"random.list(n, |random| ["a", "b"][random.range(0, 1) as usize]).concat()"#
        }
        Type::Bool => "random.range(0, 1) == 1",
        Type::Float => "random.range(0, 10 * n) as f64 / 10.0",
        Type::Unknown | Type::Int | Type::Long => "random.range(1, 10 * n)",
    };
    expression.to_owned()
}
