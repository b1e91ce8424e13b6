//! A temporary folder in which a test writes files and runs the judge.

use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

use judge::support::json::Value;

use super::compiler::SEARCH_PATH;
use super::{Ran, repository, run};

/// The first line of each program that `Desk::rust` writes.
const OPENING: &str = "#![allow(warnings)] \
    use std::{io::*, process::*, thread::*, time::*, hint::black_box, env, fs}; \
    fn main() {";

/// What those programs may call. The usual iterators would double the time to compile each one.
const HELPERS: &str = r#"
fn input() -> String {
    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    text
}

fn line() -> String {
    let mut text = String::new();
    assert!(stdin().read_line(&mut text).unwrap() > 0, "no line is left");
    while let [.., b'\r' | b'\n'] = text.as_bytes() {
        text.pop();
    }
    text
}

fn arg(n: usize) -> String {
    env::args().nth(n).unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    let mut found = Vec::new();
    for word in text.as_bytes().split(|&byte| byte <= b' ') {
        let (sign, digits) = match word {
            [] => continue,
            [b'-', digits @ ..] => (-1, digits),
            digits => (1, digits),
        };
        let mut number = 0;
        for &digit in digits {
            assert!(digit.is_ascii_digit(), "not a number");
            number = 10 * number + sign * (digit - b'0') as i64;
        }
        found.push(number);
    }
    found
}
"#;

/// The variable from which this system takes its temporary folder.
const TEMP_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// The temporary folder under the name that a program which runs there sees. On macOS `/var` is a
/// link, and on Windows the usual name may be a short one such as `RUNNER~1`.
fn real_temp_dir() -> PathBuf {
    let real = env::temp_dir().canonicalize().unwrap();
    // Many tools on Windows do not take this prefix.
    PathBuf::from(real.to_str().unwrap().trim_start_matches(r"\\?\"))
}

/// A folder to work in, with a cache and a temporary folder of its own. It is removed on drop.
pub struct Desk(PathBuf);

impl Desk {
    pub fn new() -> Desk {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let desk = Desk(real_temp_dir().join(format!("desk-{}-{number}", process::id())));
        fs::create_dir_all(desk.path("tmp")).unwrap();
        desk
    }

    /// A desk with a workspace like this repository's, which has no problems yet.
    pub fn workspace() -> Desk {
        let top_manifest = fs::read(repository().join("Cargo.toml")).unwrap();
        let judge_manifest = "[package]\nname = 'judge'\nedition = '2021'\n";
        let desk = Desk::new();
        desk.write("Cargo.toml", top_manifest);
        desk.write("scripts/judge/Cargo.toml", judge_manifest);
        desk.write("scripts/judge/src/lib.rs", "");
        desk.write("problems/.keep", "");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path(folder)).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Writes a file, and makes its folder if need be.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Desk {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    /// Writes a program whose `main` is `body`, which starts on line 2 and may call `HELPERS`.
    pub fn rust(&self, name: &str, body: &str) -> &Desk {
        self.write(name, format!("{OPENING}\n{body}\n}}\n{HELPERS}"))
    }

    /// Writes a problem of the workspace. `main` is a body, as for `rust`.
    pub fn problem(&self, name: &str, metadata: &str, main: &str) -> &Desk {
        let package = format!("[package]\nname = '{name}'\nedition = '2021'");
        let manifest = format!("{package}\n[package.metadata.judge]\n{metadata}");
        self.write(&format!("problems/{name}/Cargo.toml"), manifest);
        self.rust(&format!("problems/{name}/src/main.rs"), main)
    }

    /// Writes `name.in` and `name.out`. The name includes the folder.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Desk {
        self.write(&format!("{name}.in"), input);
        self.write(&format!("{name}.out"), answer)
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) -> &Desk {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Puts a `program` in `bin` that adds a line to `log` and then runs the real one.
    /// Returns a PATH on which it comes first.
    #[cfg(unix)]
    pub fn log_calls_of(&self, program: &str) -> String {
        let log = self.path("log");
        let path = env::var("PATH").unwrap();
        let note = format!("echo run >> '{}'", log.display());
        let call = format!("PATH='{path}' exec {program} \"$@\"");
        self.script(&format!("bin/{program}"), &format!("{note}\n{call}"));
        format!("{}:{path}", self.path("bin").display())
    }

    /// Returns a PATH on which the judge finds these programs and no other.
    #[cfg(target_os = "linux")]
    pub fn path_with_only(&self, programs: &[&str]) -> PathBuf {
        let path = SEARCH_PATH.to_str().unwrap();
        for program in programs {
            let call = format!("PATH='{path}' exec {program} \"$@\"");
            self.script(&format!("only/{program}"), &call);
        }
        self.path("only")
    }

    /// The judge, ready to run here. Arguments are split at spaces, and `~` is a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        for word in arguments.split_whitespace() {
            command.arg(word.replace('~', " "));
        }
        command
            .current_dir(&self.0)
            .env("PATH", &*SEARCH_PATH)
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env(TEMP_VARIABLE, self.path("tmp"))
            .env("RUST_BACKTRACE", "1")
            .env_remove("JUDGE_ASK")
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    /// Runs the judge to its end, with nothing on stdin.
    pub fn judge(&self, arguments: &str) -> Ran {
        run(self.command(arguments), "")
    }

    /// Judges `a.rs` on the folder `c`, with a limit of 1 s.
    pub fn test(&self, flags: &str) -> Ran {
        let usual = "test --cases c --source a.rs --time-limit 1";
        self.judge(&format!("{usual} {flags}"))
    }

    /// Returns the only JSON row of `test`, once it, the screen and the exit status show `verdict`.
    #[track_caller]
    pub fn expect(&self, flags: &str, verdict: &str) -> Value {
        let status = if ["AC", "RAN"].contains(&verdict) {
            0
        } else {
            1
        };
        let json = self.test(&format!("{flags} --json"));
        assert_eq!(json.verdicts(), [verdict], "{}{}", json.out, json.err);
        json.status(status);

        let screen = self.test(flags);
        screen.status(status).has(&format!("\n  {verdict} "));
        json.row()
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
