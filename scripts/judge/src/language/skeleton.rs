//! The code that a new problem starts with: for stdin or, given a signature, for a function.

use super::signature::{Signature, Type};

const RUST_KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual where \
    while yield";

/// The keywords of C++, Java, Python and JavaScript that could name a parameter, and also the
/// skeletons' own `answer`.
const OTHER_KEYWORDS: &str = "and answer as assert auto await bool boolean break byte case catch char \
    class const continue def default del delete do double elif else enum except export extends false \
    final finally float for friend from function global goto if import in int interface is lambda let \
    long native new not null operator or package pass private protected public raise register return \
    short signed static string struct super switch template this throw true try typeof union unsigned \
    using var vector virtual void while with xor yield";

const STREAMS: &str = include_str!("../../templates/streams.rs");

const ADAPTER_RUN: &str = include_str!("../../templates/adapter/run.rs");
const ADAPTER_SCALAR: &str = include_str!("../../templates/adapter/scalar.rs");
const ADAPTER_STRING: &str = include_str!("../../templates/adapter/string.rs");
const ADAPTER_LIST: &str = include_str!("../../templates/adapter/list.rs");

/// The body of a new `solve`, which shows its calls.
const RUST_ECHO: &str = r#"while input.has_more() {
        let word: String = input.read();
        writeln!(out, "{word}")?;
    }
    Ok(())"#;

const C_MAIN: &str = "\
#include <stdio.h>

int main(void) {
    return 0;
}
";

const CPP_MAIN: &str = "\
#include <iostream>

using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
}
";

const JAVA_MAIN: &str = "\
import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    }
}
";

const PYTHON_MAIN: &str = "\
import sys

input = sys.stdin.readline
";

const JAVASCRIPT_MAIN: &str = r#"const lines = require("fs").readFileSync(0, "utf8").split("\n");
"#;

pub fn rust(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return rust_solve(RUST_ECHO);
    };
    let empty_result = match signature.result {
        Type::Unknown | Type::Int | Type::Long => "0",
        Type::Float => "0.0",
        Type::Bool => "false",
        Type::Text => "String::new()",
        Type::List(_) => "Vec::new()",
    };
    rust_solution(signature, empty_result)
}

/// `solve` with this body, and the streams that it reads and writes.
pub fn rust_solve(body: &str) -> String {
    format!(
        "\
use std::io::{{self, Write}};

fn solve(input: &mut Input, out: &mut Output) -> io::Result<()> {{
    {body}
}}

{STREAMS}"
    )
}

/// `solution`, whose body ends in the expression `last`, and the adapter that calls it.
pub fn rust_solution(signature: &Signature, last: &str) -> String {
    let signature = signature.avoiding(RUST_KEYWORDS);
    let parameters = signature.list(|name, kind| format!("{name}: {kind}"));
    let result = &signature.result;
    let mut unused = signature.list(|name, _| name.to_owned());
    if signature.parameters.len() != 1 {
        unused = format!("({unused})");
    }
    let caller = rust_caller(&signature);
    format!(
        "\
fn solution({parameters}) -> {result} {{
    let _ = {unused};
    {last}
}}

{caller}"
    )
}

/// What follows a function `solution`: the `main` that calls it, and the adapter.
pub fn rust_caller(signature: &Signature) -> String {
    let arguments = signature.list(|_, kind| adapter_call(kind));
    let adapter = indented(&adapter_for(signature));
    format!(
        "\
fn main() {{
    adapter::run(|input| solution({arguments}));
}}

/// Reads the arguments from stdin as JSON, and prints the result. Debug with `eprintln!`.
mod adapter {{
{adapter}}}
"
    )
}

/// The expression that reads an argument of this type.
fn adapter_call(kind: &Type) -> String {
    match kind {
        Type::List(item) => format!("input.list(|input| {})", adapter_call(item)),
        Type::Text => "input.string()".to_owned(),
        _ => "input.scalar()".to_owned(),
    }
}

/// Only those pieces of the adapter that the parameters need.
fn adapter_for(signature: &Signature) -> String {
    let kinds = || signature.parameters.iter().map(|(_, kind)| kind);
    let mut pieces = vec![ADAPTER_RUN];
    if kinds().any(|kind| *kind.scalar() != Type::Text) {
        pieces.push(ADAPTER_SCALAR);
    }
    if kinds().any(|kind| *kind.scalar() == Type::Text) {
        pieces.push(ADAPTER_STRING);
    }
    if kinds().any(|kind| matches!(kind, Type::List(_))) {
        pieces.push(ADAPTER_LIST);
    }
    pieces.join("\n")
}

fn indented(code: &str) -> String {
    let mut indented = String::new();
    for line in code.lines() {
        indented += format!("    {line}").trim_end();
        indented.push('\n');
    }
    indented
}

/// The judge cannot call a function in C, so this skeleton always reads stdin.
pub fn c(_: Option<&Signature>) -> String {
    C_MAIN.to_owned()
}

pub fn cpp(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return CPP_MAIN.to_owned();
    };
    let signature = signature.avoiding(OTHER_KEYWORDS);
    let parameters = signature.list(|name, kind| format!("{} {name}", cpp_type(kind)));
    let result = cpp_type(&signature.result);
    format!(
        "\
#include <string>
#include <vector>

using namespace std;

{result} solution({parameters}) {{
    {result} answer{{}};
    return answer;
}}
"
    )
}

fn cpp_type(kind: &Type) -> String {
    match kind {
        Type::Unknown | Type::Int => "int".to_owned(),
        Type::Long => "long long".to_owned(),
        Type::Float => "double".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Text => "string".to_owned(),
        Type::List(item) => format!("vector<{}>", cpp_type(item)),
    }
}

pub fn java(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return JAVA_MAIN.to_owned();
    };
    let signature = signature.avoiding(OTHER_KEYWORDS);
    let parameters = signature.list(|name, kind| format!("{} {name}", java_type(kind)));
    let result = java_type(&signature.result);
    let empty_result = match signature.result {
        Type::Unknown | Type::Int | Type::Long | Type::Float => "0",
        Type::Bool => "false",
        Type::Text => "\"\"",
        Type::List(_) => "{}",
    };
    format!(
        "\
class Solution {{
    public {result} solution({parameters}) {{
        {result} answer = {empty_result};
        return answer;
    }}
}}
"
    )
}

fn java_type(kind: &Type) -> String {
    match kind {
        Type::Unknown | Type::Int => "int".to_owned(),
        Type::Long => "long".to_owned(),
        Type::Float => "double".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Text => "String".to_owned(),
        Type::List(item) => format!("{}[]", java_type(item)),
    }
}

pub fn python(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return PYTHON_MAIN.to_owned();
    };
    let parameters = untyped_parameters(signature);
    format!(
        "\
def solution({parameters}):
    answer = None
    return answer
"
    )
}

pub fn javascript(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return JAVASCRIPT_MAIN.to_owned();
    };
    let parameters = untyped_parameters(signature);
    format!(
        "\
function solution({parameters}) {{
    let answer = null;
    return answer;
}}
"
    )
}

fn untyped_parameters(signature: &Signature) -> String {
    let signature = signature.avoiding(OTHER_KEYWORDS);
    signature.list(|name, _| name.to_owned())
}
