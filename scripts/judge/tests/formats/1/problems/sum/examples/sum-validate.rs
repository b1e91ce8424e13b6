fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let (a, b) = line.trim().split_once(' ').unwrap();
    let (a, b): (i64, i64) = (a.parse().unwrap(), b.parse().unwrap());
    assert!((310..=320).contains(&a) && (310..=320).contains(&b));
}
