//! The Rust scaffold, compiled alone by the `rustc` on PATH, against std's own parsing.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use judge::support::random::Random;

const BUFFER: usize = 1 << 16;

/// Writes a solution as `judge new` does. The body starts on line 4.
fn source(name: &str, body: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaffold");
    fs::create_dir_all(&folder).unwrap();
    let head = "use std::io::{self, Write};\n\n\
                fn solve(input: &mut Input, out: &mut Output) -> io::Result<()> {";
    let path = folder.join(format!("{name}.rs"));
    fs::write(
        &path,
        format!(
            "{head}\n{body}\n}}\n\n{}",
            include_str!("../templates/streams.rs")
        ),
    )
    .unwrap();
    path
}

fn compile(compiler: &str, name: &str, body: &str) -> PathBuf {
    let source = source(name, body);
    let binary = source.with_extension(std::env::consts::EXE_EXTENSION);
    let mut command = Command::new(compiler);
    command.args([
        "--edition",
        "2021",
        "-O",
        "-C",
        "overflow-checks",
        "-D",
        "warnings",
        "-o",
    ]);
    let built = command.arg(&binary).arg(&source).output().unwrap();
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    binary
}

/// Obeys its arguments in turn, round and round, and prints what each gives.
static PROBE: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut body = "let steps: Vec<String> = std::env::args().skip(1).collect();
        for step in steps.iter().cycle() { match step.as_str() {
        \"line\" => writeln!(out, \"[{}]\", input.line())?,
        \"flush\" => out.flush()?,
        \"more\" => if !input.has_more() { break },\n"
        .to_owned();
    for (name, ..) in INTEGERS {
        body += &format!("{name:?} => out.line(input.read::<{name}>())?,\n");
    }
    for name in ["f32", "f64", "char", "String"] {
        body += &format!("{name:?} => writeln!(out, \"{{}}\", input.read::<{name}>())?,\n");
    }
    compile("rustc", "probe", &(body + "_ => break } } Ok(())"))
});

macro_rules! ranges {
    ($($name:ty)*) => { [$((stringify!($name), <$name>::MIN as i128, <$name>::MAX as u128)),*] };
}
const INTEGERS: [(&str, i128, u128); 12] =
    ranges!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

fn start(steps: &str) -> Child {
    let mut command = Command::new(&*PROBE);
    command.args(steps.split(' ')).env_remove("RUST_BACKTRACE");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Sends `input` in pieces of at most `piece` bytes, pausing so that they arrive apart.
fn run(steps: &str, input: &[u8], piece: usize) -> Output {
    let mut child = start(steps);
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut random, mut rest) = (Random(piece as u64), input);
            while !rest.is_empty() {
                let (now, later) = rest.split_at(rest.len().min(1 + random.below(piece)));
                rest = if stdin.write_all(now).is_ok() {
                    later
                } else {
                    &[]
                };
                thread::sleep(Duration::from_micros(if input.len() < 50 {
                    3000
                } else {
                    20
                }));
            }
        });
        child.wait_with_output().unwrap()
    })
}

#[track_caller]
fn prints(steps: &str, input: &str, expected: &str) {
    for piece in [1 + input.len() / 1000, 23 + input.len() / 100, 4 * BUFFER] {
        let ran = run(steps, input.as_bytes(), piece);
        assert!(
            ran.status.success(),
            "{steps}: {}",
            String::from_utf8_lossy(&ran.stderr)
        );
        let printed = String::from_utf8(ran.stdout).unwrap();
        let differing = printed
            .lines()
            .zip(expected.lines())
            .find(|(got, want)| got != want);
        assert!(
            printed == expected,
            "{steps}, in pieces of {piece}: {differing:?}"
        );
    }
}

