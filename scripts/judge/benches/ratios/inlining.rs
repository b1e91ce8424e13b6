//! What inlining adds to an edit's time to a verdict.
//!
//! A solution with a large library is judged in turns with its own pasted text. The compiler has the
//! same work for both, so the difference is that of finding, reading and pruning the library.

use std::fs;
use std::process::Command;

use crate::measure::{Bench, Goal, JUDGE, quiet, ratio, timed};

/// With these the crate has about 650 KB, as a large personal library does.
const MODULES: usize = 200;
const FUNCTIONS: usize = 22;
const HEADERS: usize = 20;

const RUST: &str = "use kit::{m7, m120};
fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let numbers: Vec<u64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
    println!(\"{}\", m7::f0(&numbers) + m120::f0(&numbers));
}
";

const CPP: &str = "#include <iostream>
#include <kit/all>
int main() {
    std::vector<long long> numbers(2);
    std::cin >> numbers[0] >> numbers[1];
    std::cout << h7::f0(numbers) + h12::f0(numbers);
}
";

pub fn run(bench: &mut Bench) {
    // The crate lies outside the workspace, which costs a second call of Cargo.
    let workspace = "[workspace]\nmembers = ['problems/*']\nresolver = '2'\n";
    bench.write("inlining/work/Cargo.toml", workspace);
    write_crate(bench);
    write_headers(bench);
    let dependency = "[dependencies]\nkit = { path = '../../../kit' }\n";
    write_problem(bench, "library", dependency);
    write_problem(bench, "pasted", "");

    let work = "from an edit to AC with a crate of 650 KB: against its pasted text";
    let figure = against_pasted(bench, "main.rs", RUST);
    bench.row(work, figure, "×", Goal::AtMost(1.1));
    let work = "the same with 20 installed C++ headers";
    let figure = against_pasted(bench, "main.cpp", CPP);
    bench.row(work, figure, "×", Goal::AtMost(1.1));
}

fn write_crate(bench: &Bench) {
    let manifest = "[package]\nname = 'kit'\nedition = '2021'\n[workspace]\n";
    bench.write("inlining/kit/Cargo.toml", manifest);
    let mut root = String::new();
    for module in 0..MODULES {
        root += &format!("pub mod m{module};\n");
        let mut text = format!("use crate::m{}::f1 as inner;\n", module / 2);
        for function in 0..FUNCTIONS {
            text += &format!(
                "\n/// Adds up the numbers, and then a constant.\n\
                 pub fn f{function}(numbers: &[u64]) -> u64 {{\n    \
                 numbers.iter().fold({function}, |sum, number| sum + number)\n}}\n"
            );
        }
        bench.write(&format!("inlining/kit/src/m{module}.rs"), text);
    }
    bench.write("inlining/kit/src/lib.rs", root);
}

fn write_headers(bench: &Bench) {
    let mut all = String::new();
    for header in 0..HEADERS {
        all += &format!("#include \"kit/h{header}\"\n");
        let mut text = format!("#ifndef H{header}\n#define H{header} 1\n");
        text += &format!("#include <numeric>\n#include <vector>\nnamespace h{header} {{\n");
        for function in 0..FUNCTIONS {
            text += &format!(
                "template <class T> T f{function}(const std::vector<T>& numbers) {{\n    \
                 return std::accumulate(numbers.begin(), numbers.end(), T({function}));\n}}\n"
            );
        }
        bench.write(
            &format!("inlining/include/kit/h{header}"),
            text + "}\n#endif\n",
        );
    }
    bench.write("inlining/include/kit/all", all);
}

fn write_problem(bench: &Bench, name: &str, dependencies: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{dependencies}");
    bench.write(
        &format!("inlining/work/problems/{name}/Cargo.toml"),
        manifest,
    );
    bench.write(&format!("inlining/work/problems/{name}/src/main.rs"), "");
    bench.write(&format!("inlining/work/cases/{name}/1.in"), "1 2\n");
    bench.write(&format!("inlining/work/cases/{name}/1.out"), "6\n");
}

/// The judge, ready for a command on the source `file` of a problem.
fn judge(bench: &Bench, command: &str, problem: &str, file: &str) -> Command {
    let mut judge = quiet(JUDGE, None);
    let source = format!("problems/{problem}/src/{file}");
    judge.args([command, problem, "--source", &source]);
    judge.current_dir(bench.folder.join("inlining/work"));
    judge.env("CPLUS_INCLUDE_PATH", bench.folder.join("inlining/include"));
    judge
}

fn against_pasted(bench: &Bench, file: &str, source: &str) -> f64 {
    let path = |problem| format!("inlining/work/problems/{problem}/src/{file}");
    bench.write(&path("library"), source);
    let mut paste = judge(bench, "paste", "library", file);
    let pasted = paste.stdout(std::process::Stdio::piped()).output().unwrap();
    assert!(pasted.status.success(), "{pasted:?}");
    bench.write(&path("pasted"), pasted.stdout);

    let edit_and_judge = |problem| {
        let path = bench.folder.join(path(problem));
        let edited = fs::read_to_string(&path).unwrap() + "// An edit.\n";
        fs::write(&path, edited).unwrap();
        timed(&mut judge(bench, "test", problem, file), 0)
    };
    ratio(
        11,
        || edit_and_judge("library"),
        || edit_and_judge("pasted"),
    )
}
