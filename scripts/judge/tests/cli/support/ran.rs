//! A command that has ended, and assertions on what it printed.

use std::process::Command;

use judge::support::json::{self, Value};

use super::PATIENCE;

/// Runs `command` to its end.
pub fn run(command: Command, stdin: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(stdin).timeout(PATIENCE);
    let output = command.output().unwrap();
    Ran {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Its assertions return it again, so that they can be chained.
pub struct Ran {
    code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Stdout, and then stderr.
    pub fn all(&self) -> String {
        format!("{}{}", self.out, self.err)
    }

    #[track_caller]
    pub fn status(&self, code: i32) -> &Ran {
        assert_eq!(self.code, Some(code), "{}", self.all());
        self
    }

    /// Asserts that `text` is on stdout.
    #[track_caller]
    pub fn has(&self, text: &str) -> &Ran {
        assert!(self.out.contains(text), "no {text:?} in:\n{}", self.all());
        self
    }

    /// Asserts that `text` is on stderr, where `run` and `paste` report.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Ran {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.all());
        self
    }

    /// Asserts that `text` is on neither stream.
    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Ran {
        let all = self.all();
        assert!(!all.contains(text), "{text:?} in:\n{all}");
        self
    }

    /// Asserts that stdout holds `text` and nothing else.
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Ran {
        assert_eq!(self.out, text, "{}", self.err);
        self
    }

    /// Asserts exit status 2, with `text` in the error.
    #[track_caller]
    pub fn refused(&self, text: &str) {
        self.status(2).says(text);
    }

    /// The arguments of the command that the report gives under `label`, such as `rerun`.
    #[track_caller]
    pub fn command(&self, label: &str) -> String {
        let all = self.all();
        let mut lines = all.lines().map(str::trim_start);
        let line = lines.find(|line| line.starts_with(label)).expect(&all);
        let (_, arguments) = line.split_once("cargo judge ").expect(line);
        arguments.to_owned()
    }

    /// The lines of `--json`.
    pub fn rows(&self) -> Vec<Value> {
        let lines = self.out.lines();
        lines.map(|line| json::parse(line).expect(line)).collect()
    }

    /// The first line of `--json`.
    #[track_caller]
    pub fn row(&self) -> Value {
        self.rows().into_iter().next().expect(&self.err)
    }

    /// One text field of every row.
    pub fn column(&self, field: &str) -> Vec<String> {
        let text_of = |row: &Value| row[field].as_str().unwrap().to_owned();
        self.rows().iter().map(text_of).collect()
    }

    pub fn verdicts(&self) -> Vec<String> {
        self.column("verdict")
    }
}

/// Asserts that the `detail` of a JSON row contains `text`.
#[track_caller]
pub fn detail_has(row: &Value, text: &str) {
    let detail = row["detail"].as_str().unwrap();
    assert!(detail.contains(text), "no {text:?} in {row}");
}
