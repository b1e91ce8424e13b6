//! C and C++ headers: beside the source, or installed.

use super::alone;
use crate::support::{Desk, Ran, run};

/// Runs the judge with the folder `installed` on a search path.
fn judge_with(desk: &Desk, variable: &str, arguments: &str) -> Ran {
    let mut command = desk.command(arguments);
    command.env(variable, desk.path("installed"));
    run(command, "")
}

const PASTE: &str = "paste --cases c --source a.cc";

const MAIN_WITH_HEADERS: &str = r#"// #include "ghost.h"
#include "cstdio"
#ifdef LOCAL
#include "lib/b.h"
#include "ghost.h"
#endif
# include "lib/a.h" // mine
#include "lib/../lib/a.h"
#include "lib/b.h"
const char* s = R"(
#include "ghost.h"
)";
int main() { printf("%d", a() + b() + 1'0); }"#;

#[test]
#[ignore = "needs g++"]
fn headers_are_inlined_once() {
    let desk = Desk::new();
    let guarded = "#ifndef A\n#define A\n#include \"c.h\"\nint a() { return C; }\n#endif";
    let once = "#pragma once\r\n#include \"b.h\"\r\nint b() { return 4; }";
    desk.write("a.cc", MAIN_WITH_HEADERS).case("c/1", "", "17");
    desk.write("lib/a.h", guarded);
    desk.write("lib/b.h", once);
    desk.write("lib/c.h", "const int C = 3;");
    let pasted = desk.judge("paste --cases c --source a.cc");
    assert_eq!(pasted.status(0).out.matches("int a()").count(), 1);
    for flag in ["-DOTHER", "-Wall"] {
        assert_eq!(alone(&["g++", flag], "Main.cc", &pasted.out, ""), "17");
    }

    let faults = [
        ("\nconst int C = ;", "lib/c.h:2:"),
        ("#include \"c.h\"", "a cycle: lib/c.h"),
        ("\n\n#include \"gone.h\"", "lib/c.h:3:10: fatal error: "),
    ];
    for (header, words) in faults {
        desk.write("lib/c.h", header);
        let judged = desk.judge("--cases c --source a.cc");
        judged.status(1).has("CE").has(words);
    }
}

const GUARDS: &str = r#"#include <cstdio>
#include "valued.h"
#include "valued.h"
#include "off_the_site.h"
#include "shared.h"
#include "again.h"
#undef AGAIN_H
#define NAME second
#include "again.h"
#include "early.h"
#if __has_include(<cstdio>) && !__has_include(<absent.h>)
#include "optional.h"
#endif
int main() {
    int sum = valued() + shared() + first() + second() + late() + optional();
#define ITEM(n) sum += n;
#include "items.h"
#include "items.h"
    printf("%d", sum);
}"#;

#[test]
#[ignore = "needs g++"]
fn a_header_counts_as_often_as_it_does_for_the_compiler() {
    let desk = Desk::new();
    let headers = [
        (
            "valued.h",
            "// A note.\n#if !defined(V_H)\n#define V_H 1\nint valued() { return 1; }\n#endif\n",
        ),
        (
            "off_the_site.h",
            "#ifndef BOJ\n#define BOJ\n#include \"shared.h\"\n#endif\n",
        ),
        ("shared.h", "#pragma once\nint shared() { return 2; }\n"),
        (
            "again.h",
            "#ifndef AGAIN_H\n#define AGAIN_H\n#ifdef NAME\nint NAME() { return 4; }\n#else\nint first() { return 8; }\n#endif\n#endif\n",
        ),
        (
            "early.h",
            "#include <cstdio>\n#ifndef E_H\n#define E_H\n#include \"late.h\"\n#endif\n",
        ),
        (
            "late.h",
            "#include <cstdio>\n#ifndef L_H\n#define L_H\n#include \"early.h\"\nint late() { return 16; }\n#endif\n",
        ),
        ("optional.h", "int optional() { return 32; }\n"),
        ("items.h", "ITEM(100) ITEM(200)"),
    ];
    for (name, text) in headers {
        desk.write(name, text);
    }
    desk.write("a.cc", GUARDS).case("c/1", "", "663");
    let pasted = desk.judge(PASTE);
    assert_eq!(pasted.status(0).out.matches("int valued()").count(), 1);
    for flag in ["-DBOJ", "-DOTHER_SITE"] {
        assert_eq!(alone(&["g++", flag], "Main.cc", &pasted.out, ""), "663");
    }
}

#[test]
#[ignore = "needs g++"]
fn an_installed_library_is_inlined_and_the_compilers_headers_are_not() {
    let desk = Desk::new();
    let half = "#ifndef KIT_HALF\n#define KIT_HALF 1\n#include <cstdio>\n\
        static int spare() { return 0; }\ninline int half(int n) { return n / 2; }\n#endif\n";
    desk.write("installed/kit/half.hpp", half);
    desk.write("installed/kit/half", "#include \"kit/half.hpp\"\n");
    desk.write("installed/kit/all", "#include <kit/half>\n");
    desk.write("installed/bits/stdc++.h", "#include <cstdio> // my copy\n");
    desk.write("installed/ext/pb_ds/copied.hpp", "// my copy\n");
    desk.write("installed/stdio.h", "#include_next <stdio.h> // my copy\n");
    let main = "#if 0\n#include <bits/stdc++.h>\n#include <ext/pb_ds/copied.hpp>\n#endif\n\
        #include <stdio.h>\n\
        #include <kit/all>\n#include \"kit/half\"\n\
        int main() { printf(\"%d\", half(8)); }\n";
    desk.write("a.cc", main).case("c/1", "", "4");
    for variable in ["CPATH", "CPLUS_INCLUDE_PATH"] {
        let pasted = judge_with(&desk, variable, PASTE);
        pasted.status(0).lacks("my copy").lacks("warning");
        pasted.has("#include <bits/stdc++.h>\n");
        assert_eq!(alone(&["g++"], "Main.cc", &pasted.out, ""), "4");
    }

    desk.write(
        "installed/kit/half.hpp",
        "\nint half(int n) { return n / ; }",
    );
    let judged = judge_with(&desk, "CPATH", "--cases c --source a.cc");
    judged.status(1).has("half.hpp:2:");
}

#[test]
#[ignore = "needs g++"]
fn a_library_that_cannot_be_inlined_is_judged_but_not_pasted() {
    let desk = Desk::new();
    desk.write(
        "installed/big/all.h",
        "#define PART <big/part.h>\n#include PART\n",
    );
    desk.write("installed/big/part.h", "const int STATUS = 0;\n");
    desk.write(
        "a.cc",
        "#include <big/all.h>\nint main() { return STATUS; }\n",
    );
    desk.case("c/1", "", "");
    judge_with(&desk, "CPLUS_INCLUDE_PATH", "--cases c --source a.cc").status(0);
    let pasted = judge_with(&desk, "CPLUS_INCLUDE_PATH", PASTE);
    pasted.status(1).prints("").says("big/all.h");
}

#[test]
#[ignore = "needs g++"]
fn continued_lines_and_the_pragma_operator_mean_what_they_do_for_the_compiler() {
    let desk = Desk::new();
    desk.write("one.h", "_Pragma ( \"once\" ) int one() { return 1; }\n");
    desk.write("two.h", "#pragma \\\r\nonce\r\nint two() { return 2; }\r\n");
    desk.write("ghost.h", "#error not included\n");
    let main = "#include <cstdio>\n#include \\\n\"one.h\"\n#inc\\\nlude \"one.h\"\n\
        #include \"two.h\"\n#include \"tw\\\no.h\"\n\
        #define WORD(include) \\\n#include \"ghost.h\"\n\
        int main() { printf(\"%d %s\", one() + two(), WORD(a)); }\n";
    desk.write("a.cc", main).case("c/1", "", "3 aghost.h");
    let pasted = desk.judge(PASTE);
    pasted.status(0).lacks("_Pragma");
    assert_eq!(alone(&["g++"], "Main.cc", &pasted.out, ""), "3 aghost.h");

    desk.write("a.cc", format!("{main}int broken = ;"));
    desk.judge(PASTE).status(1).says("a.cc:12:");

    desk.write("a.cc", main);
    desk.write("one.h", "#define ONCE _Pragma(\"once\")\nONCE\n");
    desk.judge(PASTE).status(1).says("write #pragma once");
}

#[test]
#[ignore = "needs g++"]
fn a_test_for_the_users_header_is_true_only_in_run() {
    let desk = Desk::new();
    desk.write("debug.h", "#define WHERE \"at home\"\n");
    let main = "#include <cstdio>\n#if __has_include(\"debug.h\")\n#include \"debug.h\"\n\
        #else\n#define WHERE \"away\"\n#endif\nint main() { printf(WHERE); }\n";
    desk.write("a.cc", main).case("c/1", "", "away");
    desk.judge("--cases c --source a.cc").status(0);
    desk.judge(PASTE).status(0).lacks("at home");
    desk.judge("run --source a.cc").status(0).prints("at home");

    desk.write("installed/kit.h", "const int STATUS = 0;\n");
    let main =
        "#if __has_include(<kit.h>)\n#include <kit.h>\n#endif\nint main() { return STATUS; }";
    desk.write("a.cc", main);
    let judged = judge_with(&desk, "CPATH", "--cases c --source a.cc");
    judged.status(1).has("`__has_include` of kit.h is false");
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_library_among_the_systems_headers_is_inlined_or_refused() {
    let desk = Desk::new();
    // This compiler searches one more folder of that kind unaided.
    let path = std::env::var("PATH").unwrap();
    let shared = desk.path("usr/include");
    let compiler = format!(
        "PATH='{path}' exec g++ -idirafter '{}' \"$@\"",
        shared.display()
    );
    desk.script("bin/g++", &compiler);
    let judge = |arguments| {
        let mut command = desk.command(arguments);
        command.env("PATH", format!("{}:{path}", desk.path("bin").display()));
        run(command, "")
    };
    desk.write(
        "usr/include/kit.h",
        "#include \"stdio.h\"\nconst int ONE = 1;\n",
    );
    desk.write(
        "usr/include/stdio.h",
        "#include <cstdio> // the C library's\n",
    );
    desk.write(
        "usr/include/big/all.h",
        "#define PART <cstdio>\n#include PART\n",
    );
    desk.case("c/1", "", "1");
    let main = "#include <cstdio>\n#include <unistd.h>\n#include <kit.h>\nint main() { printf(\"%d\", ONE); }\n";

    desk.write(
        "a.cc",
        format!("#ifdef LOCAL\n#include <big/all.h>\n#endif\n{main}"),
    );
    let pasted = judge(PASTE);
    pasted
        .status(0)
        .has("#include <unistd.h>")
        .has("#include \"stdio.h\"");
    assert_eq!(alone(&["g++"], "Main.cc", &pasted.out, ""), "1");

    desk.write("a.cc", format!("#include <big/all.h>\n{main}"));
    judge("--cases c --source a.cc").status(0);
    let pasted = judge(PASTE);
    pasted
        .status(1)
        .prints("")
        .says("big/all.h")
        .says("cannot be inlined");
}
