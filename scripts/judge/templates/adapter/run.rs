/// What is left to read.
pub struct Input<'a>(&'a str);

const GAPS: [char; 6] = [' ', '\t', '\r', '\n', ',', '\u{feff}'];

pub fn run<T: std::fmt::Debug>(call: fn(&mut Input) -> T) {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).expect("UTF-8 on stdin");
    let mut input = Input(&text);
    let result = format!("{:?}", call(&mut input));
    assert!(input.rest().is_empty(), "expected no more arguments");
    println!("{result}");
}

impl<'a> Input<'a> {
    fn rest(&mut self) -> &'a str {
        self.0 = self.0.trim_start_matches(GAPS);
        self.0
    }
}
