fn main() -> io::Result<()> {
    let mut out = Output::new();
    solve(&mut Input::default(), &mut out).and_then(|()| out.flush())
}

use streams::{Input, Output};

#[allow(dead_code)]
mod streams {
    use std::io::{self, Read, Write};
    use std::{any::type_name, any::Any, fmt::Display, mem::take, str::FromStr};

    #[derive(Default)]
    pub struct Input {
        buffer: Vec<u8>,
        start: usize,
        blanks: usize, // So many bytes from `start` are known to be whitespace.
        after_token: bool,
        past_bom: bool,
    }

    impl Input {
        /// The next token, as any number, a `char` or a `String`.
        #[track_caller]
        #[inline(always)]
        pub fn read<T: FromStr + 'static>(&mut self) -> T {
            assert!(self.has_more(), "the input has ended");
            (self.start, self.after_token) = (self.start + take(&mut self.blanks), true);
            if let Some((value, length)) = integer(&self.buffer[self.start..]) {
                self.start += length;
                return value;
            }
            self.parse_until(|byte| byte <= b' ')
        }

        /// The next line, without its end. After a token, the rest of its line unless it is blank.
        #[track_caller]
        pub fn line(&mut self) -> String {
            assert!(
                self.start < self.buffer.len() || self.fill(),
                "the input has ended"
            );
            let mut line: String = self.parse_until(|byte| byte == b'\n');
            self.start = self.buffer.len().min(self.start + 1);
            self.blanks = self.blanks.saturating_sub(line.len() + 1);
            if take(&mut self.after_token) && line.trim().is_empty() {
                return self.line();
            }
            line.truncate(line.trim_end_matches('\r').len());
            line
        }

        /// Whether a token is left. It takes nothing away from the next `line`.
        #[inline]
        pub fn has_more(&mut self) -> bool {
            self.blanks = self.seek(self.blanks, |byte| byte > b' ');
            self.start + self.blanks < self.buffer.len()
        }

        #[track_caller]
        fn parse_until<T: FromStr>(&mut self, is_end: impl Fn(u8) -> bool) -> T {
            let length = self.seek(0, is_end);
            let text = std::str::from_utf8(&self.buffer[self.start..][..length]).expect("UTF-8");
            self.start += length;
            match text.parse() {
                Ok(value) => value,
                Err(_) => panic!("the token `{text:.50}` is no {}", type_name::<T>()),
            }
        }

        /// How far it is to the next wanted byte, or else to the end of the input.
        fn seek(&mut self, mut distance: usize, wanted: impl Fn(u8) -> bool) -> usize {
            loop {
                match self.buffer.get(self.start + distance).copied() {
                    Some(byte) if !wanted(byte) => distance += 1,
                    None if self.fill() => {}
                    _ => return distance,
                }
            }
        }

        /// Takes in what has arrived, and waits only if nothing has. False at the end of the input.
        #[cold]
        fn fill(&mut self) -> bool {
            const BOM: &[u8] = "\u{feff}".as_bytes();
            self.buffer.drain(..take(&mut self.start));
            let kept = self.buffer.len();
            self.buffer.resize(kept + (1 << 16), 0);
            let count = io::stdin()
                .read(&mut self.buffer[kept..])
                .expect("a readable stdin");
            self.buffer.truncate(kept + count);
            if !self.past_bom && count > 0 && BOM.starts_with(&self.buffer) {
                return self.fill();
            } else if !self.past_bom && self.buffer.starts_with(BOM) {
                self.start = BOM.len();
            }
            self.past_bom = true;
            count > 0
        }
    }

    /// A shortcut for the usual integers: the value and its length. `parse` decides on the rest.
    #[inline(always)]
    fn integer<T: 'static>(bytes: &[u8]) -> Option<(T, usize)> {
        let minus = usize::from(bytes[0] == b'-');
        let text = bytes.get(minus..minus + 19)?;
        // Up to eight digits at once, a byte each: joined into pairs, then fours, then one number.
        let word = u64::from_le_bytes(text[..8].try_into().ok()?) ^ 0x3030_3030_3030_3030;
        let above_nine = (word | word.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
        let mut length = above_nine.trailing_zeros() as usize / 8;
        let digits = word.checked_shl(64 - 8 * length as u32)?;
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        let mut n = i64::from(fours as u32 * 10_000 + (fours >> 32) as u32);
        while length < 18 && text[length].is_ascii_digit() {
            (n, length) = (n * 10 + i64::from(text[length] - b'0'), length + 1);
        }
        let n = (text[length] <= b' ').then_some(if minus == 1 { -n } else { n })?;
        let signed = cast::<i32, T>(n).or(cast::<i64, T>(n));
        let unsigned = cast::<u32, T>(n)
            .or(cast::<u64, T>(n))
            .or(cast::<usize, T>(n));
        Some((signed.or(unsigned)?, minus + length))
    }

    /// `n`, if `T` is the type `N` and can hold it.
    fn cast<N: TryFrom<i64> + 'static, T: 'static>(n: i64) -> Option<T> {
        <dyn Any>::downcast_mut::<Option<T>>(&mut N::try_from(n).ok())?.take()
    }

    pub struct Output {
        writer: io::BufWriter<io::Stdout>,
        pairs: [[u8; 2]; 100], // "00" to "99"
    }

    impl Output {
        pub fn new() -> Output {
            let pairs = std::array::from_fn(|n| [b'0' + n as u8 / 10, b'0' + n as u8 % 10]);
            Output {
                writer: io::BufWriter::with_capacity(1 << 16, io::stdout()),
                pairs,
            }
        }

        /// An integer and a newline, faster than `writeln!`.
        pub fn line(&mut self, n: impl Copy + Display + TryInto<i64>) -> io::Result<()> {
            let n: i64 = match n.try_into() {
                Ok(n) => n,
                Err(_) => return writeln!(self, "{n}"),
            };
            let (mut text, mut first, mut rest) = ([b'\n'; 21], 20, n.unsigned_abs());
            while rest > 0 || first == 20 {
                text[first - 2..first].copy_from_slice(&self.pairs[(rest % 100) as usize]);
                (first, rest) = (first - if rest < 10 { 1 } else { 2 }, rest / 100);
            }
            text[first - 1] = b'-';
            self.writer.write_all(&text[first - usize::from(n < 0)..])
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
