//! A folder in which the Windows judge runs, and the processes that run there.

use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use judge::support::json::{self, Value};

/// Only ends a test that hangs.
const PATIENCE: Duration = Duration::from_secs(90);

/// A program that `.ci/wine` has built for Windows.
fn built(name: &str) -> PathBuf {
    let folder = env::var_os("WINDOWS_BUILD").expect("run these tests by .ci/wine");
    PathBuf::from(folder).join(name)
}

/// A Linux process, which is what each Windows process is under Wine.
pub struct Process {
    pub id: String,
    pub command_line: String,
}

pub struct Desk(PathBuf);

impl Desk {
    /// With `program.exe`, and the case `c/1`.
    pub fn new(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Desk {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let name = format!("wine-{}-{number}", process::id());
        let desk = Desk(env::temp_dir().canonicalize().unwrap().join(name));
        fs::create_dir_all(desk.path("tmp")).unwrap();
        desk.case("c/1", input, answer).program("program.exe");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(&format!("{name}.in")), input).unwrap();
        fs::write(self.path(&format!("{name}.out")), answer).unwrap();
        self
    }

    /// A copy of the program, under a name that may choose its part.
    pub fn program(&self, name: &str) -> &Desk {
        fs::copy(built("program.exe"), self.path(name)).unwrap();
        self
    }

    /// `judge test`. Arguments are split at spaces; `~` stands for a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        // Wine shows Linux's root as the drive Z.
        let tmp = format!("Z:{}", self.path("tmp").display()).replace('/', "\\");
        let mut command = Command::new("wine");
        command.env("DESK_TMP", tmp).current_dir(&self.0);
        command.arg(built("judge.exe")).args(["test", "--json"]);
        for word in arguments.split_whitespace() {
            command.arg(word.replace('~', " "));
        }
        command
    }

    /// The rows, once their verdicts and the exit status are right, and nothing is left behind.
    #[track_caller]
    pub fn rows(&self, arguments: &str, verdicts: &[&str]) -> Vec<Value> {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.timeout(PATIENCE).output().unwrap();
        let lines = str::from_utf8(&output.stdout).unwrap().lines();
        let rows: Vec<Value> = lines.map(|line| json::parse(line).expect(line)).collect();
        let context = format!("{arguments}: {output:?}");

        let found = rows.iter().map(|row| row["verdict"].as_str().unwrap());
        assert_eq!(found.collect::<Vec<_>>(), verdicts, "{context}");
        let all_pass = verdicts.iter().all(|&verdict| verdict == "AC");
        let status = if all_pass { 0 } else { 1 };
        assert_eq!(output.status.code(), Some(status), "{context}");
        eventually("all is cleaned up", || self.is_clean());
        rows
    }

    /// The row of `program.exe STEPS` on the only case. The limit is on wall time, so it is
    /// generous unless `flags` gives another.
    #[track_caller]
    pub fn expect(&self, steps: &str, flags: &str, verdict: &str) -> Value {
        let arguments = format!("--cases c --time-limit 30 {flags} -- ./program.exe {steps}");
        self.rows(&arguments, &[verdict]).remove(0)
    }

    /// The processes that run in this folder. Any may end while the list is being made.
    pub fn processes(&self) -> Vec<Process> {
        let mut processes = Vec::new();
        for entry in fs::read_dir("/proc").unwrap().flatten() {
            if let Ok(folder) = fs::read_link(entry.path().join("cwd"))
                && folder == self.0
                && let Ok(command_line) = fs::read_to_string(entry.path().join("cmdline"))
            {
                let id = entry.file_name().into_string().unwrap();
                processes.push(Process { id, command_line });
            }
        }
        processes
    }

    pub fn scratch_folders(&self) -> usize {
        fs::read_dir(self.path("tmp")).unwrap().count()
    }

    pub fn is_clean(&self) -> bool {
        self.processes().is_empty() && self.scratch_folders() == 0
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[track_caller]
pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "never true: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn detail_has(row: &Value, text: &str) {
    let detail = row["detail"].as_str().unwrap();
    assert!(detail.contains(text), "no {text:?} in {row}");
}
