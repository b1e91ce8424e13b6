//! Prose about the lines of stdin.

use super::Example;

pub const EXAMPLES: &[Example] = &[
    // A list's bounds may be in the sentence after it.
    Example {
        page: "첫째 줄에 상자의 수 N과 K가 주어진다. (1 ≤ K ≤ N ≤ 100,000)\n\
               둘째 줄에 N개의 정수가 주어진다. 각 수는 절댓값이 1,000보다 작거나 같다.",
        parameters: "",
        samples: &["3 3\n5 -6 7\n"],
        brief: "N:1..100_000 K:1..N;a[N]:-1000..1000",
        unread: 0,
    },
    // The page says which of two equal numbers is the count.
    Example {
        page: "첫째 줄에 N과 M이 주어진다.\n\
               다음 M개의 줄에 u, v, w가 주어진다.\n\
               2 ≤ N ≤ 500\n\
               1 ≤ M ≤ N(N-1)/2\n\
               1 ≤ u, v ≤ N\n\
               0 ≤ w ≤ 10^9",
        parameters: "",
        samples: &["3 3\n1 2 5\n2 3 5\n1 3 0\n"],
        brief: "N:2..500 M:1..N*(N-1)/2;repeat M;  u:1..N v:1..N w:0..1e9",
        unread: 0,
    },
    // LaTeX is read, and a sequence is a list.
    Example {
        page: "첫째 줄에 $N$이 주어진다. $(1 \\le N \\le 100\\,000)$\n\
               둘째 줄에 $A_1, A_2, \\cdots, A_N$이 주어진다. $(1 \\leq A_i \\leq 2 \\times 10^{9})$",
        parameters: "",
        samples: &["2\n4 4\n"],
        brief: "N:1..100_000;A[N]:1..2e9",
        unread: 0,
    },
    // Tests repeat all that follows their count.
    Example {
        page: "첫째 줄에 테스트 케이스의 개수 T가 주어진다. (1 ≤ T ≤ 100)\n\
               각 테스트 케이스의 첫째 줄에 1,000 이하의 자연수 N이 주어진다.\n\
               둘째 줄에 N개의 정수 P_i가 주어진다. (1 ≤ P_i ≤ N)\n\
               N의 합은 2,000을 넘지 않는다.",
        parameters: "",
        samples: &["1\n2\n2 1\n"],
        brief: "T:1..100;repeat T;  N:1..1000;  P[N]:1..N;where sum(N) <= 2000",
        unread: 0,
    },
    // The rows of a map are as long as the number that has no other use.
    Example {
        page: "첫째 줄에 R과 C가 주어진다. (1 ≤ R, C ≤ 50)\n\
               둘째 줄부터 R개의 줄에 지도가 주어진다. 지도는 '.'과 '#'으로만 이루어져 있다.",
        parameters: "",
        samples: &["3 3\n..#\n...\n#..\n"],
        brief: "R:1..50 C:1..50;repeat R;  s:/[#.]{C}/",
        unread: 0,
    },
    // English is read too.
    Example {
        page: "The first line contains an integer n (1 ≤ n ≤ 10 000).\n\
               Each of the next n lines contains two integers x and y (|x|, |y| ≤ 500).",
        parameters: "",
        samples: &["1\n3 -4\n"],
        brief: "n:1..10_000;repeat n;  x:-500..500 y:-500..500",
        unread: 0,
    },
    // A bound that is not given stays open.
    Example {
        page: "첫째 줄에 N이 주어진다. N은 40보다 작거나 같다.",
        parameters: "",
        samples: &["7\n"],
        brief: "N:?..40",
        unread: 0,
    },
    // Programmers announces no lines.
    Example {
        page: "1 ≤ a, b ≤ 100",
        parameters: "",
        samples: &["4 5\n"],
        brief: "a:1..100 b:1..100",
        unread: 0,
    },
    // A page that does not fit the samples is not used at all.
    Example {
        page: "첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 9)",
        parameters: "",
        samples: &["4\n7 7 20 -1\n"],
        brief: "n:?..?;a[n]:?..?",
        unread: 1,
    },
];

#[test]
fn prose_about_the_input_becomes_a_description() {
    for example in EXAMPLES {
        example.check();
    }
}
