fn main() -> io::Result<()> {
    let mut out = Output::new();
    solve(&mut Input::default(), &mut out)?;
    out.flush()
}

use streams::{Input, Output};

#[allow(dead_code)]
mod streams {
    use std::io::{self, Read, Write};
    use std::{any::type_name, fmt::Display, mem::take, str::FromStr};

    #[derive(Default)]
    pub struct Input {
        text: String,  // A piece of the input. It never ends inside a token.
        start: usize,  // Where the unread text starts.
        blanks: usize, // So many bytes from `start` are known to be whitespace.
        after_token: bool,
        past_bom: bool,
    }

    impl Input {
        /// The next token, as any number, a `char` or a `String`.
        #[track_caller]
        #[inline(always)]
        pub fn read<T: FromStr>(&mut self) -> T {
            assert!(self.has_more(), "the input has ended");
            self.start += take(&mut self.blanks);
            let rest = &self.text[self.start..];
            let token = &rest[..token_length(rest.as_bytes())];
            self.start += token.len();
            self.after_token = true;
            match token.parse() {
                Ok(value) => value,
                Err(_) => panic!("the token `{token:.50}` is no {}", type_name::<T>()),
            }
        }

        /// The next line, without its end. After a token, the rest of its line unless it is blank.
        #[track_caller]
        pub fn line(&mut self) -> String {
            let mut line = String::new();
            while !line.ends_with('\n') && (self.start < self.text.len() || self.fill()) {
                let rest = &self.text[self.start..];
                let length = rest.find('\n').map_or(rest.len(), |end| end + 1);
                line += &rest[..length];
                self.start += length;
                self.blanks = self.blanks.saturating_sub(length);
            }
            assert!(!line.is_empty(), "the input has ended");
            if take(&mut self.after_token) && line.trim().is_empty() {
                return self.line();
            }
            line.trim_end_matches(['\r', '\n']).to_owned()
        }

        /// Whether a token is left. It takes nothing away from the next `line`.
        #[track_caller]
        #[inline]
        pub fn has_more(&mut self) -> bool {
            loop {
                match self.text.as_bytes().get(self.start + self.blanks).copied() {
                    Some(0..=b' ') => self.blanks += 1,
                    Some(_) => return true,
                    None if self.fill() => {}
                    None => return false,
                }
            }
        }

        /// Takes in what has arrived, and the rest of its last token. False at the input's end.
        #[track_caller]
        #[cold]
        fn fill(&mut self) -> bool {
            let mut stdin = io::stdin().lock();
            let mut bytes = vec![0; 1 << 16];
            let count = stdin.read(&mut bytes).unwrap();
            bytes.truncate(count);
            let mut next = [0];
            while bytes.last() > Some(&b' ') && stdin.read(&mut next).unwrap() == 1 {
                bytes.push(next[0]);
            }
            let mut piece = std::str::from_utf8(&bytes).expect("UTF-8");
            if !self.past_bom {
                piece = piece.trim_start_matches('\u{feff}');
                self.past_bom = true;
            }
            self.text.drain(..take(&mut self.start));
            self.text += piece;
            !piece.is_empty()
        }
    }

    /// Counts the bytes before the first blank. For speed, it tests the first eight at once.
    fn token_length(text: &[u8]) -> usize {
        let mut known = 0;
        if let Some(eight) = text.get(..8) {
            let word = u64::from_le_bytes(eight.try_into().unwrap());
            let blanks = word.wrapping_sub(0x2121_2121_2121_2121) & !word & 0x8080_8080_8080_8080;
            if blanks != 0 {
                return blanks.trailing_zeros() as usize / 8;
            }
            known = 8;
        }
        known + text[known..].iter().take_while(|&&b| b > b' ').count()
    }

    pub struct Output {
        writer: io::BufWriter<io::Stdout>,
        pairs: [[u8; 2]; 100], // "00" to "99"
    }

    impl Output {
        pub fn new() -> Output {
            Output {
                writer: io::BufWriter::with_capacity(1 << 16, io::stdout()),
                pairs: std::array::from_fn(|n| [b'0' + n as u8 / 10, b'0' + n as u8 % 10]),
            }
        }

        /// An integer and a newline, faster than `writeln!`.
        pub fn line(&mut self, n: impl Copy + Display + TryInto<i64>) -> io::Result<()> {
            let n: i64 = match n.try_into() {
                Ok(0) => return self.writer.write_all(b"0\n"),
                Ok(n) => n,
                Err(_) => return writeln!(self, "{n}"),
            };
            if n < 0 {
                self.writer.write_all(b"-")?;
            }
            let mut text = [b'\n'; 21];
            let mut first = 20;
            let mut rest = n.unsigned_abs();
            while rest > 0 {
                first -= 2;
                text[first..first + 2].copy_from_slice(&self.pairs[(rest % 100) as usize]);
                rest /= 100;
            }
            first += usize::from(text[first] == b'0'); // The first pair may start with a zero.
            self.writer.write_all(&text[first..])
        }
    }

    impl Write for Output {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.writer.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.writer.flush()
        }
    }
}
