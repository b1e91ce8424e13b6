//! The solutions, checkers and interactors of the Wine tests, as one Windows program.
//! `.ci/wine` builds it. Its arguments say what to do or, for a tool, its file's name does.

use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::{self, Child, Command};
use std::time::Duration;
use std::{env, fs, thread};

const MB: usize = 1 << 20;
const MEM_COMMIT: u32 = 0x1000;
const MEM_RESERVE: u32 = 0x2000;

unsafe extern "system" {
    fn VirtualAlloc(address: usize, size: usize, kind: u32, protection: u32) -> usize;
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let path = env::current_exe()?;
    match path.file_stem().unwrap().to_str().unwrap() {
        "program" => arguments.iter().try_for_each(|step| act(step)),
        "checker" | "검사 기" => check(&arguments[0], &arguments[1]),
        "interactor" => interact(&arguments[0]),
        step => act(step),
    }
}

/// A step is a word, or `word=value`.
fn act(step: &str) -> io::Result<()> {
    let (word, value) = step.split_once('=').unwrap_or((step, ""));
    let number = || value.parse::<usize>().unwrap();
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
        "log" => {
            for _ in 0..number() {
                io::stderr().write_all(&vec![b'x'; MB])?;
            }
        }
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
        "reserve" => allocate(number() * MB, MEM_RESERVE),
        "commit" => allocate(number() * MB, MEM_RESERVE | MEM_COMMIT),
        "recurse" => recurse(number() * 1024),
        "recurse-in-thread" => thread::spawn(|| recurse(usize::MAX)).join().unwrap(),
        "exit" => process::exit(number() as i32),
        "panic" => panic!("last words"),
        "abort" => process::abort(),
        // SAFETY: none; it is meant to crash.
        "segfault" => unsafe { (8 as *mut u8).write_volatile(1) },
        "leave" => _ = start_a_copy(value)?,
        "wrap" => _ = start_a_copy(value)?.wait()?,
        _ => unreachable!("{step}"),
    }
    Ok(())
}

/// Starts this program again, with steps that are separated by commas.
fn start_a_copy(steps: &str) -> io::Result<Child> {
    let program = env::current_exe()?;
    Command::new(program).args(steps.split(',')).spawn()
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
    let mut said = String::new();
    io::stdin().read_line(&mut said)?;
    if numbers(&said) != [2 * number] {
        reject("not the double");
    }
    Ok(())
}

fn reject(reason: &str) -> ! {
    eprint!("{reason}\r\n");
    process::exit(1)
}
