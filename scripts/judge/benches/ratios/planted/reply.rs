//! Files of the kind that `judge ask` stores, for counting the inversions of a list, and a right
//! solution in C++.

pub const FILES: [(&str, &str); 7] = [
    ("Cargo.toml", MANIFEST),
    ("src/main.rs", "fn main() {}\n"),
    ("input.spec", "n:1..100000\na[n]:1..1e9\n"),
    ("main.cpp", SOLUTION),
    ("examples/pairs-reference-brute.py", BRUTE_FORCE),
    ("examples/pairs-reference-fast.py", FAST),
    ("examples/pairs-generate-model.py", GENERATOR),
];

const MANIFEST: &str = r#"[package]
name = "pairs"
edition = "2021"

[package.metadata.judge]
source = "main.cpp"
"#;

const SOLUTION: &str = r#"#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n), tree(n + 1);
    for (int& x : a) cin >> x;
    vector<int> sorted = a;
    sort(sorted.begin(), sorted.end());
    long long pairs = 0;
    for (int i = n - 1; i >= 0; i--) {
        int rank = lower_bound(sorted.begin(), sorted.end(), a[i]) - sorted.begin();
        for (int j = rank; j > 0; j -= j & -j) pairs += tree[j];
        for (int j = rank + 1; j <= n; j += j & -j) tree[j]++;
    }
    cout << pairs << '\n';
}
"#;

const BRUTE_FORCE: &str = "n = int(input())
a = list(map(int, input().split()))
print(sum(a[i] > a[j] for j in range(n) for i in range(j)))
";

const FAST: &str = "def sort(a):
    if len(a) < 2:
        return a, 0
    left, in_left = sort(a[: len(a) // 2])
    right, in_right = sort(a[len(a) // 2 :])
    merged, pairs, i = [], in_left + in_right, 0
    for x in right:
        while i < len(left) and left[i] <= x:
            merged.append(left[i])
            i += 1
        merged.append(x)
        pairs += len(left) - i
    return merged + left[i:], pairs

input()
print(sort(list(map(int, input().split())))[1])
";

const GENERATOR: &str = "import random, sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
random.seed(seed)
n = size if size <= 30 else 1000 * size
a = [random.randint(1, 3 if seed % 3 == 0 else 10**9) for _ in range(n)]
if seed % 3 == 1:
    a.sort(reverse=True)
print(n)
print(*a)
";
