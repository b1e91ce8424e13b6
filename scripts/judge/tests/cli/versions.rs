//! `paste` warns of a text that needs a newer language than its site has.

use crate::support::{Desk, Ran};

const WARNING: &str = "warning: it needs more than";

/// Pastes a solution whose answer to 1 is 1, which must be handed over with or without a warning.
fn paste(settings: &str, file: &str, source: &str) -> Ran {
    let desk = Desk::workspace();
    let metadata = format!("{settings}\ntime-limit = 20\nsource = '{file}'");
    desk.problem("a", &metadata, "").case("cases/a/1", "1", "1");
    desk.write(&format!("problems/a/{file}"), source);
    let ran = desk.judge("paste a");
    assert_eq!(ran.status(0).out, source);
    ran
}

const PROGRAMMERS: &str = "site = 'programmers'\nstyle = 'function'";

#[test]
#[ignore = "needs java 16 or later"]
fn java_is_held_to_each_sites_release() {
    let main = |members: &str| {
        format!(
            "class Main {{\n{members}\n\
             public static void main(String[] words) {{ System.out.print(1); }} }}"
        )
    };
    let record = main("record Point(int x) {}");
    paste("site = 'baekjoon'", "a.java", &record)
        .says(&format!("{WARNING} Baekjoon's default Java 11: a.java:2"));
    paste("site = 'codeforces'", "a.java", &record).lacks(WARNING);
    paste("site = 'baekjoon'", "a.java", &main("")).lacks(WARNING);

    let function =
        |result: &str| format!("class Solution {{ int solution(int n) {{ return {result}; }} }}");
    let since_14 = function("switch (n) { default -> 1; }");
    paste(PROGRAMMERS, "a.java", &since_14).lacks(WARNING);
    let since_16 = function("java.util.stream.Stream.of(n).toList().size()");
    paste(PROGRAMMERS, "a.java", &since_16).says(&format!("{WARNING} Programmers' Java 14"));
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_held_to_20_on_programmers() {
    let since_23 = "#include <utility>
        enum E { one = 1 };
        int solution(int) { return std::to_underlying(one); }";
    paste(PROGRAMMERS, "a.cpp", since_23).says(&format!("{WARNING} Programmers' C++20: a.cpp:3"));

    let pinned = format!("{PROGRAMMERS}\nlang = 'c++23'");
    paste(&pinned, "a.cpp", "int solution(int n) { return n; }").lacks(WARNING);
}
