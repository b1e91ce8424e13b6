//! From copied text, through a wrong attempt, to pasted text that works alone.

use std::process::Command;

use crate::importing::{PAGE, cargo_builds_without_warnings, fill};
use crate::library::{RUSTC, alone};
use crate::support::{Desk, repository, run};

/// The body of `solve` for `PAGE`.
pub const PRODUCT: &str = r#"writeln!(out, "{}", input.read::<i64>() * input.read::<i64>())"#;

#[test]
fn baekjoon() {
    let desk = Desk::workspace();
    run(desk.command("new 2000 --from -"), PAGE).status(0);
    let main = "problems/p2000/src/main.rs";

    fill(&desk, main, &PRODUCT.replace("i64", "i32"));
    let ran = desk.judge("2000");
    ran.status(1).has("WA   2");
    ran.has("attempt to multiply with overflow at main.rs:6");
    desk.judge("paste 2000").status(1).prints("");

    fill(&desk, main, PRODUCT);
    let pasted = desk.judge("paste 2000");
    pasted.status(0).prints(&desk.read(main)).says("2 passed");
    assert_eq!(alone(RUSTC, "Main.rs", &pasted.out, "7 8"), "56\n");

    let long_comment = format!("//{}", "x".repeat(512 << 10));
    desk.write(main, pasted.out + &long_comment);
    let pasted = desk.judge("paste 2000");
    pasted.status(0).says("over Baekjoon's source limit");
}

/// A problem with one sample, and its solution on the scaffold.
#[derive(Default)]
struct Journey {
    input: &'static str,
    answer: &'static str,
    /// The body of `solve`.
    body: &'static str,
    /// What is added at the end of the file.
    items: &'static str,
    /// The flags of `test` and `paste`.
    flags: &'static str,
}

impl Journey {
    /// Goes from `new` through `run` and `test` to pasted text that compiles alone.
    #[track_caller]
    fn travel(&self, desk: &Desk) {
        let page = format!("예제 입력 1\n{}예제 출력 1\n{}", self.input, self.answer);
        run(desk.command("new a --from -"), &page).status(0);
        let main = "problems/a/src/main.rs";
        fill(desk, main, self.body);
        desk.write(main, desk.read(main) + self.items);

        let ran = run(desk.command("run a"), self.input);
        ran.status(0).lacks("warning").prints(self.answer);
        desk.judge(&format!("a {}", self.flags)).status(0);
        let pasted = desk.judge(&format!("paste a {}", self.flags));
        let printed = alone(RUSTC, "Main.rs", &pasted.status(0).out, self.input);
        assert_eq!(printed, self.answer);
    }
}

#[test]
fn baekjoon_with_spaces_in_its_lines() {
    let journey = Journey {
        input: "2\n  별 a\nb  c\n",
        answer: "[  별 a]\n[b  c]\n",
        body: r#"
            for _ in 0..input.read::<usize>() {
                writeln!(out, "[{}]", input.line())?;
            }
            Ok(())"#,
        ..Journey::default()
    };
    journey.travel(&Desk::workspace());
}

#[test]
fn baekjoon_until_the_end_of_input() {
    let journey = Journey {
        input: "1 2\n-3 1\n",
        answer: "3\n-2\n",
        body: "
            while input.has_more() {
                out.line(input.read::<i64>() + input.read::<i64>())?;
            }
            Ok(())",
        ..Journey::default()
    };
    journey.travel(&Desk::workspace());
}

#[test]
fn baekjoon_with_an_interactor() {
    // This is a whole program, as the helpers of `Desk::rust` need a newer Rust than 1.63.
    let asking_for_squares = r#"fn main() {
        let mut answers = std::io::stdin().lines();
        for number in [4, 7] {
            println!("{number}");
            assert_eq!(answers.next().unwrap().unwrap(), (number * number).to_string());
        }
        println!("0");
    }"#;
    let journey = Journey {
        input: "4\n7\n0\n",
        answer: "16\n49\n",
        body: "
            loop {
                let number: u32 = input.read();
                if number == 0 {
                    return Ok(());
                }
                out.line(number * number)?;
                out.flush()?;
            }",
        flags: "--interactor i.rs",
        ..Journey::default()
    };
    journey.travel(Desk::workspace().write("i.rs", asking_for_squares));
}

const SEGMENT_TREE: &str = "
pub struct Sums(pub Vec<i64>);

impl Sums {
    pub fn add(&mut self, at: usize, amount: i64) {
        let mut node = self.0.len() / 2 + at;
        while node > 0 {
            self.0[node] += amount;
            node /= 2;
        }
    }