/// The probe must panic with `message`, at the line that takes `step`.
#[track_caller]
fn refuses(step: &str, input: &[u8], message: &str) {
    let ran = run(step, input, 4 * BUFFER);
    let source = fs::read_to_string(PROBE.with_extension("rs")).unwrap();
    let line = 1 + source
        .lines()
        .position(|line| line.contains(&format!("{step:?} =>")))
        .unwrap();
    let stderr = String::from_utf8_lossy(&ran.stderr);
    assert_eq!(ran.status.code(), Some(101), "{step}: {stderr}");
    assert!(
        stderr.contains(message) && stderr.contains(&format!("probe.rs:{line}:")),
        "{stderr}"
    );
}

fn spaced(random: &mut Random, tokens: &[String]) -> String {
    let gaps = [" ", " ", "\n", "\r\n", "\t", " \r\n\r\n  "];
    tokens
        .iter()
        .flat_map(|token| [gaps[random.below(gaps.len())], token])
        .collect()
}

#[test]
fn integers_of_every_type_and_length_come_back() {
    let random = &mut Random(1);
    for (name, min, max) in INTEGERS {
        let powers = (0..39).map(|exponent| 10u128.pow(exponent));
        let mut sizes: Vec<u128> = powers.flat_map(|power| [power - 1, power]).collect();
        sizes.extend([max, min.unsigned_abs()]);
        for _ in 0..3000 {
            let digits = 0..=random.below(max.ilog10() as usize + 1).min(37);
            sizes.push(digits.fold(0, |size, _| size * 10 + random.below(10) as u128));
        }
        let positive = sizes
            .iter()
            .filter(|&&size| size <= max)
            .map(u128::to_string);
        let negative = sizes
            .iter()
            .filter(|size| (1..=min.unsigned_abs()).contains(size));
        let tokens: Vec<String> = positive
            .chain(negative.map(|size| format!("-{size}")))
            .collect();
        prints(
            &format!("more {name}"),
            &spaced(random, &tokens),
            &(tokens.join("\n") + "\n"),
        );
    }
    let padded = format!(
        "+7 007 -0 -00000000012 {}5{}",
        "0".repeat(2 * BUFFER),
        " ".repeat(30)
    );
    prints("more i32", &padded, "7\n7\n0\n-12\n5\n");
}

#[test]
fn what_does_not_fit_its_type_panics_at_the_callers_line() {
    // With room after it a token takes the shortcut, and without it does not.
    for room in [String::new(), " ".repeat(30)] {
        let refuse = |name: &str, token: &str| {
            let message = format!("the token `{token}` is no {name}");
            refuses(name, format!("{token}{room}").as_bytes(), &message);
        };
        for (name, min, max) in INTEGERS {
            // No extreme ends in 9, so one past it differs in the last digit alone.
            refuse(name, &format!("{}{}", max / 10, max % 10 + 1));
            refuse(
                name,
                &format!(
                    "-{}{}",
                    min.unsigned_abs() / 10,
                    min.unsigned_abs() % 10 + 1
                ),
            );
        }
        for token in "- --1 1- 1.5 1e3 1,000 12: /1 1234567x 12345678x 123456789x 7가".split(' ') {
            refuse("i64", token);
        }
        refuse("f64", "1,5");
        refuse("char", "ab");
    }
    refuses("String", b"a\xff", "UTF-8");
}

#[test]
fn the_end_of_the_input_panics_at_the_callers_line() {
    for step in ["i32", "String", "line"] {
        for input in ["", "\u{feff}", "1", "1 \r\n\r\n"] {
            refuses(step, input.as_bytes(), "the input has ended");
        }
    }
}

