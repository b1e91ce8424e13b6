impl Input<'_> {
    pub fn scalar<T: std::str::FromStr>(&mut self) -> T {
        let word = self
            .rest()
            .split([' ', '\t', '\r', '\n', ',', ']'])
            .next()
            .unwrap_or("");
        self.0 = &self.0[word.len()..];
        let kind = std::any::type_name::<T>();
        word.parse()
            .unwrap_or_else(|_| panic!("expected {kind}, found {word:?}"))
    }
}
