fn main() {
    println!("311 312");
    let reply = std::io::stdin().lines().next().unwrap().unwrap();
    std::process::exit(if reply == "623" { 0 } else { 1 });
}
