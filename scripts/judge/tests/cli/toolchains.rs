//! The toolchains of macOS and Windows, imitated by scripts on PATH.

use std::env;

use crate::support::{Desk, Ran, detail_has, run};

/// Runs the judge with the desk's folder `bin` first on PATH.
fn judge_with_bin(desk: &Desk, arguments: &str) -> Ran {
    let path = env::var("PATH").unwrap();
    let mut command = desk.command(arguments);
    command.env("PATH", format!("{}:{path}", desk.path("bin").display()));
    run(command, "")
}

/// Runs the judge with nothing but that folder on PATH.
fn judge_with_only_bin(desk: &Desk, arguments: &str) -> Ran {
    let mut command = desk.command(arguments);
    command.env("PATH", desk.path("bin"));
    run(command, "")
}

/// A desk whose `g++` is Clang with libc++, as on macOS.
fn desk_with_libcxx() -> Desk {
    let desk = Desk::new();
    desk.script("bin/g++", "exec clang++ -stdlib=libc++ \"$@\"");
    desk
}

const TEST_CPP: &str = "test --cases c --source a.cpp --json";

#[test]
#[ignore = "needs clang with libc++"]
fn gccs_header_is_found_under_libcxx_and_is_not_pasted() {
    let source = "#include <bits/stdc++.h>
        #ifndef _LIBCPP_VERSION
        #error this is not libc++
        #endif
        using namespace std;
        int main() { cout << __gcd(12, 18) << ' ' << __gcd(4LL, -6LL) << ' ' << __lg(1024); }\n";
    let desk = desk_with_libcxx();
    desk.write("a.cpp", source).case("c/1", "", "6 -2 10");
    let pasted = judge_with_bin(&desk, "paste --cases c --source a.cpp");
    assert_eq!(pasted.status(0).out, source);
}

#[test]
#[ignore = "needs clang with libc++"]
fn tools_and_checked_builds_find_that_header_too() {
    let desk = desk_with_libcxx();
    desk.write(
        "k.cpp",
        "#include <bits/stdc++.h>\nint main() { return 1; }",
    );
    let source = "#include <bits/stdc++.h>
        int main(int one, char**) {
            std::vector<int> numbers(1);
            numbers.reserve(8);
            std::cout << numbers[one];
        }";
    desk.write("a.cpp", source).case("c/1", "", "");
    let ran = judge_with_bin(&desk, &format!("{TEST_CPP} --checker k.cpp"));
    assert_eq!(ran.verdicts(), ["WA"]);
    detail_has(&ran.row(), "with sanitizers: ");
}

#[test]
#[ignore = "needs clang with libc++"]
fn a_function_is_called_under_libcxx_and_a_failed_allocation_is_mle() {
    let source = "#include <vector>
        std::vector<bool> solution(long long n) { return std::vector<bool>(n, true); }";
    let desk = desk_with_libcxx();
    desk.write("a.cpp", source);
    desk.case("c/1", "2", "[true, true]");
    desk.case("c/2", "1000000000000000000", "[]");
    let ran = judge_with_bin(&desk, &format!("{TEST_CPP} --style function"));
    assert_eq!(ran.verdicts(), ["AC", "MLE"]);
}

#[test]
#[ignore = "needs g++"]
fn a_compilers_own_header_goes_before_the_stand_in() {
    let desk = Desk::new();
    desk.script(
        "bin/g++",
        &real("g++", &format!("-isystem '{}'", desk.path("own").display())),
    );
    desk.write("own/bits/stdc++.h", "#define STATUS 0");
    desk.write(
        "a.cpp",
        "#include <bits/stdc++.h>\nint main() { return STATUS; }",
    );
    desk.case("c/1", "", "");
    judge_with_bin(&desk, TEST_CPP).status(0);
}

/// The body of a script that runs the `program` on the tests' own PATH.
fn real(program: &str, arguments: &str) -> String {
    let path = env::var("PATH").unwrap();
    format!("PATH='{path}' exec {program} {arguments} \"$@\"")
}

const JAVA_STUB: &str = "echo 'Unable to locate a Java Runtime.' >&2; exit 1";

#[test]
fn a_javac_that_only_fails_is_not_installed() {
    let desk = Desk::new();
    desk.script("bin/javac", JAVA_STUB);
    desk.write("a.java", "class Main {}").case("c/1", "", "");
    judge_with_only_bin(&desk, "--cases c --source a.java").refused("install a JDK");
}

#[test]
#[ignore = "needs java"]
fn a_jdk_is_found_behind_the_stubs() {
    let desk = Desk::new();
    desk.script("bin/javac", JAVA_STUB);
    desk.script("bin/java", JAVA_STUB);
    let source = "class Main { public static void main(String[] words) {} }";
    desk.write("a.java", source).case("c/1", "", "");
    judge_with_bin(&desk, "--cases c --source a.java --time-limit 20").status(0);
}

#[test]
#[ignore = "needs python3"]
fn python_is_found_as_py_beside_the_stores_stubs() {
    let desk = Desk::new();
    for stub in ["bin/python3", "bin/python"] {
        desk.script(stub, "echo 'Python was not found' >&2; exit 49");
    }
    desk.write("a.py", "print(1)").case("c/1", "", "1");
    let test = "--cases c --source a.py";
    judge_with_only_bin(&desk, test).refused("install Python 3");

    desk.script("bin/py", &real("python3", ""));
    judge_with_only_bin(&desk, test).status(0);
}

#[test]
#[ignore = "needs gcc"]
fn only_a_tool_is_told_that_lines_end_as_on_linux() {
    let desk = Desk::new();
    desk.write("k.c", "int main(void) { return FOR_LINUX - 1; }");
    desk.write("a.c", "int FOR_LINUX; int main(void) { return FOR_LINUX; }");
    desk.case("c/1", "", "");
    desk.judge("--cases c --source a.c --checker k.c").status(0);
}
