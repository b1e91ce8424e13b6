fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let (a, b) = line.trim().split_once(' ').unwrap();
    let (a, b): (i64, i64) = (a.parse().unwrap(), b.parse().unwrap());
    println!("{}", a + b);
}
