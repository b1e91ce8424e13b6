//! How long the checks of a reply take, and then a passing `judge stress` with default flags.
//!
//! Both stop at a time budget, so these rows are in seconds, and not ratios.

use std::fs;
use std::process::Stdio;

use crate::measure::{Bench, Goal, JUDGE, quiet, timed};

struct Asked {
    name: &'static str,
    sample: [&'static str; 2],
    reply: &'static str,
    /// The body of a right `main`, which has the input's numbers in `numbers`.
    solution: &'static str,
}

const PROBLEMS: [Asked; 3] = [
    Asked {
        name: "stretch",
        sample: ["3\n2 -1 2\n", "3\n"],
        reply: include_str!("replies/stretch.txt"),
        solution: r#"
            let (mut sum, mut least, mut best) = (0, 0, i64::MIN);
            for number in &numbers[1..] {
                sum += number;
                best = best.max(sum - least);
                least = least.min(sum);
            }
            println!("{best}");"#,
    },
    Asked {
        name: "roads",
        sample: ["3 3\n1 2 4\n3 2 1\n1 3 9\n", "5\n"],
        reply: include_str!("replies/roads.txt"),
        solution: r#"
            let mut near = vec![Vec::new(); numbers[0] as usize + 1];
            for road in numbers[2..].chunks(3) {
                near[road[0] as usize].push((road[1], road[2]));
                near[road[1] as usize].push((road[0], road[2]));
            }
            let mut heap = std::collections::BinaryHeap::from([(0, 1)]);
            while let Some((gain, town)) = heap.pop() {
                if town == numbers[0] {
                    return println!("{}", -gain);
                }
                for (next, length) in std::mem::take(&mut near[town as usize]) {
                    heap.push((gain - length, next));
                }
            }"#,
    },
    Asked {
        name: "closest",
        sample: ["3\n9 1 7\n", "7 9\n"],
        reply: include_str!("replies/closest.txt"),
        solution: r#"
            let mut sorted = numbers[1..].to_vec();
            sorted.sort();
            let pair = sorted.windows(2).min_by_key(|pair| pair[1] - pair[0]).unwrap();
            println!("{} {}", pair[0], pair[1]);"#,
    },
];

const READING: &str = "let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();";

pub fn run(bench: &mut Bench) {
    let members = "[workspace]\nmembers = ['problems/*']\nresolver = '2'\n";
    bench.write("asking/Cargo.toml", members);
    let workspace = bench.folder.join("asking");
    let judge = |arguments: &[&str]| {
        let mut command = quiet(JUDGE, None);
        command.args(arguments).current_dir(&workspace);
        timed(command.stderr(Stdio::null()), 0)
    };

    let mut checks = Vec::new();
    let mut hunts = Vec::new();
    for problem in &PROBLEMS {
        write_problem(bench, problem.name, problem);
        bench.write("asking/reply", problem.reply);
        checks.push(judge(&["ask", problem.name, "--reply", "reply"]));
        hunts.push(judge(&["stress", problem.name]));
    }
    let work = "the checks of a reply, median";
    bench.row(work, median(checks), " s", Goal::AtMost(10.0));
    let work = "a passing stress after a reply, with its builds, median";
    bench.row(work, median(hunts), " s", Goal::AtMost(15.0));

    for number in PROBLEMS.len()..2000 {
        write_problem(bench, &format!("p{number}"), &PROBLEMS[0]);
    }
    let listings = (0..5).map(|_| judge(&["list"])).collect();
    let work = "listing 2,000 problems";
    bench.row(work, median(listings), " s", Goal::AtMost(1.0));
}

fn write_problem(bench: &Bench, name: &str, problem: &Asked) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n");
    let main = format!("fn main() {{\n{READING}{}\n}}\n", problem.solution);
    let [input, answer] = problem.sample;
    for (file, text) in [
        (format!("problems/{name}/Cargo.toml"), manifest.as_str()),
        (format!("problems/{name}/src/main.rs"), &main),
        (format!("problems/{name}/.statement/page.txt"), name),
        (format!("cases/{name}/1.in"), input),
        (format!("cases/{name}/1.out"), answer),
    ] {
        let path = bench.folder.join("asking").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}
