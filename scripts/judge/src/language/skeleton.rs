//! The code that a new problem starts with: for stdin or, given a signature, for a function.

use super::signature::{Signature, Type};

const RUST_KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual where \
    while yield";

/// Those of C++, Java, Python and JavaScript that could head a column, and the skeletons' `answer`.
const OTHER_KEYWORDS: &str = "and answer as assert auto await bool boolean break byte case catch char \
    class const continue def default del delete do double elif else enum except export extends false \
    final finally float for friend from function global goto if import in int interface is lambda let \
    long native new not null operator or package pass private protected public raise register return \
    short signed static string struct super switch template this throw true try typeof union unsigned \
    using var vector virtual void while with xor yield";

pub fn rust(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        let echo = "while input.has_more() {\n        let word: String = input.read();\n        \
                    writeln!(out, \"{word}\")?;\n    }\n    Ok(())";
        return rust_solve(echo);
    };
    let nothing = match signature.result {
        Type::Unknown | Type::Int | Type::Long => "0",
        Type::Float => "0.0",
        Type::Bool => "false",
        Type::Text => "String::new()",
        Type::List(_) => "Vec::new()",
    };
    rust_solution(signature, nothing)
}

/// `solve` with this body, and the streams that it reads and writes.
pub fn rust_solve(body: &str) -> String {
    format!(
        "use std::io::{{self, Write}};\n\n\
         fn solve(input: &mut Input, out: &mut Output) -> io::Result<()> {{\n    {body}\n}}\n\n{}",
        include_str!("../../templates/streams.rs")
    )
}

/// `solution`, ending in `last`, and as much of the adapter as its parameters need.
pub fn rust_solution(signature: &Signature, last: &str) -> String {
    fn reading(kind: &Type) -> String {
        match kind {
            Type::List(item) => format!("input.list(|input| {})", reading(item)),
            Type::Text => "input.string()".to_owned(),
            _ => "input.scalar()".to_owned(),
        }
    }
    let signature = signature.avoiding(RUST_KEYWORDS);
    let (names, arguments) = (
        signature.list(|name, _| name.into()),
        signature.list(|_, kind| reading(kind)),
    );
    let unused = if signature.parameters.len() == 1 {
        names
    } else {
        format!("({names})")
    };
    let needs =
        |wanted: fn(&Type) -> bool| signature.parameters.iter().any(|(_, kind)| wanted(kind));
    let pieces = [
        (true, include_str!("../../templates/adapter/run.rs")),
        (
            needs(|kind| *kind.scalar() != Type::Text),
            include_str!("../../templates/adapter/scalar.rs"),
        ),
        (
            needs(|kind| *kind.scalar() == Type::Text),
            include_str!("../../templates/adapter/string.rs"),
        ),
        (
            needs(|kind| kind.scalar() != kind),
            include_str!("../../templates/adapter/list.rs"),
        ),
    ];
    let adapter = pieces
        .iter()
        .filter_map(|&(needed, piece)| needed.then_some(piece));
    let adapter = adapter.collect::<Vec<_>>().join("\n");
    let adapter: String = adapter
        .lines()
        .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
        .collect();
    format!(
        "fn solution({}) -> {} {{\n    let _ = {unused};\n    {last}\n}}\n\n\
         fn main() {{\n    adapter::run(|input| solution({arguments}));\n}}\n\n\
         /// Reads the arguments from stdin as JSON, and prints the result. Debug with `eprintln!`.\n\
         mod adapter {{\n{adapter}}}\n",
        signature.list(|name, kind| format!("{name}: {kind}")),
        signature.result,
    )
}

pub fn c(_: Option<&Signature>) -> String {
    "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n".to_owned()
}

pub fn cpp(signature: Option<&Signature>) -> String {
    fn spell(kind: &Type) -> String {
        match kind {
            Type::Unknown | Type::Int => "int".to_owned(),
            Type::Long => "long long".to_owned(),
            Type::Float => "double".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::Text => "string".to_owned(),
            Type::List(item) => format!("vector<{}>", spell(item)),
        }
    }
    let Some(signature) = signature else {
        return "#include <iostream>\n\nusing namespace std;\n\nint main() {\n    \
                ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n}\n"
            .to_owned();
    };
    let parameters = signature
        .avoiding(OTHER_KEYWORDS)
        .list(|name, kind| format!("{} {name}", spell(kind)));
    let result = spell(&signature.result);
    format!(
        "#include <string>\n#include <vector>\n\nusing namespace std;\n\n\
         {result} solution({parameters}) {{\n    {result} answer{{}};\n    return answer;\n}}\n"
    )
}

pub fn java(signature: Option<&Signature>) -> String {
    /// The type, and a value of it.
    fn spell(kind: &Type) -> (String, &'static str) {
        match kind {
            Type::Unknown | Type::Int => ("int".to_owned(), "0"),
            Type::Long => ("long".to_owned(), "0"),
            Type::Float => ("double".to_owned(), "0"),
            Type::Bool => ("boolean".to_owned(), "false"),
            Type::Text => ("String".to_owned(), "\"\""),
            Type::List(item) => (spell(item).0 + "[]", "{}"),
        }
    }
    let Some(signature) = signature else {
        return "import java.io.*;\n\npublic class Main {\n    \
                public static void main(String[] args) throws IOException {\n        \
                BufferedReader input = new BufferedReader(new InputStreamReader(System.in));\n    }\n}\n"
            .to_owned();
    };
    let parameters = signature
        .avoiding(OTHER_KEYWORDS)
        .list(|name, kind| format!("{} {name}", spell(kind).0));
    let (result, nothing) = spell(&signature.result);
    format!(
        "class Solution {{\n    public {result} solution({parameters}) {{\n        \
         {result} answer = {nothing};\n        return answer;\n    }}\n}}\n"
    )
}

pub fn python(signature: Option<&Signature>) -> String {
    signature.map_or(
        "import sys\n\ninput = sys.stdin.readline\n".to_owned(),
        |signature| {
            let parameters = signature
                .avoiding(OTHER_KEYWORDS)
                .list(|name, _| name.into());
            format!("def solution({parameters}):\n    answer = None\n    return answer\n")
        },
    )
}

pub fn javascript(signature: Option<&Signature>) -> String {
    let stdin = "const lines = require(\"fs\").readFileSync(0, \"utf8\").split(\"\\n\");\n";
    signature.map_or(stdin.to_owned(), |signature| {
        let parameters = signature
            .avoiding(OTHER_KEYWORDS)
            .list(|name, _| name.into());
        format!(
            "function solution({parameters}) {{\n    let answer = null;\n    return answer;\n}}\n"
        )
    })
}
