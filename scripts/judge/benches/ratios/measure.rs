//! Timing in turns, and the table of results.
//!
//! A machine's speed drifts from minute to minute, so no time is reported by itself. Two pieces of
//! work take turns, and the figure is the median of their ratios.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use judge::support::json;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// The target that a figure must meet.
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    None,
}

/// One run of the benchmark.
pub struct Bench {
    /// The working directory, which also holds the judge's cache.
    pub folder: PathBuf,
    /// Whether any row so far has missed its goal.
    pub missed: bool,
}

impl Bench {
    /// Empties the benchmark's folder, and makes it the working directory.
    pub fn new() -> Bench {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ratios");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        // Cargo's library path makes every start slower, which would flatter the judge.
        #[allow(unsafe_code)]
        // SAFETY: there is no other thread yet.
        unsafe {
            env::remove_var("LD_LIBRARY_PATH");
            env::set_var("XDG_CACHE_HOME", &folder);
        }
        env::set_current_dir(&folder).unwrap();
        Bench {
            folder,
            missed: false,
        }
    }

    /// Writes a file in the benchmark's folder, and returns its path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        // Otherwise the system writes it to disk in the middle of a measurement.
        let file = File::options().write(true).open(&path).unwrap();
        file.sync_all().unwrap();
        path
    }

    /// Compiles Rust as the site does, and returns the binary's path.
    pub fn compile(&self, source: &Path, name: &str) -> PathBuf {
        self.compile_with("rustc", &["--edition", "2021", "-O"], source, name)
    }

    /// The same for C.
    pub fn compile_c(&self, source: &Path, name: &str) -> PathBuf {
        self.compile_with("gcc", &["-O2"], source, name)
    }

    fn compile_with(&self, compiler: &str, flags: &[&str], source: &Path, name: &str) -> PathBuf {
        let binary = self.folder.join(name.to_owned() + env::consts::EXE_SUFFIX);
        let mut command = Command::new(compiler);
        command.args(flags).arg("-o").arg(&binary).arg(source);
        timed(&mut command, 0);
        binary
    }

    /// Prints one row of the table, and notes whether it missed its goal.
    pub fn row(&mut self, work: &str, figure: f64, unit: &str, goal: Goal) {
        let (target, is_met) = match goal {
            Goal::AtLeast(least) => (format!("≥ {least}{unit}"), figure >= least),
            Goal::AtMost(most) => (format!("≤ {most}{unit}"), figure <= most),
            Goal::None => ("no target".to_owned(), true),
        };
        let mark = if is_met { "" } else { "MISSED" };
        println!("{work:66} {figure:7.2}{unit:3}  {target:9} {mark}");
        self.missed |= !is_met;
    }
}

/// The place of `path` in this repository.
pub fn repository(path: &str) -> PathBuf {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.join("../..").join(path)
}

/// The wall time that `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The median of `top / bottom` over rounds in which they take turns, after one round to warm up.
/// Each returns the seconds that it took.
pub fn ratio(rounds: usize, mut top: impl FnMut() -> f64, mut bottom: impl FnMut() -> f64) -> f64 {
    top();
    bottom();
    let mut ratios: Vec<f64> = (0..rounds).map(|_| top() / bottom()).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[rounds / 2]
}

/// Runs a command that must end with `status`, and returns the seconds that it took.
pub fn timed(command: &mut Command, status: i32) -> f64 {
    seconds(|| {
        let ended = command.status().unwrap();
        assert_eq!(ended.code(), Some(status), "{command:?}");
    })
}

/// A command that has the file `input` on stdin, and whose output is dropped.
pub fn quiet(program: impl AsRef<Path>, input: Option<&Path>) -> Command {
    let stdin = match input {
        Some(path) => Stdio::from(File::open(path).unwrap()),
        None => Stdio::null(),
    };
    let mut command = Command::new(program.as_ref());
    command.stdin(stdin).stdout(Stdio::null());
    command
}

/// The peak memory in MB of the largest process that `command` runs, on the only case in `cases`.
/// Where there is no measurement it is NaN, which misses every goal.
pub fn peak_memory(cases: &str, command: &[&str]) -> f64 {
    // Under a small limit the judge measures closely, so that is tried first.
    for limit_in_mb in [32, 4096] {
        let mut judge = Command::new(JUDGE);
        judge.arg(format!("--memory-limit={limit_in_mb}"));
        judge.args(["--json", "--time-limit", "60", "--cases", cases, "--"]);
        judge.args(command);
        let row = json::parse(judge.output().unwrap().stdout).unwrap();
        if row["verdict"].as_str() != Some("MLE")
            && let Some(kilobytes) = row["memory_kb"].as_int()
        {
            return kilobytes as f64 / 1024.0;
        }
    }
    f64::NAN
}
