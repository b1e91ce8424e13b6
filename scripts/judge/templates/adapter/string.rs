impl Input<'_> {
    pub fn string(&mut self) -> String {
        let mut chars = self.rest().chars();
        let quote = chars.next();
        assert!(matches!(quote, Some('"' | '\'')), "expected a string");
        let mut next = || chars.next().expect("expected a closing quote");
        let mut units = Vec::new(); // In UTF-16, which is what `\u` gives.
        loop {
            match next() {
                '\\' => units.push(match next() {
                    'b' => 8,
                    't' => 9,
                    'n' => 10,
                    'f' => 12,
                    'r' => 13,
                    'u' => {
                        let digits: String = (0..4).map(|_| next()).collect();
                        u16::from_str_radix(&digits, 16).expect("hex digits")
                    }
                    c => c as u16,
                }),
                c if Some(c) == quote => break,
                c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            }
        }
        self.0 = chars.as_str();
        String::from_utf16_lossy(&units)
    }
}
