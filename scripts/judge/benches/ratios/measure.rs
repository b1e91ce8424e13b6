//! Timing in turns, and the table of results.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub struct Bench {
    pub folder: PathBuf,
    pub missed: bool,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The median of `top / bottom` over rounds in which they take turns, after one to warm up.
/// Each returns the seconds it took.
pub fn ratio(rounds: usize, mut top: impl FnMut() -> f64, mut bottom: impl FnMut() -> f64) -> f64 {
    let mut ratios: Vec<f64> = (0..=rounds).map(|_| top() / bottom()).collect();
    ratios[1..].sort_by(f64::total_cmp);
    ratios[1 + rounds / 2]
}

/// Runs a command that must end with `status`, and returns the seconds it took.
pub fn timed(command: &mut Command, status: i32) -> f64 {
    seconds(|| {
        assert_eq!(
            command.status().unwrap().code(),
            Some(status),
            "{command:?}"
        )
    })
}

impl Bench {
    pub fn new() -> Bench {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ratios");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        // Cargo's library path makes every start slower, which would flatter the judge.
        #[allow(unsafe_code)]
        // SAFETY: there is no other thread yet.
        unsafe {
            std::env::remove_var("LD_LIBRARY_PATH");
            std::env::set_var("XDG_CACHE_HOME", &folder);
        }
        std::env::set_current_dir(&folder).unwrap();
        Bench {
            folder,
            missed: false,
        }
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        // Otherwise it is written back in the middle of a measurement.
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .sync_all()
            .unwrap();
        path
    }

    /// Compiles as the site does.
    pub fn compile(&self, source: &Path, name: &str) -> PathBuf {
        let binary = self
            .folder
            .join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
        timed(
            Command::new("rustc")
                .args(["--edition", "2021", "-O", "-o"])
                .arg(&binary)
                .arg(source),
            0,
        );
        binary
    }

    pub fn row(&mut self, work: &str, figure: f64, unit: &str, goal: Goal) {
        let (goal, met) = match goal {
            Goal::AtLeast(least) => (format!("≥ {least}{unit}"), figure >= least),
            Goal::AtMost(most) => (format!("≤ {most}{unit}"), figure <= most),
            Goal::None => ("no target".to_owned(), true),
        };
        self.missed |= !met;
        println!(
            "{work:66} {figure:7.2}{unit:3}  {goal:9} {}",
            if met { "" } else { "MISSED" }
        );
    }
}

/// With `input` on stdin and the output dropped.
pub fn quiet(program: impl AsRef<Path>, input: Option<&Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.stdin(input.map_or(Stdio::null(), |input| File::open(input).unwrap().into()));
    command.stdout(Stdio::null());
    command
}

/// The peak memory in MB of the largest process that `command` runs, on the only case in `cases`.
pub fn peak_memory(cases: &str, command: &[&str]) -> f64 {
    // Under a small limit the judge measures closely, so that is tried first.
    [32, 4096]
        .into_iter()
        .find_map(|limit| within(limit, cases, command))
        .unwrap_or(f64::NAN)
}

fn within(megabytes: u32, cases: &str, command: &[&str]) -> Option<f64> {
    let mut judge = Command::new(JUDGE);
    judge.arg(format!("--memory-limit={megabytes}"));
    judge
        .args(["--json", "--time-limit", "60", "--cases", cases, "--"])
        .args(command);
    let row = judge::support::json::parse(judge.output().unwrap().stdout).unwrap();
    row["memory_kb"]
        .as_int()
        .filter(|_| row["verdict"].as_str() != Some("MLE"))
        .map(|kb| kb as f64 / 1024.0)
}