    pub fn before(&self, at: usize) -> i64 {
        let mut node = self.0.len() / 2 + at;
        let mut sum = 0;
        while node > 1 {
            if node % 2 == 1 {
                sum += self.0[node - 1];
            }
            node /= 2;
        }
        sum
    }
}";

#[test]
fn baekjoon_with_a_segment_tree_of_the_users_own() {
    let journey = Journey {
        input: "1 20 300 4000\n3\n",
        answer: "321\n",
        body: "
            let mut sums = tree::Sums(vec![0; 16]);
            for at in 0..4 {
                sums.add(at, input.read());
            }
            out.line(sums.before(input.read()))",
        items: "#[path = \"../../../library/tree.rs\"]\nmod tree;\n",
        ..Journey::default()
    };
    let desk = Desk::workspace();
    desk.write("library/tree.rs", SEGMENT_TREE);
    journey.travel(&desk);
    cargo_builds_without_warnings(&desk);
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn programmers() {
    let table = "입출력 예\n\
        words\tweights\tresult\n\
        [[\"사과\", \"배\"], []]\t[4503599627370497, 5]\t13510798882111491\n";
    let desk = Desk::workspace();
    run(desk.command("new 3000 --from -"), table).status(0);
    let main = "problems/p3000/src/main.rs";

    let counting_bytes = "
        let lengths = words.iter().map(|row| row.concat().len() as i64);
        lengths.zip(weights).map(|(length, weight)| length * weight).sum()";
    fill(&desk, main, counting_bytes);
    let difference = "expected 13510798882111491, got 40532396646334473";
    desk.judge("3000").status(1).has(difference);
    desk.judge("paste 3000").status(1).prints("");

    let counting_letters = counting_bytes.replace("len()", "chars().count()");
    fill(&desk, main, &counting_letters);
    let pasted = desk.judge("paste 3000");
    pasted.status(0).lacks("adapter").lacks("fn main");
    pasted.has("\n// fn solution(words: Vec<Vec<String>>, weights: Vec<i64>) -> i64 {\n");

    let calls = "
        console.log(solution([['가나'], ['다']], [10, 1]));
        console.log(solution([['가나다']], [2 ** 52 + 1]));";
    let on_the_site = run(Command::new("node"), &(pasted.out + calls));
    on_the_site.status(0).prints("21\n13510798882111491n\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_colour_and_the_clipboard() {
    let desk = Desk::workspace();
    desk.problem("a", "", "");
    desk.case("cases/a/1", "", "");
    // The real one garbles Hangul unless the locale says UTF-8.
    let pbcopy = "case $LC_ALL in *UTF-8) cat > clipboard;; esac";
    desk.script("bin/pbcopy", pbcopy);
    let paste_with = |variable: &str| {
        let line = format!(r#"PATH=bin:$PATH TERM=xterm {variable} "$JUDGE" paste a"#);
        let ran = run(crate::running::on_a_terminal(&desk, &line), "");
        ran.status(0).has("compiling");
        ran.has("Copied to the clipboard");
        ran
    };
    paste_with("NO_COLOR=").has("\x1b[32mAC");
    paste_with("NO_COLOR=1").lacks("\x1b");
    assert_eq!(desk.read("clipboard"), desk.read("problems/a/src/main.rs"));
}

#[test]
fn the_readmes_walk_through() {
    let read = |name| std::fs::read_to_string(repository().join(name)).unwrap();
    let readme = read("README.md");
    let desk = Desk::workspace();
    desk.write("docs/sum.txt", read("docs/sum.txt"));
    let type_in = |arguments: &str| {
        assert!(readme.contains(&format!("cargo judge {arguments}")));
        desk.judge(arguments)
    };
    type_in("new sum --from docs/sum.txt").status(0);
    type_in("ask sum").status(0).has("정수 N개의 합");

    let (_, from_solve) = readme.split_once("io::Result<()> {\n    ").unwrap();
    let (body, _) = from_solve.split_once("\n}").unwrap();
    let main = "problems/sum/src/main.rs";
    fill(&desk, main, body);
    type_in("sum").status(0);
    let ran = type_in("stress sum");
    ran.status(1).has("attempt to add with overflow");
    type_in("sum").status(1).has("RE   stress");

    fill(&desk, main, &body.replace("i32", "i64"));
    type_in("sum").status(0).has("RAN  stress");
    let pasted = type_in("paste sum");
    let past_32_bits = "2\n1000000000 2000000000\n";
    let printed = alone(RUSTC, "Main.rs", &pasted.status(0).out, past_32_bits);
    assert_eq!(printed, "3000000000\n");
}
