//! The Rust scaffold against C with its own buffers and digit loops.

use std::path::Path;
use std::process::{Command, Stdio};

use judge::support::random::Random;

use crate::measure::{Bench, Goal, peak_memory, quiet, ratio, timed};

const SUMS_IN_RUST: &str = "use std::io::{self, Write};

fn solve(input: &mut Input, out: &mut Output) -> io::Result<()> {
    for _ in 0..input.read::<usize>() {
        let (a, b): (i64, i64) = (input.read(), input.read());
        out.line(a + b)?;
    }
    Ok(())
}

";

const SUMS_IN_C: &str = r"#include <unistd.h>
static char in[1 << 16], out[1 << 16];
static int at, end, used;

static inline int next(void) {
    if (at == end) {
        at = 0;
        end = read(0, in, sizeof in);
        if (end <= 0) return end = 0, -1;
    }
    return in[at++];
}

static inline long long number(void) {
    int c = next();
    while (c != -1 && c <= ' ') c = next();
    int minus = c == '-';
    if (minus) c = next();
    long long n = 0;
    for (; c >= '0'; c = next()) n = n * 10 + (c - '0');
    return minus ? -n : n;
}

static void flush(void) {
    if (write(1, out, used) != used) _exit(1);
    used = 0;
}

static inline void line(long long n) {
    char digits[20];
    int count = 0;
    if (used > (int)sizeof out - 22) flush();
    if (n < 0) out[used++] = '-';
    unsigned long long rest = n < 0 ? -(unsigned long long)n : n;
    do digits[count++] = '0' + rest % 10; while (rest /= 10);
    while (count) out[used++] = digits[--count];
    out[used++] = '\n';
}

int main(void) {
    for (long long pairs = number(); pairs--;) line(number() + number());
    flush();
}
";

/// A count, then that many lines of two 9-digit numbers: 20 bytes each.
fn pairs(count: usize) -> String {
    let mut random = Random(1);
    let mut number = || 100_000_000 + random.below(900_000_000);
    (0..count).fold(format!("{count}\n"), |text, _| {
        text + &format!("{} {}\n", number(), number())
    })
}

pub fn run(bench: &mut Bench) {
    let source = [SUMS_IN_RUST, include_str!("../../templates/streams.rs")].concat();
    let rust = bench.compile(&bench.write("sums.rs", source), "sums");
    let c = bench.folder.join("sums-in-c");
    timed(
        Command::new("gcc")
            .args(["-O2", "-o"])
            .arg(&c)
            .arg(bench.write("sums.c", SUMS_IN_C)),
        0,
    );

    let input = bench.write("pairs.in", pairs(1_000_000));
    let sums = |program| {
        quiet(program, Some(&input))
            .stdout(Stdio::piped())
            .output()
            .unwrap()
    };
    assert!(sums(&rust) == sums(&c), "the two programs disagree");
    let time = |program: &Path| timed(&mut quiet(program, Some(&input)), 0);
    let figure = ratio(41, || time(&rust), || time(&c));
    bench.row(
        "scaffold, sums of a million pairs: time against C",
        figure,
        "×",
        Goal::AtMost(1.0),
    );

    bench.write("pairs/1.in", pairs(2_500_000));
    let memory = peak_memory("pairs", &[rust.to_str().unwrap()]);
    bench.row(
        "  its peak memory on a 50 MB input",
        memory,
        " MB",
        Goal::AtMost(4.0),
    );
}
