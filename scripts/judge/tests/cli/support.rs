use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use judge::support::json::{self, Value};

/// Only ends a test that hangs.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

/// A folder to work in, with a cache and a temporary folder of its own.
pub struct Desk(PathBuf);

impl Desk {
    pub fn new() -> Desk {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!(
            "desk-{}-{}",
            std::process::id(),
            COUNT.fetch_add(1, Ordering::Relaxed)
        );
        let desk = Desk(env::temp_dir().join(name));
        fs::create_dir_all(desk.path("tmp")).unwrap();
        desk
    }

    /// With a workspace that has no problems yet.
    pub fn workspace() -> Desk {
        let desk = Desk::new();
        desk.write(
            "Cargo.toml",
            fs::read(repository().join("Cargo.toml")).unwrap(),
        );
        desk.write(
            "scripts/judge/Cargo.toml",
            "[package]\nname = 'judge'\nedition = '2021'\n",
        );
        desk.write("scripts/judge/src/lib.rs", "")
            .write("problems/.keep", "");
        desk
    }

    pub fn problem(&self, name: &str, metadata: &str, main: &str) -> &Desk {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2021'\n[package.metadata.judge]\n{metadata}"
        );
        self.write(&format!("problems/{name}/Cargo.toml"), manifest);
        self.rust(&format!("problems/{name}/src/main.rs"), main)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|e| e.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A program whose `main` is `body`, which starts on line 2.
    pub fn rust(&self, name: &str, body: &str) -> &Desk {
        let imports = "#![allow(warnings)] use std::{io::*, process::*, thread::*, time::*, hint::black_box, env, fs};";
        let helpers = "fn input() -> String { read_to_string(stdin()).unwrap() }
            fn line() -> String { stdin().lines().next().unwrap().unwrap() }
            fn arg(n: usize) -> String { env::args().nth(n).unwrap() }
            fn numbers(text: &str) -> Vec<i64> { text.split_whitespace().map(|n| n.parse().unwrap()).collect() }";
        self.write(
            name,
            format!("{imports} fn main() {{\n{body}\n}}\n{helpers}\n"),
        )
    }

    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) -> &Desk {
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(
            self.write(name, format!("#!/bin/sh\n{body}\n")).path(name),
            executable,
        )
        .unwrap();
        self
    }

    /// `name` includes the folder.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Desk {
        self.write(&format!("{name}.in"), input)
            .write(&format!("{name}.out"), answer)
    }

    /// Arguments are split at spaces; `~` stands for a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(
            arguments
                .split_whitespace()
                .map(|word| word.replace('~', " ")),
        );
        command
            .current_dir(&self.0)
            .env("XDG_CACHE_HOME", self.path("cache"));
        command
            .env("TMPDIR", self.path("tmp"))
            .env("RUST_BACKTRACE", "1");
        command.env_remove("CARGO_TARGET_DIR");
        command
    }

    pub fn judge(&self, arguments: &str) -> Ran {
        run(self.command(arguments), "")
    }

    /// Judges `a.rs` on the folder `c`, at 1 s.
    pub fn test(&self, flags: &str) -> Ran {
        self.judge(&format!(
            "test --cases c --source a.rs --time-limit 1 {flags}"
        ))
    }

    /// The only JSON row of `test`, once the screen and the exit status have agreed with it.
    #[track_caller]
    pub fn expect(&self, flags: &str, verdict: &str) -> Value {
        let (json, screen) = (self.test(&format!("{flags} --json")), self.test(flags));
        assert_eq!(json.verdicts(), [verdict], "{}", json.out);
        json.status(i32::from(verdict != "AC"));
        screen
            .status(i32::from(verdict != "AC"))
            .has(&format!("\n  {verdict} "));
        json.rows().remove(0)
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub fn run(command: Command, stdin: &str) -> Ran {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(stdin)
        .timeout(PATIENCE)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub struct Ran {
    code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn status(&self, code: i32) -> &Ran {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn has(&self, text: &str) -> &Ran {
        assert!(
            self.out.contains(text),
            "no {text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    /// On stderr, where `run` and `paste` report.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Ran {
        assert!(
            self.err.contains(text),
            "no {text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Ran {
        assert!(
            !(self.out.clone() + &self.err).contains(text),
            "{text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    /// The arguments of the command that the report gives under `label`.
    #[track_caller]
    pub fn command(&self, label: &str) -> String {
        let all = self.out.clone() + &self.err;
        let line = all
            .lines()
            .find(|line| line.trim_start().starts_with(label))
            .expect(&all);
        line.split_once("cargo judge ").expect(line).1.to_owned()
    }

    /// Exit status 2, with `text` in the error.
    #[track_caller]
    pub fn refused(&self, text: &str) {
        assert!(
            self.status(2).err.contains(text),
            "no {text:?} in:\n{}",
            self.err
        );
    }

    pub fn rows(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| json::parse(line).expect(line))
            .collect()
    }

    pub fn column(&self, field: &str) -> Vec<String> {
        self.rows()
            .iter()
            .map(|row| row[field].as_str().unwrap().to_owned())
            .collect()
    }

    pub fn verdicts(&self) -> Vec<String> {
        self.column("verdict")
    }
}

#[track_caller]
pub fn detail_has(row: &Value, text: &str) {
    assert!(
        row["detail"].as_str().unwrap().contains(text),
        "no {text:?} in {row}"
    );
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(1));
    }
}

/// A judge that goes on running, killed on drop.
pub struct Running {
    pub child: Child,
    lines: mpsc::Receiver<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Running {
        let (reader, writer) = std::io::pipe().unwrap();
        command
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer);
        let (child, stdout) = (command.spawn().unwrap(), BufReader::new(reader));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Running { child, lines }
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// What it prints on stdout and stderr, up to the next line that has `text`.
    pub fn until(&self, text: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(text) {
            seen += &(self.lines.recv_timeout(PATIENCE).expect(&seen) + "\n");
        }
        seen
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
