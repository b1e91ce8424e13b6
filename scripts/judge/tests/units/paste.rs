//! The small rules of `paste`.

use std::fs;
use std::path::{Path, PathBuf};

use judge::language::signature::{Signature, Type};
use judge::language::{JAVASCRIPT, LANGUAGES, Language, RUST, Style};
use judge::paste::{Evidence, Largest, PasteForm, Strictness, decide, firewall, form};

fn after_passing_the_cases(largest: Largest) -> Evidence {
    Evidence {
        passed_cases: true,
        has_stray_main: false,
        largest,
    }
}

#[test]
fn only_a_rust_function_is_exported_and_a_c_function_is_refused() {
    assert_eq!(form(&RUST, Style::Function).unwrap(), PasteForm::Export);
    assert_eq!(form(&RUST, Style::Stdin).unwrap(), PasteForm::Source);
    assert_eq!(
        form(&JAVASCRIPT, Style::Function).unwrap(),
        PasteForm::Source
    );
    assert!(form(Language::named("c").unwrap(), Style::Function).is_err());
}

#[test]
fn a_failure_withholds_the_text_unless_it_is_forced_and_never_counts_as_a_pass() {
    let mut failed_case = after_passing_the_cases(Largest::NoObjection);
    failed_case.passed_cases = false;
    for evidence in [failed_case, after_passing_the_cases(Largest::Failed)] {
        let strict = decide(evidence.clone(), Strictness::OnlyIfAllPass).unwrap();
        assert!(!strict.hands_over && !strict.has_passed);
        let forced = decide(evidence, Strictness::Forced).unwrap();
        assert!(forced.hands_over && !forced.has_passed);
    }
}

#[test]
fn a_failure_on_an_input_that_may_be_illegal_only_warns() {
    let evidence = after_passing_the_cases(Largest::FailedInDoubt);
    let decision = decide(evidence, Strictness::OnlyIfAllPass).unwrap();
    assert!(decision.hands_over && decision.has_passed && decision.warning.is_some());
}

#[test]
fn a_broken_description_and_a_stray_main_are_refusals_unless_it_is_forced() {
    let broken = after_passing_the_cases(Largest::Unavailable("line 2".to_owned()));
    let mut stray_main = after_passing_the_cases(Largest::NoObjection);
    stray_main.has_stray_main = true;
    for evidence in [broken, stray_main] {
        assert!(decide(evidence.clone(), Strictness::OnlyIfAllPass).is_err());
        assert!(decide(evidence, Strictness::Forced).unwrap().hands_over);
    }
}

fn refused_pieces(source: &str) -> Vec<String> {
    let refused = firewall::refused(source).into_iter();
    refused.map(|found| found.piece).collect()
}

#[test]
fn the_firewall_refuses_its_phrases_and_what_looks_like_a_tag() {
    for (source, piece) in [
        ("while (n --> 0)", "-->"),
        ("if (a<!--b)", "<!--"),
        ("// 부모: Node.parentNode", ".parentNode"),
        ("vector<set<int>> a;", "<set"),
        ("vector<std::set<int>> a;", "<std::set"),
        ("cout << base << 1;", "<< base"),
        ("if (i < s.e.t[0])", "< s.e.t"),
        ("#include <format>", "<form"),
        ("x <\n  img;", "<\n  img"),
        ("Vec<Frame, A>", "<Frame"),
    ] {
        assert_eq!(refused_pieces(source), [piece], "{source}");
    }
}

#[test]
fn the_firewall_passes_the_other_spellings() {
    for source in [
        "while (n-- > 0)",
        "if (a< !--b)",
        "#include <set>\n#include <map>\nset<int> a;",
        "using Ints = set<int>; vector<Ints> a;",
        "cout << base_value << setw(2);",
        "List<Object> a;",
        "a < b || base;",
        "<",
    ] {
        assert_eq!(refused_pieces(source), [""; 0], "{source}");
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

#[test]
fn the_firewall_refuses_none_of_our_templates_solutions_and_skeletons() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    // Any other folder in `problems` is a user's.
    for folder in [
        "templates",
        "../../problems/lights",
        "../../problems/forklift",
    ] {
        let mut sources = files_under(&package.join(folder));
        sources.retain(|path| Language::of(path, None).is_some());
        assert!(!sources.is_empty());
        for path in sources {
            let source = fs::read_to_string(&path).unwrap();
            assert_eq!(refused_pieces(&source), [""; 0], "{path:?}");
        }
    }

    let mut signatures = vec![None];
    for item in [Type::Int, Type::Long, Type::Float, Type::Bool, Type::Text] {
        let list = Type::List(Box::new(item.clone()));
        signatures.push(Some(Signature {
            parameters: vec![("a".to_owned(), item), ("b".to_owned(), list.clone())],
            result: Type::List(Box::new(list)),
        }));
    }
    for language in &LANGUAGES {
        for signature in &signatures {
            let skeleton = (language.skeleton)(signature.as_ref());
            assert_eq!(refused_pieces(&skeleton), [""; 0], "{skeleton}");
        }
    }
}
