//! The names of cases, and the limits that follow from settings.

use judge::problem::naming::{CaseFile, Side, natural_key};
use judge::problem::settings::Settings;
use judge::support::files::MB;

#[test]
fn numbers_sort_by_value() {
    let sorted = ["01", "1", "1-b", "2", "10", "a2", "a10", "b"];
    assert!(sorted.map(natural_key).is_sorted());
}

#[test]
fn files_pair_up_under_their_usual_names() {
    for (input, answer, case) in [
        ("1.in", "1.out", "1"),
        ("별.IN", "별.ans", "별"),
        ("1.in.txt", "1.out.txt", "1"),
        ("input_2.txt", "Output2.txt", "2"),
        ("input.txt", "output.txt", "input"),
        ("task.in.2a", "task.out.2A", "task.2a"),
    ] {
        let expected = |side| Some(CaseFile::new(case, side));
        assert_eq!(CaseFile::from_name(input), expected(Side::Input));
        assert_eq!(CaseFile::from_name(answer), expected(Side::Answer));
    }
}

#[test]
fn other_files_belong_to_no_case() {
    for name in ["input.rs", "notes.txt", ".in", "1.in.bak", "별별"] {
        assert_eq!(CaseFile::from_name(name), None);
    }
}

fn memory_mb(keys: &[(&str, &str)]) -> u64 {
    let mut settings = Settings::default();
    for (key, value) in keys {
        settings.set(key, value).unwrap();
    }
    settings.limits(None).memory / MB
}

#[test]
fn programmers_allows_a_gigabyte_unless_a_limit_is_stated() {
    let programmers = ("site", "programmers");
    assert_eq!(memory_mb(&[programmers]), 1024);
    assert_eq!(memory_mb(&[programmers, ("memory-limit", "128")]), 128);
    assert_eq!(memory_mb(&[("site", "baekjoon")]), 256);
    assert_eq!(memory_mb(&[]), 256);
}
