//! Small problems, each with mistakes that people make in solving it.
//!
//! A problem's file is compiled twice: as a module here, so that it can be checked, and as text
//! within the programs that the judge is given. So it uses nothing newer than edition 2021.

mod balance;
mod depths;
mod inversions;
mod islands;
mod numbers;
mod palindrome;
mod power;
mod queries;
pub mod reply;
mod rising;
mod subarray;
mod window;

use numbers::numbers;

pub struct Problem {
    pub name: &'static str,
    pub description: &'static str,
    /// The names of the variants of its `Mistake`.
    pub mistakes: Vec<String>,
    /// The solution without any mistake.
    pub solve: fn(&str) -> String,
    pub reference: fn(&str) -> String,
    source: &'static str,
}

macro_rules! problem {
    ($module:ident: $($mistake:ident),+) => {
        Problem {
            name: stringify!($module),
            description: $module::DESCRIPTION,
            mistakes: vec![$(format!("{:?}", $module::Mistake::$mistake)),+],
            solve: |input| $module::solve(input, None),
            reference: $module::reference,
            source: include_str!(concat!(stringify!($module), ".rs")),
        }
    };
}

/// The first five, which hold half of the mistakes, have a quadratic or exponential reference.
pub fn problems() -> Vec<Problem> {
    vec![
        problem!(subarray: AllowsAnEmptyStretch, OverflowsIn32Bits),
        problem!(inversions: IsWrongFromFiveItems),
        problem!(rising: TakesEqualItemsAsRising, KeepsStateBetweenTests),
        problem!(islands: JoinsCellsAtACorner, NeverFloodsUpwards, WrapsAroundTheEndOfARow),
        problem!(queries: ForgetsAnEarlierUpdate, NeverUpdatesTheLastNode),
        problem!(window: CrashesOnlyAtTheLargestSize, SkipsTheLastWindow, StartsFromTooHighAMinimum),
        problem!(balance: LosesASignWhenTheSumIsZero),
        problem!(depths: TakesTheFirstEndAsTheParent, TimesOutOnADeepTree, DropsEdgesOfABusyVertex),
        problem!(palindrome: FindsOnlyOddLengths, TimesOutOnRepeatedLetters),
        problem!(power: TimesOutOnALargeOddNWithKAt2),
    ]
}

impl Problem {
    pub fn reference_program(&self) -> String {
        self.program("problem::reference(&input)")
    }

    pub fn program_with(&self, mistake: &str) -> String {
        self.program(&format!(
            "problem::solve(&input, Some(problem::Mistake::{mistake}))"
        ))
    }

    /// A whole program, which prints what `call` makes of its `input`.
    fn program(&self, call: &str) -> String {
        let numbers = include_str!("numbers.rs");
        let source = self.source;
        format!(
            "#![allow(dead_code)]
            {numbers}
            mod problem {{ {source} }}
            fn main() {{
                let input = std::io::read_to_string(std::io::stdin()).unwrap();
                println!(\"{{}}\", {call});
            }}"
        )
    }
}
