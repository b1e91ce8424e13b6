//! A `rustc` that remembers. The judge finds it first on the PATH of every test.
//!
//! The tests have the judge build hundreds of tiny programs, many of them alike, and each desk
//! starts with an empty cache. So this program keeps what the real compiler made, in folders
//! beside itself, and copies it when the same text comes with the same arguments.
//!
//! It keeps only a successful build that read nothing but `Main.rs`: no other file, and no variable
//! of the environment. Every other call goes to the real compiler. It must compile on Rust 1.63.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

const SOURCE: &str = "Main.rs";
/// In this file the compiler lists what it read.
const LISTING: &str = "Main.d";
const WARNINGS: &str = "warnings";

/// A call whose result may be kept.
struct Build {
    /// The file that follows `-o`.
    binary: String,
    /// The folder that holds the result, or will.
    kept: PathBuf,
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let home = env::current_exe()?.with_file_name("");
    let mut rustc = Command::new(fs::read_to_string(home.join("real-rustc"))?);
    rustc.args(&arguments);

    let build = match Build::of(&arguments, &home) {
        Some(build) => build,
        None => process::exit(rustc.status()?.code().unwrap_or(1)),
    };
    if build.kept.exists() {
        return build.restore();
    }
    let output = rustc.output()?;
    io::stdout().write_all(&output.stdout)?;
    io::stderr().write_all(&output.stderr)?;
    if output.status.success() && build.read_only_its_source()? {
        build.keep(&output.stderr)?;
    }
    process::exit(output.status.code().unwrap_or(1))
}

impl Build {
    fn of(arguments: &[String], home: &Path) -> Option<Build> {
        let has = |word: &str| arguments.iter().any(|argument| argument == word);
        if !has(SOURCE) || !has("--emit=link,dep-info=Main.d") {
            return None;
        }
        let output_flag = arguments.iter().position(|word| word == "-o")?;
        let mut hasher = DefaultHasher::new();
        arguments.hash(&mut hasher);
        fs::read(SOURCE).ok()?.hash(&mut hasher);
        Some(Build {
            binary: arguments.get(output_flag + 1)?.clone(),
            kept: home.join(format!("{:016x}", hasher.finish())),
        })
    }

    /// The listing has rules such as `Main: Main.rs`, and a comment for each variable.
    fn read_only_its_source(&self) -> io::Result<bool> {
        let listing = fs::read_to_string(LISTING)?;
        let own = [SOURCE, LISTING, &self.binary];
        let mut words = listing.split_whitespace();
        Ok(words.all(|word| own.contains(&word.trim_end_matches(':'))))
    }

    fn keep(&self, warnings: &[u8]) -> io::Result<()> {
        let draft = self.kept.with_extension(process::id().to_string());
        fs::create_dir_all(&draft)?;
        fs::copy(&self.binary, draft.join(&self.binary))?;
        fs::copy(LISTING, draft.join(LISTING))?;
        fs::write(draft.join(WARNINGS), warnings)?;
        // Another test may have kept the same build meanwhile.
        if fs::rename(&draft, &self.kept).is_err() {
            fs::remove_dir_all(&draft)?;
        }
        Ok(())
    }

    fn restore(&self) -> io::Result<()> {
        fs::copy(self.kept.join(&self.binary), &self.binary)?;
        fs::copy(self.kept.join(LISTING), LISTING)?;
        io::stderr().write_all(&fs::read(self.kept.join(WARNINGS))?)
    }
}
