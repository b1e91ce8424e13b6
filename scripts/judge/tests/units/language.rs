//! The small rules of `language`.

use judge::language::messages::{has_own_main, lacks_main, most_telling};
use judge::language::{Define, base64, macros};

#[test]
fn only_a_linker_says_that_main_is_missing() {
    assert!(lacks_main(
        "(.text+0x17): undefined reference to `main'\ncollect2: error"
    ));
    assert!(lacks_main(
        "Undefined symbols:\n  \"_main\", referenced from:\n"
    ));
    assert!(!lacks_main(
        "a.cc:1:9: error: expected ';'\n    1 | WinMain(\"_main\")\n"
    ));
}

#[test]
fn only_main_itself_clashes_with_the_driver() {
    assert!(has_own_main(
        "call.cpp:9:5: error: redefinition of 'int main(int, char**)'"
    ));
    assert!(!has_own_main(
        "a.cc:2:5: error: redefinition of 'int domain'"
    ));
}

#[test]
fn quoted_source_holds_no_errors() {
    let two = "a.cc:1:1: error: x\na.cc:2:1: error: y";
    let one = "a.cc:1:1: error: x\n    1 | error = error + error; // invalid value";
    let too_old = "g++: error: unrecognized command-line option '-std=gnu++2b'";
    let complaints = [two, one, too_old].map(String::from);
    assert_eq!(most_telling(complaints.into()), one);
}

#[test]
fn only_what_may_be_undefined_is_undefined_for_the_driver() {
    let text = "#define a 1\r\n  #  define\tb(x) x\n#define _\n#define _GLIBCXX_DEBUG\n\
                #define and &&\n#define solution f\n#defined c\n// #define 1\n#define\n";
    let header = macros::undefining(text, ["LOCAL"].into_iter());
    assert_eq!(header, "#undef a\n#undef b\n#undef _\n#undef LOCAL\n");
}

#[test]
fn a_defined_value_stays_text() {
    let define = Define::parse(r#"WHO=a "b"=\"#).unwrap();
    assert_eq!(define.as_d_flag(), r#"-DWHO=a "b"=\"#);
    assert_eq!(define.as_cfg_flag(), r#"--cfg=WHO="a \"b\"=\\""#);
}

#[test]
fn a_defined_name_is_an_identifier() {
    for text in ["", "=1", "1A", "A B", "-O", "f(x)=1", "이름"] {
        assert_eq!(Define::parse(text), None, "{text}");
    }
    assert_eq!(Define::parse("_A1").unwrap().as_d_flag(), "-D_A1");
}

#[test]
fn base64_pads() {
    assert_eq!(base64(b""), "");
    assert_eq!(base64(b"\xff"), "/w==");
    assert_eq!(base64(b"Ru"), "UnU=");
    assert_eq!(base64(b"Rust!?"), "UnVzdCE/");
}
