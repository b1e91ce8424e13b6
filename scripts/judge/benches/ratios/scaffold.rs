//! The Rust scaffold against C with its own buffers and digit loops.

use std::path::Path;
use std::process::Stdio;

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
        if (end <= 0) {
            end = 0;
            return -1;
        }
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
    let mut text = format!("{count}\n");
    for _ in 0..count {
        text += &format!("{} {}\n", number(), number());
    }
    text
}

fn printed_by(program: &Path, input: &Path) -> Vec<u8> {
    let mut command = quiet(program, Some(input));
    let output = command.stdout(Stdio::piped()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

pub fn run(bench: &mut Bench) {
    let source = [SUMS_IN_RUST, include_str!("../../templates/streams.rs")].concat();
    let rust = bench.compile(&bench.write("sums.rs", source), "sums");
    let c = bench.compile_c(&bench.write("sums.c", SUMS_IN_C), "sums-in-c");

    let input = bench.write("pairs.in", pairs(1_000_000));
    let do_agree = printed_by(&rust, &input) == printed_by(&c, &input);
    assert!(do_agree, "the two programs disagree");

    let time = |program: &Path| timed(&mut quiet(program, Some(&input)), 0);
    let figure = ratio(41, || time(&rust), || time(&c));
    let work = "scaffold, sums of a million pairs: time against C";
    bench.row(work, figure, "×", Goal::AtMost(2.0));

    bench.write("pairs/1.in", pairs(2_500_000));
    let memory = peak_memory("pairs", &[rust.to_str().unwrap()]);
    let work = "  its peak memory on a 50 MB input";
    bench.row(work, memory, " MB", Goal::AtMost(4.0));
}
