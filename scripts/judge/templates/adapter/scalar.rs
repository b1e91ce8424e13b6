impl Input<'_> {
    pub fn scalar<T: std::str::FromStr>(&mut self) -> T {
        let rest = self.rest();
        let end = rest.find([' ', '\t', '\r', '\n', ',', ']']);
        let word = &rest[..end.unwrap_or(rest.len())];
        self.0 = &rest[word.len()..];
        match word.parse() {
            Ok(value) => value,
            Err(_) => panic!("expected {}, found {word:?}", std::any::type_name::<T>()),
        }
    }
}
