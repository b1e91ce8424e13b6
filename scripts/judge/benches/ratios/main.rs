//! `cargo bench -p judge [PART]`: every speed and memory target, as a ratio
//! between two things measured in turns in the same run.

mod asking;
mod descriptions;
mod drafting;
mod editing;
mod inlining;
mod judging;
mod measure;
mod mistakes;
mod planted;
mod scaffold;
mod solutions;
mod stress;

use std::process::ExitCode;

fn main() -> ExitCode {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let mut bench = measure::Bench::new();
    let parts = [
        ("solutions", solutions::run as fn(&mut _)),
        ("scaffold", scaffold::run),
        ("judging", judging::run),
        ("editing", editing::run),
        ("inlining", inlining::run),
        ("descriptions", descriptions::run),
        ("drafting", drafting::run),
        ("stress", stress::run),
        ("mistakes", mistakes::run),
        ("asking", asking::run),
    ];
    for (name, run) in parts {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            run(&mut bench);
        }
    }
    ExitCode::from(u8::from(bench.missed))
}
