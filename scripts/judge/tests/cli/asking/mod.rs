//! `judge ask`, with texts and scripts in place of a model.

mod checks;
mod prompts;
mod storing;
#[cfg(unix)]
mod ways_in;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, Ran, run};

const STATEMENT: &str = "Given n (1 ≤ n ≤ 6) digits, print the largest.\n";
/// It is wrong where the last digit is the only largest one.
const SOLUTION: &str = r#"let secret_name = numbers(&input());
    println!("{}", secret_name[1..secret_name.len() - 1].iter().max().unwrap_or(&secret_name[1]));"#;

const SPEC: &str = "n:1..6\na[n]:0..9";
const BRUTE: &str = "input()\nprint(sorted(input().split())[-1])";
const FAST: &str = "input()\nprint(max(map(int, input().split())))";
const GENERATOR: &str = "import sys\nprint(2)\nprint(int(sys.argv[1]) % 10, int(sys.argv[2]) % 10)";

/// A workspace with the problem `top`.
fn top_with(settings: &str) -> Desk {
    let desk = Desk::workspace();
    desk.problem("top", settings, SOLUTION);
    desk.write("problems/top/.statement/page.txt", STATEMENT);
    desk.case("cases/top/1", "3\n1 7 2\n", "7\n");
    desk
}

fn top() -> Desk {
    top_with("")
}

/// A reply to `top` that holds, with these files in place of its own. An empty text drops a file.
fn reply(changes: &[(&str, &str)]) -> String {
    let mut files = BTreeMap::from([
        ("input.spec", SPEC),
        ("brute.py", BRUTE),
        ("fast.py", FAST),
        ("generate.py", GENERATOR),
    ]);
    files.extend(changes.iter().copied());
    let mut reply = "Here you are.\n```\n".to_owned();
    for (name, text) in files {
        reply += &format!("# file: {name}\n{text}\n");
    }
    reply + "```\n"
}

fn give(desk: &Desk, reply: &str) -> Ran {
    run(desk.command("ask top --reply -"), reply)
}

/// Every file of the problem, with its bytes.
fn snapshot(desk: &Desk) -> BTreeMap<PathBuf, Vec<u8>> {
    fn add(folder: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                files.insert(path.clone(), Vec::new());
                add(&path, files);
            } else {
                files.insert(path.clone(), fs::read(path).unwrap());
            }
        }
    }
    let mut files = BTreeMap::new();
    add(&desk.path("problems"), &mut files);
    add(&desk.path("cases"), &mut files);
    files
}
