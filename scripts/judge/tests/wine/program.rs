//! The solutions, checkers and interactors of the Wine tests, as one Windows program.
//! `.ci/wine` builds it. Its arguments say what to do or, for a tool, its file's name does.

use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

const MB: usize = 1 << 20;

unsafe extern "system" {
    fn VirtualAlloc(address: usize, size: usize, kind: u32, protection: u32) -> usize;
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match env::current_exe()?
        .file_stem()
        .and_then(|name| name.to_str())
    {
        Some("program") => arguments.iter().try_for_each(|step| act(step)),
        Some("checker" | "검사 기") => check(arguments[0], arguments[1]),
        Some("interactor") => interact(arguments[0]),
        Some(step) => act(step),
        None => unreachable!(),
    }
}

/// A step is a word, or `word=value`.
fn act(step: &str) -> io::Result<()> {
    let (word, value) = step.split_once('=').unwrap_or((step, ""));
    let number = || value.parse::<usize>().unwrap();
    let again = || {
        Command::new(env::current_exe()?)
            .args(value.split(','))
            .spawn()
    };
    match word {
        "say" => print!("{value}\r\n"),
        "echo" => _ = io::copy(&mut io::stdin(), &mut io::stdout())?,
        "count" => println!("{}", io::stdin().read_to_end(&mut Vec::new())?),
        "double" => print!("{}\r\n", 2 * read_number()),
        "listen" => _ = read_number(),
        "print" => io::stdout().write_all(&vec![b'x'; number() * MB])?,
        "flood" => loop {
            io::stdout().write_all(&[b'x'; 65536])?
        },
        "log" => (0..number()).try_for_each(|_| io::stderr().write_all(&vec![b'x'; MB]))?,
        "mark" => fs::write("mark", "")?,
        "spin" => loop {
            std::hint::spin_loop()
        },
        "sleep" => thread::sleep(Duration::from_millis(number() as u64)),
        "hang" => loop {
            thread::park()
        },
        "touch" => _ = black_box(vec![1u8; number() * MB].leak()),
        "grow" => loop {
            black_box(vec![1u8; MB].leak());
        },
        "reserve" => allocate(number() * MB, 0x2000),
        "commit" => allocate(number() * MB, 0x3000),
        "recurse" => recurse(number() * 1024),
        "recurse-in-thread" => thread::spawn(|| recurse(usize::MAX)).join().unwrap(),
        "exit" => process::exit(number() as i32),
        "panic" => panic!("last words"),
        "abort" => process::abort(),
        // SAFETY: none; it is meant to crash.
        "segfault" => unsafe { (8 as *mut u8).write_volatile(1) },
        "leave" => _ = again()?,
        "wrap" => _ = again()?.wait()?,
        _ => unreachable!("{step}"),
    }
    Ok(())
}

fn allocate(bytes: usize, kind: u32) {
    const PAGE_READWRITE: u32 = 4;
    // SAFETY: the system chooses the address, and the memory is never used.
    assert_ne!(unsafe { VirtualAlloc(0, bytes, kind, PAGE_READWRITE) }, 0);
}

fn recurse(kilobytes: usize) {
    let frame = [1u8; 1000];
    black_box(&frame);
    if kilobytes > 0 {
        recurse(kilobytes - 1);
    }
    black_box(&frame);
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect()
}

fn read_number() -> i64 {
    numbers(&io::stdin().lines().next().unwrap().unwrap())[0]
}

/// Wants two numbers whose sum is the input.
fn check(input: &str, output: &str) -> io::Result<()> {
    let sum = numbers(&fs::read_to_string(input)?)[0];
    match numbers(&fs::read_to_string(output)?)[..] {
        [a, b] if a + b == sum => Ok(()),
        [_, _] => reject("a wrong sum"),
        _ => process::exit(2),
    }
}

/// Says the input, and wants its double.
fn interact(input: &str) -> io::Result<()> {
    let number = numbers(&fs::read_to_string(input)?)[0];
    print!("{number}\r\n");
    let said = io::stdin().lines().next().transpose()?.unwrap_or_default();
    if numbers(&said) == [2 * number] {
        Ok(())
    } else {
        reject("not the double")
    }
}

fn reject(reason: &str) -> ! {
    eprint!("{reason}\r\n");
    process::exit(1)
}
