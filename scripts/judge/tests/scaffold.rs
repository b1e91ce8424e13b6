//! The Rust scaffold, compiled alone by the `rustc` on PATH, against std's own parsing.
//!
//! Most tests use one program, the *probe*. Its arguments name steps, such as `i32` or `line`. It
//! takes them in turn, round and round, and prints what each reads. The step `more` ends it once
//! the input has ended, and the step `end` ends it at once.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;
use std::{env, fs, thread};

use judge::language::skeleton;
use judge::support::random::Random;

/// The size of the scaffold's buffer.
const BUFFER: usize = 1 << 16;

/// Writes a solution as `judge new` does, with `body` in its `solve`.
fn write_solution(name: &str, body: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaffold");
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join(format!("{name}.rs"));
    fs::write(&path, skeleton::rust_solve(body)).unwrap();
    path
}

/// Compiles such a solution, which must bring no warning, and returns the compiler's output file.
fn compile(compiler: &str, flags: &[&str], name: &str, body: &str) -> PathBuf {
    let source = write_solution(name, body);
    let binary = source.with_extension(env::consts::EXE_EXTENSION);
    let mut command = Command::new(compiler);
    command.args(["--edition", "2021", "-D", "warnings"]);
    command.args(flags).arg("-o").arg(&binary).arg(&source);
    assert_succeeded(&command.output().unwrap(), name);
    binary
}

#[track_caller]
fn assert_succeeded(ran: &Output, what: &str) {
    let stderr = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success(), "{what}: {stderr}");
}

/// An integer type, and the distance of each of its ends from 0.
struct Integer {
    name: &'static str,
    most_negative: u128,
    most_positive: u128,
}

macro_rules! integers {
    ($($kind:ty),*) => {
        [$(Integer {
            name: stringify!($kind),
            most_negative: (<$kind>::MIN as i128).unsigned_abs(),
            most_positive: <$kind>::MAX as u128,
        }),*]
    };
}

const SIGNED: [Integer; 6] = integers!(i8, i16, i32, i64, i128, isize);
const UNSIGNED: [Integer; 6] = integers!(u8, u16, u32, u64, u128, usize);

fn integers() -> impl Iterator<Item = Integer> {
    SIGNED.into_iter().chain(UNSIGNED)
}

static PROBE: LazyLock<PathBuf> = LazyLock::new(|| {
    // Each step has a line of its own, so that a panic's line tells which step it came from.
    let mut reads = String::new();
    for Integer { name, .. } in integers() {
        reads += &format!("{name:?} => out.line(input.read::<{name}>())?,\n");
    }
    for name in ["f32", "f64", "char", "String"] {
        reads += &format!("{name:?} => writeln!(out, \"{{}}\", input.read::<{name}>())?,\n");
    }
    let body = format!(
        r#"let steps: Vec<String> = std::env::args().skip(1).collect();
        for step in steps.iter().cycle() {{
            match step.as_str() {{
                {reads}
                "line" => writeln!(out, "[{{}}]", input.line())?,
                "flush" => out.flush()?,
                "more" if input.has_more() => {{}}
                _ => break,
            }}
        }}
        Ok(())"#
    );
    compile("rustc", &[], "probe", &body)
});

fn start_probe(steps: &str) -> Child {
    Command::new(&*PROBE)
        .args(steps.split(' '))
        .env_remove("RUST_BACKTRACE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Sends `input` in pieces of at most `largest_piece` bytes, with pauses so that they arrive apart.
fn send_in_pieces(mut stdin: ChildStdin, input: &[u8], largest_piece: usize) {
    // A short input is there to test one boundary, so its pieces must not run together.
    let pause = Duration::from_micros(if input.len() < 50 { 3000 } else { 20 });
    let mut random = Random(largest_piece as u64);
    let mut rest = input;
    while !rest.is_empty() {
        let length = rest.len().min(1 + random.below(largest_piece));
        if stdin.write_all(&rest[..length]).is_err() {
            return;
        }
        rest = &rest[length..];
        thread::sleep(pause);
    }
}

fn run_probe(steps: &str, input: &[u8], largest_piece: usize) -> Output {
    let mut child = start_probe(steps);
    let stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        scope.spawn(|| send_in_pieces(stdin, input, largest_piece));
        child.wait_with_output().unwrap()
    })
}

