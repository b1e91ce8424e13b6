fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let is_odd = output.trim().ends_with(['1', '3', '5', '7', '9']);
    std::process::exit(if is_odd { 0 } else { 1 });
}
