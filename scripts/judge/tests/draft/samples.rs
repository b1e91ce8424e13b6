//! Drafts of input descriptions: what they say, and that they read their samples once filled in.

use judge::description::Description;
use judge::draft::draft;
use judge::language::Style;
use judge::support::random::Random;

/// Sets each `?` from the comment on its line, as a user in a hurry would.
fn filled(draft: &str, style: Style) -> Description {
    let mut lines: Vec<String> = draft.lines().map(String::from).collect();
    let mut holes_filled = vec![0; lines.len()];
    loop {
        let fault = match Description::parse(lines.join("\n").as_bytes(), style) {
            Ok(description) => return description,
            Err(fault) => fault,
        };
        assert!(fault.unfilled, "{fault}\n{draft}");
        let index = fault.line - 1;
        let line = &mut lines[index];
        // The items of a list that is always empty were not seen.
        let seen = numbers_seen(line).into_iter().nth(holes_filled[index]);
        let number = seen.unwrap_or("0".into());
        let (at, _) = line.char_indices().nth(fault.column - 1).unwrap();
        line.replace_range(at..=at, &number);
        holes_filled[index] += 1;
    }
}

/// The ends of the ranges in a comment such as `seen: n 2..4, w -6..3`.
fn numbers_seen(line: &str) -> Vec<String> {
    let (_, seen) = line.rsplit_once(" seen: ").unwrap();
    let mut numbers = Vec::new();
    for labelled in seen.split(", ") {
        let (_label, range) = labelled.split_once(' ').unwrap();
        numbers.extend(range.split("..").map(String::from));
    }
    numbers
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

fn bytes(samples: &[&str]) -> Vec<Vec<u8>> {
    samples
        .iter()
        .map(|sample| sample.as_bytes().to_vec())
        .collect()
}

/// Drafts, and checks that the draft reads its samples.
#[track_caller]
fn checked(samples: &[&str], style: Style, names: &str) -> Result<String, String> {
    let names: Vec<String> = names.split_whitespace().map(String::from).collect();
    let text = draft(None, &bytes(samples), style, &names)?;
    let description = filled(&text, style);
    for sample in samples {
        assert!(
            description.read(sample.as_bytes()).is_ok(),
            "{sample:?} does not fit\n{text}"
        );
    }
    Ok(text)
}

/// The draft on one line, without its comments.
fn brief(draft: &str) -> String {
    draft
        .lines()
        .map(|line| line.split("  # ").next().unwrap())
        .collect::<Vec<_>>()
        .join(";")
}

/// Samples, and their draft in brief.
const STDIN: &[(&[&str], &str)] = &[
    (&["3 8\n", "10 2\n"], "a:?..? b:?..?"),
    (&["4\n7 7 20 -1\n"], "n:?..?;a[n]:?..?"),
    (&["4\n3 1 4 2\n"], "n:?..?;a[n]:1..n;where distinct(a)"),
    (&["4\n1 2 3 4\n"], "n:?..?;a[n]:?..?"),
    (
        &["3\n1.5 2\n0.25 -7\n3 9\n"],
        "n:?..?;repeat n;  x:?..? y:?..?",
    ),
    (
        &["2 4\n5 5 9 1\n8 0 0 7\n"],
        "n:?..? m:?..?;repeat n;  a[m]:?..?",
    ),
    (&["2 3\n110\n101\n"], "n:?..? m:?..?;repeat n;  s:/[01]{m}/"),
    (
        &["3 3\nS.#\n..#\n...\n", "2 2\n#.\n.S\n"],
        "n:?..? m:?..?;repeat n;  s:/[#.S]{m}/",
    ),
    (
        &["4\n1 2 50\n3 2 60\n2 4 50\n"],
        "n:?..?;repeat n-1;  u:1..n v:1..n w:?..?;where tree(u, v)",
    ),
    (
        &["4 4\n0 1\n1 2\n2 0\n3 1\n"],
        "n:?..? m:?..?;repeat m;  u:0..n-1 v:0..n-1;where simple(u, v) and connected(u, v)",
    ),
    (
        &["5 3\n9 9 8 70 6\n1 5\n2 2\n3 4\n"],
        "n:?..? m:?..?;a[n]:?..?;repeat m;  l:1..n r:1..n;  where l <= r",
    ),
    (
        &["2\n3\n10 20 20\n1\n5\n"],
        "t:?..?;repeat t;  n:?..?;  a[n]:?..?",
    ),
    (
        &["3\n2 70 80\n0\n3 50 50 60\n"],
        "n:?..?;repeat n;  k:?..? a[k]:?..?",
    ),
    (
        &["15 20\n70 30\n18 19\n0 0\n"],
        "repeat ?..? until \"0 0\";  x:?..? y:?..?",
    ),
    (
        &["2\n8 9\n3\n7 7 7\n0\n"],
        "repeat ?..? until \"0\";  n:?..?;  a[n]:?..?",
    ),
    (
        &["15 20\n70 30\n18 19\n", "11 12\n"],
        "repeat ?..?;  x:?..? y:?..?",
    ),
    (
        &["4\npush 10\npop\npush 7\nsize\n"],
        "n:?..?;repeat n;  either \"pop\";  or     \"push\" x:?..?;  or     \"size\"",
    ),
    (
        &["4\nin 70\nout 80\nin 90\nin 20\n"],
        "n:?..?;repeat n;  s:\"in\"|\"out\" x:?..?",
    ),
    (&["workspace\n", "judge\n"], "s:/[a-z]{?,?}/"),
    (&["가나다 라마바사\n", "아\n"], "a[?..?]:/[가-힣]{?,?}/"),
    (&["/]\\^-#\"?[\n"], r##"s:/["#\-\/?\[\\\]\^]{?,?}/"##),
    (&["1234567890123456789012345\n"], "s:/[0-9]{?,?}/"),
];

/// Samples, the parameters' names, and the draft in brief.
const FUNCTION: &[(&[&str], &str, &str)] = &[
    (
        &["5\n[3, 9]\ntrue", "2\n[]\nfalse"],
        "",
        "n:?..?;a[?..?]:?..?;s:bool",
    ),
    (&["3\n[4, 4, 9]", "1\n[7]"], "n max", "n:?..?;max_[n]:?..?"),
    (
        &["[5, 5] [1, 8]", "[7] [9]"],
        "cost gain",
        "let n:?..?;cost[n]:?..?;gain[n]:?..?",
    ),
    (&["\"12\"", "\"0 7\""], "code", "code:/[ 0127]{?,?}/"),
    (
        &["4, [[1, 2], [4, 2], [2, 3]]", "2, [[2, 1]]"],
        "n wires",
        "n:?..?;repeat n-1;  u:1..n v:1..n;where tree(u, v)",
    ),
    (
        &["[[0, 1], [1, 1]]", "[[1, 0, 0]]"],
        "board",
        "let n:?..?;repeat ?..?;  board[n]:?..?",
    ),
    (
        &[
            r#"["ABA", "BBA"] ["A", "BB", "A"]"#,
            r#"["AB", "AB", "BA"] ["B"]"#,
        ],
        "storage requests",
        "let n:?..?;repeat ?..?;  storage:/[AB]{n}/;repeat ?..?;  requests:/[AB]{?,?}/",
    ),
    (
        &[r#"["a 10", "b 25"]"#],
        "log",
        "repeat ?..?;  text s:/[ab]/ x:?..?",
    ),
];

#[test]
fn drafts_what_a_user_would_write() {
    for (samples, expected) in STDIN {
        assert_eq!(
            brief(&checked(samples, Style::Stdin, "").unwrap()),
            *expected
        );
    }
}

#[test]
fn drafts_a_functions_arguments() {
    for (samples, names, expected) in FUNCTION {
        assert_eq!(
            brief(&checked(samples, Style::Function, names).unwrap()),
            *expected
        );
    }
}

#[test]
fn comments_give_the_ranges_seen_and_mark_the_guesses() {
    let text = checked(
        &["4\n1 2 0.5\n3 2 -6\n2 4 1.25\n", "2\n1 2 3\n"],
        Style::Stdin,
        "",
    );
    let expected = "n:?..?  # seen: n 2..4\n\
                    repeat n-1\n  u:1..n v:1..n w:?..?  # a guess; seen: w -6.00..3.00\n\
                    where tree(u, v)  # a guess\n";
    assert_eq!(text.unwrap(), expected);
}

#[test]
fn samples_draft_the_same_however_they_were_saved() {
    for (samples, _) in STDIN {
        let clean = checked(samples, Style::Stdin, "");
        let changes: [fn(&str) -> String; 4] = [
            |sample| format!("\u{feff}{}", sample.replace('\n', "\r\n")),
            |sample| sample.replace('\n', " \n\n"),
            |sample| sample.replace(' ', " \t"),
            |sample| sample.trim_end().to_owned(),
        ];
        for change in changes {
            let saved: Vec<String> = samples.iter().map(|sample| change(sample)).collect();
            assert_eq!(checked(&borrowed(&saved), Style::Stdin, ""), clean);
        }
    }
}

#[test]
fn says_why_no_draft_fits() {
    for (samples, style, cause) in [
        (vec![], Style::Stdin, "needs samples"),
        (
            bytes(&["1\n", "  \n\n"]),
            Style::Stdin,
            "none of them empty",
        ),
        (vec![b"\xff".to_vec()], Style::Stdin, "not UTF-8"),
        (bytes(&["2\r1 2\r"]), Style::Stdin, "CR alone"),
        (bytes(&["a\u{1b}[31m\n"]), Style::Stdin, "fit no form"),
        (vec![vec![b'1'; (32 << 20) + 1]], Style::Stdin, "over 32 MB"),
        (
            vec![b"1\n".repeat(4_000_001)],
            Style::Stdin,
            "4 million words",
        ),
        (bytes(&["[1, 2"]), Style::Function, "not JSON: line 1"),
        (
            bytes(&["1 2", "1"]),
            Style::Function,
            "one number of arguments",
        ),
        (bytes(&["1 [[[1]]]"]), Style::Function, "argument 2"),
        (bytes(&["1", "\"a\""]), Style::Function, "fit no form"),
    ] {
        let error = draft(None, &samples, style, &[]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// The text with a few characters dropped, repeated or replaced.
fn mutated(random: &mut Random, text: &str) -> String {
    let trouble: Vec<char> = "0123 \n\n-.,[]\"\\/#?{}가e\t\0".chars().collect();
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(3) {
        let start = random.below(letters.len() + 1);
        let end = letters.len().min(start + random.below(5));
        let troublesome = trouble[random.below(trouble.len())];
        let replacement = match random.below(3) {
            0 => Vec::new(),
            1 => letters[start..end].repeat(2),
            _ => vec![troublesome],
        };
        letters.splice(start..end, replacement);
    }
    letters.into_iter().collect()
}

/// Mutates the first sample so many times. Each draft that comes of it must read its samples.
fn check_mutations(random: &mut Random, samples: &[&str], style: Style, rounds: usize) {
    let mut drafted = 0;
    for _ in 0..rounds {
        let changed = mutated(random, samples[0]);
        let mut all = vec![changed.as_str()];
        all.extend(&samples[random.below(2)..]);
        match checked(&all, style, "a a text") {
            Ok(_) => drafted += 1,
            Err(error) => {
                // On stdin, any words at all have a draft.
                let is_odd = changed.contains('\0') || changed.trim().is_empty();
                assert!(is_odd || style == Style::Function, "{all:?}: {error}");
            }
        }
    }
    assert!(drafted >= 5, "{samples:?}");
}

#[test]
fn drafts_of_mutated_samples_read_them() {
    let random = &mut Random(1);
    for (samples, _) in STDIN {
        check_mutations(random, samples, Style::Stdin, 10);
    }
    for (samples, ..) in FUNCTION {
        check_mutations(random, samples, Style::Function, 100);
    }
}

/// JSON values, with a row for each type.
const SCALARS: [&[&str]; 5] = [
    &["0", "1", "2", "3", "-9223372036854775808"],
    &["1", "2.5", "-0.125"],
    &["true", "false"],
    &[r#""""#, r#""ab""#, r#""12""#, r#"" \"\\/\t""#, r#""가""#],
    &[r#""go 1""#, r#""2 1 1""#, r#""0""#, r#""stop""#],
];

/// The type of a parameter: lists `depth` deep, of some of these scalars.
#[derive(Clone, Copy)]
struct Parameter {
    depth: usize,
    scalars: &'static [&'static str],
}

fn argument(random: &mut Random, parameter: Parameter) -> String {
    let Parameter { depth, scalars } = parameter;
    if depth == 0 {
        return scalars[random.below(scalars.len())].to_owned();
    }
    let item = Parameter {
        depth: depth - 1,
        scalars,
    };
    let items: Vec<String> = (0..random.below(4))
        .map(|_| argument(random, item))
        .collect();
    format!("[{}]", items.join(", "))
}

#[test]
fn any_arguments_of_one_type_get_a_draft() {
    let random = &mut Random(2);
    for _ in 0..500 {
        let mut parameters = Vec::new();
        for _ in 0..=random.below(3) {
            let depth = random.below(3);
            let scalars = SCALARS[random.below(SCALARS.len())];
            parameters.push(Parameter { depth, scalars });
        }
        let mut calls = vec![String::new(); 1 + random.below(3)];
        for call in &mut calls {
            for &parameter in &parameters {
                *call += &argument(random, parameter);
                call.push('\n');
            }
        }
        let result = checked(&borrowed(&calls), Style::Function, "");
        assert!(result.is_ok(), "{calls:?}: {result:?}");
    }
}

#[test]
fn large_and_ambiguous_samples_get_a_draft() {
    let path: String = (1..30_000).map(|v| format!("{v} {}\n", v + 1)).collect();
    let tree = checked(&[&format!("30000\n{path}")], Style::Stdin, "").unwrap();
    assert_eq!(
        brief(&tree),
        "n:?..?;repeat n-1;  u:1..n v:1..n;where tree(u, v)"
    );
    // Every number could count something, and only the last line shows that none does.
    let ones = "1 1 1\n".repeat(5000) + "x\n";
    assert!(
        checked(&[&ones], Style::Stdin, "")
            .unwrap()
            .contains("repeat ?..?")
    );
}