/// The probe must print `expected`, whether its input comes in tiny pieces, small ones or large.
#[track_caller]
fn prints(steps: &str, input: &str, expected: &str) {
    for piece in [1 + input.len() / 200, 23 + input.len() / 20, 4 * BUFFER] {
        let ran = run_probe(steps, input.as_bytes(), piece);
        assert_succeeded(&ran, steps);
        let printed = String::from_utf8(ran.stdout).unwrap();
        let mut line_pairs = printed.lines().zip(expected.lines());
        let difference = line_pairs.find(|(got, wanted)| got != wanted);
        let context = format!("{steps}, in pieces of {piece}: {difference:?}");
        assert!(printed == expected, "{context}");
    }
}

/// The probe must panic with `message`, at the line that takes `step`.
#[track_caller]
fn refuses(step: &str, input: &[u8], message: &str) {
    let ran = run_probe(step, input, 4 * BUFFER);
    let stderr = String::from_utf8_lossy(&ran.stderr);
    assert_eq!(ran.status.code(), Some(101), "{step}: {stderr}");
    assert!(stderr.contains(message), "{stderr}");

    let source = fs::read_to_string(PROBE.with_extension("rs")).unwrap();
    let arm = format!("{step:?} =>");
    let line = 1 + source.lines().position(|line| line.contains(&arm)).unwrap();
    assert!(stderr.contains(&format!("probe.rs:{line}:")), "{stderr}");
}

/// Joins the tokens with gaps of every kind.
fn spaced(random: &mut Random, tokens: &[String]) -> String {
    let gaps = [" ", " ", "\n", "\r\n", "\t", " \r\n\r\n  "];
    let mut text = String::new();
    for token in tokens {
        text += gaps[random.below(gaps.len())];
        text += token;
    }
    text
}

/// The ends of a type, both sides of each power of ten, and random numbers of every length.
fn magnitudes(integer: &Integer, random: &mut Random) -> Vec<u128> {
    let mut magnitudes = Vec::new();
    for exponent in 0..=u128::MAX.ilog10() {
        let power = 10u128.pow(exponent);
        magnitudes.extend([power - 1, power]);
    }
    magnitudes.extend([integer.most_positive, integer.most_negative]);
    let most_digits = 1 + integer.most_positive.ilog10() as usize;
    for _ in 0..300 {
        // A 39th digit could overflow here.
        let digits = (1 + random.below(most_digits)).min(38);
        let mut magnitude = 0;
        for _ in 0..digits {
            magnitude = 10 * magnitude + random.below(10) as u128;
        }
        magnitudes.push(magnitude);
    }
    magnitudes
}

#[test]
fn integers_of_every_type_and_length_come_back() {
    let random = &mut Random(1);
    for integer in integers() {
        let mut tokens = Vec::new();
        for magnitude in magnitudes(&integer, random) {
            if magnitude <= integer.most_positive {
                tokens.push(magnitude.to_string());
            }
            if (1..=integer.most_negative).contains(&magnitude) {
                tokens.push(format!("-{magnitude}"));
            }
        }
        let steps = format!("more {}", integer.name);
        let expected = tokens.join("\n") + "\n";
        prints(&steps, &spaced(random, &tokens), &expected);
    }
}

#[test]
fn signs_and_leading_zeros_are_allowed() {
    let zeros = "0".repeat(2 * BUFFER);
    let spaces = " ".repeat(30);
    let input = format!("+7 007 -0 -00000000012 {zeros}5{spaces}");
    prints("more i32", &input, "7\n7\n0\n-12\n5\n");
}

