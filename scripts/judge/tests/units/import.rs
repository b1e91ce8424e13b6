//! Where a problem belongs that arrives without a name, and whether one is started.

use std::path::PathBuf;
use std::{env, fs};

use judge::import::Import;
use judge::import::scaffold::{Home, home, is_untouched};
use judge::language::skeleton;
use judge::problem::Problem;
use judge::problem::settings::Settings;
use judge::problem::workspace::Member;
use judge::support::files::Temporary;
use judge::support::json::Value;

/// Sends each problem in turn, as a URL and a title, and gives the name of each one's home.
fn homes(existing: &[(&str, &str)], sent: &[(&str, &str)]) -> Vec<String> {
    let member = |name: &str, url: &str| Member {
        name: name.to_owned(),
        package: name.to_owned(),
        folder: PathBuf::new(),
        metadata: Value::object([("url", url.into())]),
    };
    let mut members: Vec<Member> = existing
        .iter()
        .map(|(name, url)| member(name, url))
        .collect();
    let mut names = Vec::new();
    for (url, title) in sent {
        let mut import = Import::default();
        import.settings.url = Some(url.to_string());
        import.title = Some(title.to_string());
        match home(&members, &import) {
            Home::Existing(member) => names.push(member.name.clone()),
            Home::New(name) => {
                members.push(member(&name, url));
                names.push(name);
            }
        }
    }
    names
}

#[test]
fn a_problem_is_named_by_site_and_number_and_known_from_each_url() {
    let problems: [(&str, &[&str]); 12] = [
        (
            "codeforces-4a",
            &[
                "https://codeforces.com/contest/4/problem/A",
                "https://codeforces.com/problemset/problem/4/A?locale=en",
                "http://m1.codeforces.com/contest/4/problem/a/",
                "https://codeforces.com/group/xY/contest/4/problem/A",
            ],
        ),
        (
            "codeforces-4b1",
            &["https://codeforces.com/contest/4/problem/B1"],
        ),
        (
            "codeforces-100001c",
            &[
                "https://codeforces.com/gym/100001/problem/C",
                "https://codeforces.com/problemset/gymProblem/100001/C",
            ],
        ),
        (
            "atcoder-arc058-a",
            &[
                "https://atcoder.jp/contests/abc042/tasks/arc058_a",
                "https://atcoder.jp/contests/arc058/tasks/arc058_a?lang=en",
            ],
        ),
        (
            "jungol-1001",
            &[
                "https://jungol.co.kr/problem/1001?cursor=OCw1",
                "https://www.jungol.co.kr/problem/1001",
            ],
        ),
        (
            "codeup-1001",
            &[
                "https://codeup.kr/problem.php?id=1001",
                "https://www.codeup.kr/problem.php?rid=0&id=1001",
            ],
        ),
        ("codeup-1002", &["https://codeup.kr/problem.php?id=1002"]),
        ("codeup-7-0", &["https://codeup.kr/problem.php?cid=7&pid=0"]),
        (
            "doj-1001",
            &[
                "https://doj.kr/ko/problems/1001",
                "https://doj.kr/en/problems/1001",
            ],
        ),
        (
            "p1001",
            &[
                "https://www.acmicpc.net/problem/1001",
                "https://acmicpc.net/problem/1001",
            ],
        ),
        (
            "jungol-7-1",
            &[
                "https://jungol.co.kr/contest/7/problem/1",
                "https://jungol.co.kr/contest/7/problem/1?cursor=a",
            ],
        ),
        ("jungol-8-1", &["https://jungol.co.kr/contest/8/problem/1"]),
    ];
    let mut sent = Vec::new();
    let mut expected = Vec::new();
    for (name, urls) in problems {
        for url in urls {
            sent.push((*url, "7. 합"));
            expected.push(name);
        }
    }
    assert_eq!(homes(&[], &sent), expected);
}

#[test]
fn a_problem_from_swea_has_its_number_in_its_title() {
    let page = "https://swexpertacademy.com/main/code/problem/problemDetail.do";
    let with_key = format!("{page}?problemLevel=2&contestProbId=AVaB");
    let in_club = "https://swexpertacademy.com/main/talk/view.do?contestProbId=AVaB";
    let with_other_key = format!("{page}?contestProbId=AVab");
    let sent = [
        (with_key.as_str(), "12. 계단"),
        (in_club, "계단"),
        (page, "[D2] 계단 - 12"),
        (page, "13. 탑"),
        (page, "14. 별"),
        (with_other_key.as_str(), "숲"),
    ];
    assert_eq!(
        homes(&[], &sent),
        [
            "swea-12",
            "swea-12",
            "swea-12",
            "swea-13",
            "swea-14",
            "swea-avab"
        ]
    );
}

#[test]
fn a_problem_with_an_older_name_is_still_found() {
    let contest = "https://codeforces.com/contest/4/problem/A";
    let archive = "https://codeforces.com/problemset/problem/4/A";
    let codeup = "https://codeup.kr/problem.php?id=1001";
    let sent = [(contest, ""), (archive, ""), (codeup, "")];
    assert_eq!(
        homes(&[("p4-a", contest), ("php", codeup)], &sent),
        ["p4-a", "p4-a", "php"]
    );
}

/// Whether a problem with this solution counts as not started. `template` is the user's own.
fn is_untouched_with(file: &str, code: &str, template: &str) -> bool {
    let root = Temporary::inside(&env::temp_dir()).unwrap();
    let templates = root.0.join("scripts/templates");
    fs::create_dir_all(&templates).unwrap();
    fs::write(templates.join(file), template).unwrap();
    fs::write(root.0.join(file), code).unwrap();
    let mut problem = Problem {
        name: "a".to_owned(),
        folder: Some(root.0.clone()),
        cases: root.0.join("cases"),
        settings: Settings::default(),
    };
    problem.settings.source = Some(root.0.join(file));
    is_untouched(&root.0, &problem)
}

#[test]
fn a_solution_is_started_once_its_code_changes() {
    let rust = skeleton::rust(None);
    let python = skeleton::python(None);
    for (file, code, is_untouched) in [
        (
            "main.rs",
            format!("//! # 합\n{rust}").replace('\n', "\r\n"),
            true,
        ),
        (
            "main.rs",
            format!("{rust}\nfn of_another_release() {{}}"),
            true,
        ),
        ("main.rs", rust.replacen("{word}", "{word}!", 1), false),
        ("main.py", format!("# 합\n{python}"), true),
        ("main.py", format!("{python}print(3)"), false),
        ("main.py", "import math\n".to_owned(), true),
    ] {
        assert_eq!(
            is_untouched_with(file, &code, "import math"),
            is_untouched,
            "{code}"
        );
    }
}