#[test]
fn floats_characters_and_words_are_read_as_std_reads_them() {
    let random = &mut Random(2);
    let (mut tokens, mut expected) = (Vec::new(), String::new());
    for _ in 0..3000 {
        let (whole, part) = (random.below(1 << 30), random.below(1000));
        let float = [
            format!("{whole}"),
            format!("-{whole}.{part}"),
            format!(".{part}e-3"),
        ];
        let float = &float[random.below(3)];
        let letters = ['a', '7', '-', '가', '힣', '😀'];
        let word: String = (0..=random.below(30))
            .map(|_| letters[random.below(6)])
            .collect();
        let letter = letters[random.below(6)].to_string();
        let (single, double) = (float.parse::<f32>().unwrap(), float.parse::<f64>().unwrap());
        expected += &format!("{single}\n{double}\n{letter}\n{word}\n");
        tokens.extend([float.clone(), float.clone(), letter, word]);
    }
    prints(
        "more f32 f64 char String",
        &spaced(random, &tokens),
        &expected,
    );
}

#[test]
fn lines_are_read_as_std_reads_them() {
    let random = &mut Random(3);
    let parts = ["\n", "\r\n", " ", "\t", "word", "12", "한글", "\u{feff}"];
    let text: String = (0..50_000)
        .map(|_| parts[random.below(parts.len())])
        .collect();
    let text = format!("first{text}last");
    let expected: String = text.lines().flat_map(|line| ["[", line, "]\n"]).collect();
    prints("more line", &text, &expected);
}

#[test]
fn a_line_after_a_token_skips_only_a_blank_rest() {
    prints(
        "i32 line line end",
        "2 \r\n  a b \r\nc",
        "2\n[  a b ]\n[c]\n",
    );
    prints("i32 more line line end", "2\n\n x\n", "2\n[]\n[ x]\n");
    prints("more i32 line", "1 a b\n\n2\nc\n\n", "1\n[ a b]\n2\n[c]\n");
    prints("more line i32 end", "\n\n  5\n", "[]\n5\n");
}

#[test]
fn tokens_lines_and_gaps_may_be_longer_than_the_buffer() {
    let (word, gap) = ("가나a".repeat(BUFFER), " ".repeat(3 * BUFFER));
    let input = format!("{word}{gap}\r\n{gap}{word} x\r\n{gap}9{gap}");
    prints(
        "more String more line u8",
        &input,
        &format!("{word}\n[{gap}{word} x]\n9\n"),
    );
    let blank_lines = "\n".repeat(3 * BUFFER);
    prints(
        "more line",
        &format!("{blank_lines}x"),
        &("[]\n".repeat(3 * BUFFER) + "[x]\n"),
    );
}

#[test]
fn a_bom_at_the_start_is_passed_over() {
    prints("more i32", "\u{feff}1 2", "1\n2\n");
    prints("more i32", "\u{feff}\r\n1", "1\n");
    prints("more line", "\u{feff} a\n\u{feff}b", "[ a]\n[\u{feff}b]\n");
    prints("more line", "\u{feff}", "");
    // Its first two bytes are those of a BOM.
    prints("more char", "\u{fefb}", "\u{fefb}\n");
}

#[test]
fn it_waits_for_no_more_than_it_was_asked_for() {
    let mut child = start("i64 flush line flush more String flush line flush f64 flush");
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout)
            .lines()
            .try_for_each(|l| sender.send(l.unwrap()))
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
        assert_eq!(
            answers.recv_timeout(Duration::from_secs(60)).as_deref(),
            Ok(answer)
        );
    }
    drop(stdin);
    child.wait().unwrap();
}

/// Bodies that leave different parts unused. The last adds items named like the scaffold's own.
const BODIES: [&str; 4] = [
    "let _ = (input, out); Ok(())",
    "writeln!(out, \"{}\", input.line())",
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
        assert!(compile("rustc", &format!("unused{index}"), body).exists());
    }
}

#[test]
#[ignore = "needs clippy and rustfmt"]
fn clippy_and_rustfmt_have_nothing_to_say() {
    for (index, body) in BODIES.iter().enumerate() {
        compile("clippy-driver", &format!("linted{index}"), body);
    }
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--check", "--edition", "2021", "templates/streams.rs"]);
    assert!(
        rustfmt
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .status()
            .unwrap()
            .success()
    );
}
