impl Input<'_> {
    pub fn string(&mut self) -> String {
        let (mut chars, mut units) = (self.rest().chars(), Vec::new());
        let quote = chars
            .next()
            .filter(|c| "\"'".contains(*c))
            .expect("expected a string");
        let mut next = || chars.next().expect("expected a closing quote");
        loop {
            match next() {
                '\\' => units.push(match next() {
                    'u' => (0..4).fold(0, |n, _| 16 * n + next().to_digit(16).expect("hex") as u16),
                    c => "bfnrt"
                        .find(c)
                        .map_or(c as u16, |at| [8, 12, 10, 13, 9][at]),
                }),
                c if c == quote => break,
                c => units.extend(c.encode_utf16(&mut [0; 2]).iter()),
            }
        }
        self.0 = chars.as_str();
        String::from_utf16_lossy(&units)
    }
}
