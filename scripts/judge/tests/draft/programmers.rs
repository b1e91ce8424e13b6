//! The list of limits of a function.

use super::{Example, brief, draft};

pub const EXAMPLES: &[Example] = &[
    // A strict sign leaves its end out, and a comma joins names.
    Example {
        page: "0 < age ≤ 120\n\
               2 ≤ n, m < 10",
        parameters: "age n m",
        samples: &["5 3 4"],
        brief: "age:1..120;n:2..9;m:2..9",
        unread: 0,
    },
    // A chain is turned round for the order of the arguments.
    Example {
        page: "1 ≤ b < a ≤ n ≤ 1,000,000",
        parameters: "a b n",
        samples: &["3 1 20"],
        brief: "a:2..1e6;b:1..a-1;n:a..1e6",
        unread: 0,
    },
    // A length gets a name when something depends on it.
    Example {
        page: "1 ≤ jobs의 길이 ≤ 100,000\n\
               -1,000 ≤ jobs의 원소 ≤ 1,000\n\
               1 ≤ s ≤ e < jobs의 길이",
        parameters: "jobs s e",
        samples: &["[4, 5, 6] 1 2"],
        brief: "let n:2..100_000;jobs[n]:-1000..1000;s:1..n-1;e:s..n-1",
        unread: 0,
    },
    // The page's own name for a length is kept.
    Example {
        page: "1 ≤ cost의 길이 = gain의 길이 = k ≤ 500\n\
               0 ≤ cost[i], gain[i] ≤ 10^9\n\
               1 ≤ pick ≤ k",
        parameters: "cost gain pick",
        samples: &["[1, 2] [3, 4] 1"],
        brief: "let k:1..500;cost[k]:0..1e9;gain[k]:0..1e9;pick:1..k",
        unread: 0,
    },
    // Bounds may be in words, and numbers in Korean.
    Example {
        page: "a와 b는 -100 이상 100 미만인 정수입니다.\n\
               접시의 수 n은 10만 이하의 자연수입니다.\n\
               k는 0 초과 2^31 - 1 이하입니다.",
        parameters: "a b n k",
        samples: &["1 2 3 4"],
        brief: "a:-100..99;b:-100..99;n:1..100_000;k:1..2^31-1",
        unread: 0,
    },
    // The page gives the letters, however few the samples have.
    Example {
        page: "word는 길이 1 이상, 50 이하인 문자열입니다.\n\
               word는 알파벳 소문자와 공백으로만 이루어져 있습니다.\n\
               side는 \"up\" 또는 \"down\"입니다.",
        parameters: "word side",
        samples: &[r#""ab" "up""#],
        brief: r#"word:/[a-z ]{1,50}/;side:"down"|"up""#,
        unread: 0,
    },
    // Letters that the page does not give are not taken from the samples.
    Example {
        page: "1 ≤ word의 길이 ≤ 50",
        parameters: "word",
        samples: &[r#""quickbrownfox""#],
        brief: "word:/?{1,50}/",
        unread: 0,
    },
    // A grid is not square just because its sample is.
    Example {
        page: "2 ≤ maps의 길이 ≤ 50\n\
               2 ≤ maps[i]의 길이 ≤ 100\n\
               maps[i][j]는 0 또는 1입니다.",
        parameters: "maps",
        samples: &["[[0, 1], [1, 1]]"],
        brief: "let n:2..100;repeat 2..50;  maps[n]:0|1",
        unread: 0,
    },
    // Nor is a number the length of a list by chance.
    Example {
        page: "1 ≤ n ≤ 9\n\
               1 ≤ ids의 길이 ≤ 20\n\
               1 ≤ ids의 원소 ≤ 99\n\
               중복된 원소는 없습니다.\n\
               ids는 오름차순으로 정렬되어 있습니다.",
        parameters: "n ids",
        samples: &["2 [5, 7]"],
        brief: "n:1..9;ids[1..20]:1..99;where distinct(ids);where ascending(ids)",
        unread: 0,
    },
    // A row has named fields, and a promise that cannot be stated is unread.
    Example {
        page: "2 ≤ n ≤ 200\n\
               1 ≤ roads의 길이 ≤ 5,000\n\
               roads의 원소는 [a, b, c] 형태입니다.\n\
               1 ≤ a, b ≤ n\n\
               a ≠ b\n\
               1 ≤ c ≤ 30\n\
               c는 길의 폭을 의미합니다.\n\
               항상 도착할 수 있는 경우만 주어집니다.\n\
               길이 막힌 경우 -1을 return 합니다.",
        parameters: "n roads",
        samples: &["3 [[1, 2, 9], [2, 3, 4]]"],
        brief: "n:2..200;repeat 1..5000;  a:1..n b:1..n c:1..30;  where a != b",
        unread: 1,
    },
    // A solution spells the page's names in its own way.
    Example {
        page: "1 ≤ myList의 길이 ≤ 9\n\
               0 ≤ myList의 원소 < N\n\
               N은 50 이하의 자연수입니다.",
        parameters: "my_list n",
        samples: &["[3] 7"],
        brief: "myList[1..9]:0..49;N:1..50;where myList < N",
        unread: 0,
    },
    // A name may be a keyword of descriptions, or an English noun.
    Example {
        page: "1 ≤ count ≤ 5\n\
               numbers의 길이는 3입니다.\n\
               numbers의 원소는 1 이상 6 이하입니다.",
        parameters: "count numbers",
        samples: &["2 [1, 2, 3]"],
        brief: "count_:1..5;numbers[3]:1..6",
        unread: 0,
    },
    // A legend gives a map's letters.
    Example {
        page: "park는 n × m 배열입니다.\n1 ≤ n, m ≤ 30\npark[i]는 다음 문자들로 이루어져 있습니다.\nS : 문\nO : 길",
        parameters: "park",
        samples: &[r#"["SO", "OO"]"#],
        brief: "let m:1..30;repeat 1..30;  park:/[OS]{m}/",
        unread: 0,
    },
    // The bound of a text of digits is about its length only if it is too small for its value.
    Example {
        page: "1 ≤ pin ≤ 6\n1 ≤ code ≤ 500\npin과 code는 숫자로만 이루어져 있습니다.",
        parameters: "pin code",
        samples: &[r#""4821" "77""#],
        brief: "pin:/[0-9]{1,6}/;code:/[0-9]{?,?}/",
        unread: 1,
    },
    // Rows whose length has a name are all equally long.
    Example {
        page: "2 ≤ yard의 길이 ≤ 9\n2 ≤ yard[i]의 길이 = m ≤ 20\nyard[i][j]는 알파벳 대문자입니다.",
        parameters: "yard",
        samples: &[r#"["AB", "CD"]"#],
        brief: "let m:2..20;repeat 2..9;  yard:/[A-Z]{m}/",
        unread: 0,
    },
    // What is no range becomes a rule.
    Example {
        page: "1 ≤ w, h ≤ 1,000\n\
               w × h ≤ 5,000\n\
               w는 홀수입니다.",
        parameters: "w h",
        samples: &["3 4"],
        brief: "w:1..1000;where w % 2 == 1;h:1..1000;where w*h <= 5000",
        unread: 0,
    },
    // A bound under a condition is no bound.
    Example {
        page: "1 ≤ kind ≤ 2\n\
               kind가 1인 경우 1 ≤ x ≤ 10입니다.",
        parameters: "kind x",
        samples: &["1 5"],
        brief: "kind:1..2;x:?..?",
        unread: 1,
    },
    // Nor is one with a word that is not known.
    Example {
        page: "n은 1 이상 100 이하가 아닙니다.\n\
               1 ≤ k ≤ n의 두 배",
        parameters: "n k",
        samples: &["50 2"],
        brief: "n:?..?;k:1..?",
        unread: 2,
    },
    // Lists that are always equally long are pointed out.
    Example {
        page: "xs, ys의 길이는 1 이상 9 이하입니다.\n\
               xs, ys의 원소는 0 이상 5 이하입니다.",
        parameters: "xs ys",
        samples: &["[1] [2]", "[1, 2] [3, 4]"],
        brief: "xs[1..9]:0..5;ys[1..9]:0..5",
        unread: 1,
    },
];

#[test]
fn a_list_of_limits_becomes_a_description() {
    for example in EXAMPLES {
        example.check();
    }
}

#[test]
fn a_power_that_copying_flattened_is_left_open() {
    for (copied, likely) in [
        ("109", "10^9"),
        ("2 × 105", "10^5"),
        ("1018", "10^18"),
        ("231 - 1", "2^31"),
    ] {
        let text = draft(&format!("1 ≤ k ≤ n ≤ {copied}"), "n k", &["5 2"]);
        assert_eq!(brief(&text), "n:1..?;k:1..n");
        assert!(text.contains(&format!("may be {likely};")), "{text}");
    }
    assert_eq!(
        brief(&draft("1 ≤ n ≤ 9\n1 ≤ k ≤ 2n", "n k", &["5 2"])),
        "n:1..9;k:1..?"
    );
    for (written, bound) in [
        ("100", "100"),
        ("1,018", "1018"),
        ("10⁹", "1e9"),
        ("250", "250"),
    ] {
        let text = draft(&format!("1 ≤ n ≤ {written}"), "n", &["5"]);
        assert_eq!(text, format!("n:1..{bound}\n"));
    }
}

#[test]
fn an_open_line_quotes_the_page() {
    let text = draft("n은 말이 갈 수 있는 만큼 큽니다.", "n", &["5", "8"]);
    let expected = "n:?..?  # seen: n 5..8; page: n은 말이 갈 수 있는 만큼 큽니다.\n\
                    # unread: n은 말이 갈 수 있는 만큼 큽니다.\n";
    assert_eq!(text, expected);
}

#[test]
fn an_exception_after_an_alphabet_is_not_passed_over() {
    let with = |remark: &str| {
        let page =
            format!("1 ≤ word의 길이 ≤ 9\nword는 알파벳 소문자({remark})로 이루어져 있습니다.");
        draft(&page, "word", &["\"abc\""])
    };
    assert!(with("a-z").contains("[a-z]{1,9}"));
    assert!(!with("x 제외").contains("[a-z]{1,9}"));
}
