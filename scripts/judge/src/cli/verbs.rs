//! The commands and their flags, from which both parsing and `--help` work.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Test,
    Stress,
    New,
    Add,
    Listen,
    Paste,
}

/// The name, the placeholder of its value (none for a switch), and what it does.
pub struct Flag(pub &'static str, pub &'static str, pub &'static str);

struct Spec {
    verb: Verb,
    name: &'static str,
    summary: &'static str,
    usage: &'static [&'static str],
    words: RangeInclusive<usize>,
    flags: &'static [&'static [Flag]],
    example: &'static str,
}

const EVERYWHERE: &[Flag] =
    &[Flag("help", "", "show this text"), Flag("version", "", "show the judge's version")];

const SETTINGS: &[Flag] = &[
    Flag("style", "STYLE", "stdin or function"),
    Flag("time-limit", "SECONDS", "of CPU time; default 2"),
    Flag("memory-limit", "MB", "default 256"),
    Flag("output-limit", "MB", "default 64"),
    Flag("compare", "HOW", "lines (default), tokens, exact or float:EPS"),
];

const JUDGING: &[Flag] = &[
    Flag("source", "FILE", "judge this .rs, .c, .cpp, .py or .js file"),
    Flag("cases", "DIR", "use this folder of cases"),
    Flag("jobs", "N", "(or -j N) run N at once; default: one a core"),
    Flag("checker", "FILE", "judges the output: checker INPUT OUTPUT EXPECTED"),
    Flag("interactor", "FILE", "talks to the solution; takes a checker's arguments"),
];

static SPECS: [Spec; 6] = [
    Spec {
        verb: Verb::Test,
        name: "test",
        summary: "Judge problems on their cases; all of them if none is named.",
        usage: &[
            "[test] [PROBLEM...] [FLAGS]",
            "test --cases DIR (--source FILE | -- COMMAND [ARG...])",
        ],
        words: 0..=usize::MAX,
        flags: &[
            &[
                Flag("case", "NAME", "run only this case; may be repeated"),
                Flag("watch", "", "run again on every change, failures first"),
                Flag("json", "", "print one JSON object a case"),
            ],
            JUDGING,
            SETTINGS,
        ],
        example: "test lights --case 1",
    },
    Spec {
        verb: Verb::Stress,
        name: "stress",
        summary: "Find a small input on which a solution fails, and save it as a case.",
        usage: &[
            "stress PROBLEM [FLAGS]",
            "stress --cases DIR (--source FILE | -- COMMAND) --generator FILE [FLAGS]",
        ],
        words: 0..=1,
        flags: &[
            &[
                Flag("runs", "N", "how many inputs to try; default 1000"),
                Flag("seed", "N", "which inputs to try; default 1"),
                Flag("no-save", "", "do not add the input to the cases"),
                Flag("generator", "FILE", "prints an input: generate SEED SIZE, SIZE 1 to 100"),
                Flag("validator", "FILE", "exits 0 on a legal input; needed for shrinking"),
                Flag("reference", "FILE", "a slow, sure solution"),
                Flag("json", "", "print one JSON object"),
            ],
            JUDGING,
            SETTINGS,
        ],
        example: "stress forklift --source attempt.rs --runs 5000",
    },
    Spec {
        verb: Verb::New,
        name: "new",
        summary: "Start a problem, with its samples and limits if you have copied them.",
        usage: &["new NAME [--url URL] [--from FILE|DIR|-] [FLAGS]"],
        words: 1..=1,
        flags: &[
            &[
                Flag("url", "URL", "the problem's page"),
                Flag("from", "FILE", "what `judge add` reads"),
                Flag("stress", "", "add a generator, reference and validator, also later"),
            ],
            SETTINGS,
        ],
        example: "new 1000 --from page.txt",
    },
    Spec {
        verb: Verb::Add,
        name: "add",
        summary: "Add cases from a Baekjoon page, a Programmers table, Companion's JSON or a folder.",
        usage: &["add PROBLEM FILE|DIR|-"],
        words: 2..=2,
        flags: &[],
        example: "add 1000 downloads/tests",
    },
    Spec {
        verb: Verb::Listen,
        name: "listen",
        summary: "Start the problems that the Competitive Companion extension sends.",
        usage: &["listen [--port N]"],
        words: 0..=0,
        flags: &[&[Flag("port", "N", "default 10043; 0 takes any free port")]],
        example: "listen --port 27121",
    },
    Spec {
        verb: Verb::Paste,
        name: "paste",
        summary: "Judge the text to submit and, if all is AC, copy it (or print it, when piped).",
        usage: &["paste PROBLEM [--source FILE] [FLAGS]"],
        words: 1..=1,
        flags: &[JUDGING, SETTINGS],
        example: "paste forklift > forklift.js",
    },
];

impl Verb {
    pub fn named(name: &str) -> Option<Verb> {
        SPECS.iter().find(|spec| spec.name == name).map(|spec| spec.verb)
    }

    fn spec(self) -> &'static Spec {
        SPECS.iter().find(|spec| spec.verb == self).expect("every verb has a spec")
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub(super) fn word_counts(self) -> &'static RangeInclusive<usize> {
        &self.spec().words
    }

    pub(super) fn takes_command(self) -> bool {
        self.usage().contains("COMMAND")
    }

    pub(super) fn flags(self) -> impl Iterator<Item = &'static Flag> {
        self.spec().flags.iter().copied().flatten().chain(EVERYWHERE)
    }

    pub(super) fn flag(self, name: &str) -> Option<&'static Flag> {
        self.flags().find(|flag| flag.0 == name)
    }

    pub fn usage(self) -> String {
        format!("Usage: judge {}", self.spec().usage.join("\n       judge "))
    }

    pub(super) fn help(self) -> String {
        let line = |Flag(name, value, purpose): &Flag| {
            format!("  {:23} {purpose}\n", format!("--{name} {value}"))
        };
        let (spec, flags) = (self.spec(), self.flags().map(line).collect::<String>());
        format!("{}\n\n{}\n\n{flags}\nExample: judge {}", spec.summary, self.usage(), spec.example)
    }
}

pub fn overview() -> String {
    let verbs: String =
        SPECS.iter().map(|spec| format!("  {:7} {}\n", spec.name, spec.summary)).collect();
    format!(
        "A local judge for Baekjoon and Programmers problems.\n\n\
         Usage: judge [COMMAND] ...    (`judge COMMAND --help` lists its flags)\n\n{verbs}\n\
         Exit status: 0 if all is AC, 1 for any other verdict, 2 for a wrong call or set-up.\n\n\
         Example: judge test lights"
    )
}
