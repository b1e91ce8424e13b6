//! From copied text, through a wrong attempt, to pasted text that works alone.

use std::process::Command;

use crate::importing::{PAGE, fill};
use crate::library::{RUSTC, alone};
use crate::support::{Desk, run};

#[test]
fn baekjoon() {
    let desk = Desk::workspace();
    run(desk.command("new 2000 --from -"), PAGE).status(0);
    let main = "problems/p2000/src/main.rs";
    fill(
        &desk,
        main,
        "writeln!(out, \"{}\", input.read::<i32>() * input.read::<i32>())",
    );
    desk.judge("2000")
        .status(1)
        .has("WA   2")
        .has("attempt to multiply with overflow at main.rs:6");
    assert_eq!(desk.judge("paste 2000").status(1).out, "");

    desk.write(main, desk.read(main).replace("i32", "i64"));
    let pasted = desk.judge("paste 2000");
    assert!(pasted.status(0).out == desk.read(main) && pasted.err.contains("2 passed"));
    assert_eq!(alone(RUSTC, "Main.rs", &pasted.out, "7 8"), "56\n");

    desk.write(main, format!("{}//{}", pasted.out, "x".repeat(512 << 10)));
    assert!(
        desk.judge("paste 2000")
            .status(0)
            .err
            .contains("over Baekjoon's source limit")
    );
}

/// From `new` through `run` and `test` to pasted text that compiles alone, all on the scaffold.
#[track_caller]
fn on_the_scaffold(desk: &Desk, [input, answer]: [&str; 2], items: &str, body: &str, flags: &str) {
    run(
        desk.command("new a --from -"),
        &format!("예제 입력 1\n{input}예제 출력 1\n{answer}"),
    )
    .status(0);
    let main = "problems/a/src/main.rs";
    fill(desk, main, body);
    desk.write(main, desk.read(main) + items);
    assert_eq!(
        run(desk.command("run a"), input)
            .status(0)
            .lacks("warning")
            .out,
        answer
    );
    desk.judge(&format!("a {flags}")).status(0);
    let pasted = desk.judge(&format!("paste a {flags}"));
    assert_eq!(
        alone(RUSTC, "Main.rs", &pasted.status(0).out, input),
        answer
    );
}

#[test]
fn baekjoon_with_spaces_in_its_lines() {
    let body =
        "for _ in 0..input.read::<usize>() { writeln!(out, \"[{}]\", input.line())?; } Ok(())";
    on_the_scaffold(
        &Desk::workspace(),
        ["2\n  별 a\nb  c\n", "[  별 a]\n[b  c]\n"],
        "",
        body,
        "",
    );
}

#[test]
fn baekjoon_until_the_end_of_input() {
    let body =
        "while input.has_more() { out.line(input.read::<i64>() + input.read::<i64>())?; } Ok(())";
    on_the_scaffold(&Desk::workspace(), ["1 2\n-3 1\n", "3\n-2\n"], "", body, "");
}

#[test]
fn baekjoon_with_an_interactor() {
    let desk = Desk::workspace();
    let interactor = r#"fn main() {
        let mut lines = std::io::stdin().lines();
        for n in [4, 7] { println!("{n}"); assert_eq!(lines.next().unwrap().unwrap().parse(), Ok(n * n)) }
        println!("0");
    }"#;
    desk.write("i.rs", interactor);
    let body = "loop { match input.read::<u32>() { 0 => return Ok(()), n => out.line(n * n)? } out.flush()?; }";
    on_the_scaffold(
        &desk,
        ["4\n7\n0\n", "16\n49\n"],
        "",
        body,
        "--interactor i.rs",
    );
}

#[test]
fn baekjoon_with_a_segment_tree_of_the_users_own() {
    let desk = Desk::workspace();
    desk.write(
        "library/tree.rs",
        "pub struct Sums(pub Vec<i64>);
        impl Sums {
            pub fn add(&mut self, at: usize, x: i64) { let mut i = self.0.len() / 2 + at; while i > 0 { self.0[i] += x; i /= 2 } }
            pub fn before(&self, at: usize) -> i64 {
                let (mut i, mut sum) = (self.0.len() / 2 + at, 0);
                while i > 1 { if i % 2 == 1 { sum += self.0[i - 1] } i /= 2 }
                sum
            }
        }",
    );
    let body = "let mut sums = tree::Sums(vec![0; 16]);
        for at in 0..4 { sums.add(at, input.read()) } out.line(sums.before(input.read()))";
    on_the_scaffold(
        &desk,
        ["1 20 300 4000\n3\n", "321\n"],
        "#[path = \"../../../library/tree.rs\"]\nmod tree;\n",
        body,
        "",
    );
    crate::importing::cargo_builds_without_warnings(&desk);
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn programmers() {
    let desk = Desk::workspace();
    let table = "입출력 예\nwords\tweights\tresult\n[[\"사과\", \"배\"], []]\t[4503599627370497, 5]\t13510798882111491\n";
    run(desk.command("new 3000 --from -"), table).status(0);
    let body =
        "words.iter().zip(weights).map(|(row, weight)| row.concat().len() as i64 * weight).sum()";
    fill(&desk, "problems/p3000/src/main.rs", body);
    desk.judge("3000")
        .status(1)
        .has("expected 13510798882111491, got 40532396646334473");
    assert_eq!(desk.judge("paste 3000").status(1).out, "");

    fill(
        &desk,
        "problems/p3000/src/main.rs",
        &body.replace("len()", "chars().count()"),
    );
    let pasted = desk.judge("paste 3000");
    assert!(
        pasted
            .status(0)
            .out
            .contains("\n// fn solution(words: Vec<Vec<String>>, weights: Vec<i64>) -> i64 {\n")
    );
    pasted.lacks("adapter").lacks("fn main");
    let calls =
        "console.log(solution([['가나'], ['다']], [10, 1]), solution([['가나다']], [2 ** 52 + 1]))";
    assert_eq!(
        run(Command::new("node"), &(pasted.out + calls))
            .status(0)
            .out,
        "21 13510798882111491n\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_colour_and_the_clipboard() {
    let desk = Desk::workspace();
    desk.problem("a", "", "").case("cases/a/1", "", "").script(
        "bin/pbcopy",
        "case $LC_ALL in *UTF-8) cat > clipboard;; esac",
    );
    let on_terminal = |environment: &str| {
        let line = format!(
            "PATH=bin:$PATH TERM=xterm {environment} '{}' paste a",
            env!("CARGO_BIN_EXE_judge")
        );
        let mut script = Command::new("script");
        script
            .args(["-qec", &line, "/dev/null"])
            .current_dir(desk.path(""))
            .env("SHELL", "sh");
        run(script, "")
            .status(0)
            .has("Copied to the clipboard")
            .has("compiling")
            .out
            .clone()
    };
    assert!(
        on_terminal("NO_COLOR=").contains("\x1b[32mAC")
            && !on_terminal("NO_COLOR=1").contains('\x1b')
    );
    assert_eq!(desk.read("clipboard"), desk.read("problems/a/src/main.rs"));
}