/// The digits of `end + 1`. No type's end has a last digit of 9, so nothing carries.
fn one_past(end: u128) -> String {
    format!("{}{}", end / 10, end % 10 + 1)
}

#[test]
fn what_does_not_fit_its_type_panics_at_the_callers_line() {
    for room in ["", " "] {
        let refuse = |name: &str, token: &str| {
            let message = format!("`{token}` is no {name}");
            refuses(name, format!("{token}{room}").as_bytes(), &message);
        };
        for integer in integers() {
            let too_large = one_past(integer.most_positive);
            let too_small = format!("-{}", one_past(integer.most_negative));
            refuse(integer.name, &too_large);
            refuse(integer.name, &too_small);
        }
        for token in "- --1 1- 1.5 1e3 1,000 12: /1 1234567x 12345678x 123456789x 7가".split(' ') {
            refuse("i64", token);
        }
        refuse("f64", "1,5");
        refuse("char", "ab");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_read_lossily() {
    let ran = run_probe("String i32 line end", b"a\xff 7\n\xb0\xa1 b\xea", BUFFER);
    assert_succeeded(&ran, "reading");
    let expected = "a\u{fffd}\n7\n[\u{fffd}\u{fffd} b\u{fffd}]\n";
    assert_eq!(String::from_utf8(ran.stdout).unwrap(), expected);
}

#[test]
#[cfg(target_os = "linux")]
fn one_huge_line_of_tokens_takes_little_memory() {
    let mut child = start_probe("more i8");
    let mut stdin = child.stdin.take().unwrap();
    let token = format!("1{}", " ".repeat(4095));
    stdin.write_all(token.repeat(3000).as_bytes()).unwrap();

    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let (_, peak) = status.split_once("VmHWM:").unwrap();
    let kilobytes: usize = peak.split_whitespace().next().unwrap().parse().unwrap();
    assert!(kilobytes < 6000, "{kilobytes}");
    drop(stdin);
    let printed = child.wait_with_output().unwrap().stdout;
    assert_eq!(printed, "1\n".repeat(3000).as_bytes());
}

#[test]
fn the_end_of_the_input_panics_at_the_callers_line() {
    for step in ["i32", "String", "line"] {
        for input in ["", "\u{feff}", "1", "1 \r\n\r\n"] {
            refuses(step, input.as_bytes(), "the input has ended");
        }
    }
}

fn random_float(random: &mut Random) -> String {
    let whole = random.below(1 << 30);
    let fraction = random.below(1000);
    match random.below(3) {
        0 => format!("{whole}"),
        1 => format!("-{whole}.{fraction}"),
        _ => format!(".{fraction}e-3"),
    }
}

fn random_word(random: &mut Random, length: usize) -> String {
    let letters = ['a', '7', '-', '가', '힣', '😀'];
    let mut letter = || letters[random.below(letters.len())];
    (0..length).map(|_| letter()).collect()
}

#[test]
fn floats_characters_and_words_are_read_as_std_reads_them() {
    let random = &mut Random(2);
    let mut tokens = Vec::new();
    let mut expected = String::new();
    for _ in 0..300 {
        let float = random_float(random);
        let length = 1 + random.below(30);
        let word = random_word(random, length);
        let letter = random_word(random, 1);
        let single: f32 = float.parse().unwrap();
        let double: f64 = float.parse().unwrap();
        expected += &format!("{single}\n{double}\n{letter}\n{word}\n");
        tokens.extend([float.clone(), float, letter, word]);
    }
    let input = spaced(random, &tokens);
    prints("more f32 f64 char String", &input, &expected);
}

#[test]
fn lines_are_read_as_std_reads_them() {
    let mut random = Random(3);
    let parts = ["\n", "\r\n", " ", "\t", "word", "12", "한글"];
    let mut text = "first".to_owned();
    for _ in 0..30_000 {
        text += parts[random.below(parts.len())];
    }
    text += "last";
    let expected: String = text.lines().map(|line| format!("[{line}]\n")).collect();
    prints("more line", &text, &expected);
}

#[test]
fn a_line_after_a_token_skips_only_a_blank_rest() {
    let indented = "2 \r\n  a b \r\nc";
    prints("i32 line line end", indented, "2\n[  a b ]\n[c]\n");
    prints("i32 more line line end", "2\n\n x\n", "2\n[]\n[ x]\n");
    prints("more i32 line", "1 a b\n\n2\nc\n\n", "1\n[ a b]\n2\n[c]\n");
    prints("more line i32 end", "\n\n  5\n", "[]\n5\n");
}

#[test]
fn tokens_lines_and_gaps_may_be_longer_than_the_buffer() {
    let word = "가나a".repeat(BUFFER);
    let gap = " ".repeat(3 * BUFFER);
    let input = format!("{word}{gap}\r\n{gap}{word} x\r\n{gap}9{gap}");
    let expected = format!("{word}\n[{gap}{word} x]\n9\n");
    prints("more String more line u8", &input, &expected);

    let input = "\n".repeat(3 * BUFFER) + "x";
    let expected = "[]\n".repeat(3 * BUFFER) + "[x]\n";
    prints("more line", &input, &expected);
}

#[test]
fn a_bom_is_passed_over() {
    prints("more i32", "\u{feff}1 2", "1\n2\n");
    prints("more i32", "\u{feff}\r\n1", "1\n");
    prints("more line", "\u{feff} a\n\u{feff}b", "[ a]\n[b]\n");
    prints("more line", "\u{feff}", "");
    // Its first two bytes are those of a BOM.
    prints("more char", "\u{fefb}", "\u{fefb}\n");
}

#[test]
fn it_waits_for_no_more_than_it_was_asked_for() {
    let mut child = start_probe("i64 flush line flush more String flush line flush f64 flush");
    let mut stdin = child.stdin.take().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || {
        for line in stdout.lines() {
            let _ = sender.send(line.unwrap());
        }
    });
    let talk = [
        ("1\n", "1"),
        ("a b\r\n", "[a b]"),
        ("가 ", "가"),
        ("\n\n", "[]"),
        (".5\r", "0.5"),
    ];
    for (question, answer) in talk.repeat(3) {
        stdin.write_all(question.as_bytes()).unwrap();
        let heard = answers.recv_timeout(Duration::from_secs(60));
        assert_eq!(heard.as_deref(), Ok(answer));
    }
    drop(stdin);
    child.wait().unwrap();
}

/// Bodies that leave different parts unused. The last adds items named like the scaffold's own.
const BODIES: [&str; 4] = [
    "let _ = (input, out); Ok(())",
    r#"writeln!(out, "{}", input.line())"#,
    "out.line(5)?; out.line(input.read::<String>().len())",
    "out.line(integer(input.read()) + cast()) }
     #[allow(unused_imports)]
     use std::{any::Any, fmt::Display, io::{BufWriter, Read}, mem::take, str::FromStr};
     fn integer(n: u8) -> u8 { n }
     fn cast() -> u8 { 1",
];

#[test]
fn unused_parts_bring_no_warning() {
    for (index, body) in BODIES.iter().enumerate() {
        assert!(
            compile(
                "rustc",
                &["--emit=metadata"],
                &format!("unused{index}"),
                body
            )
            .exists()
        );
    }
}

#[test]
#[ignore = "needs clippy and rustfmt"]
fn clippy_and_rustfmt_have_nothing_to_say() {
    for (index, body) in BODIES.iter().enumerate() {
        compile(
            "clippy-driver",
            &["--emit=metadata"],
            &format!("linted{index}"),
            body,
        );
    }
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--check", "--edition", "2021", "templates/streams.rs"]);
    rustfmt.current_dir(env!("CARGO_MANIFEST_DIR"));
    assert_succeeded(&rustfmt.output().unwrap(), "rustfmt");
}
