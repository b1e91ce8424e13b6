fn main() -> io::Result<()> {
    let mut out = Output::with_capacity(1 << 16, io::stdout());
    solve(&mut Input::default(), &mut out)?;
    out.flush()
}

type Output = io::BufWriter<io::Stdout>;
impl WriteLine for Output {}

pub trait WriteLine: Write {
    fn line(&mut self, value: impl std::fmt::Display) -> io::Result<()> {
        write!(self, "{value}")?;
        self.write_all(b"\n")
    }
}

#[derive(Default)]
pub struct Input {
    text: String,      // A piece of stdin. It never ends inside a token.
    start: usize,      // Where the unread text starts.
    tokens_end: usize, // Where the piece's last token ends.
    after_token: bool,
}

impl Input {
    #[track_caller]
    #[inline(always)]
    pub fn read<T: std::str::FromStr>(&mut self) -> T {
        assert!(self.has_more(), "the input has ended");
        let rest = self.text[self.start..].trim_start_matches(|c| c <= ' ');
        let token = &rest[..rest.bytes().take_while(|&byte| byte > b' ').count()];
        self.start = self.text.len() - rest.len() + token.len();
        self.after_token = true;
        match token.parse() {
            Ok(value) => value,
            Err(_) => panic!("`{token:.50}` is no {}", std::any::type_name::<T>()),
        }
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        while !self.text[self.start..].contains('\n') && self.fill() {}
        let mut lines = self.text[self.start..].split_inclusive('\n');
        let line = lines.next().expect("the input has ended");
        self.start += line.len();
        if std::mem::take(&mut self.after_token) && line.trim().is_empty() {
            return self.line();
        }
        line.trim_end_matches(['\r', '\n']).to_owned()
    }

    pub fn has_more(&mut self) -> bool {
        while self.start >= self.tokens_end && self.fill() {}
        self.start < self.tokens_end
    }

    /// Takes in what has arrived, and the rest of its last token. False at the input's end.
    #[cold]
    fn fill(&mut self) -> bool {
        self.text.drain(..std::mem::take(&mut self.start));
        let mut stdin = io::stdin().lock();
        let mut bytes = vec![0; self.text.len() + (1 << 16)];
        let count = io::Read::read(&mut stdin, &mut bytes).unwrap();
        bytes.truncate(count);
        let mut next = [0];
        while bytes.last() > Some(&b' ') && io::Read::read(&mut stdin, &mut next).unwrap() == 1 {
            bytes.push(next[0]);
        }
        self.text += &String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
        self.tokens_end = self.text.trim_end_matches(|c| c <= ' ').len();
        count > 0
    }
}
