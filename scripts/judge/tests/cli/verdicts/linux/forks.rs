//! A Python helper that runs in a fork behaves as one that was started afresh.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use judge::process::{Limit, SERVE_FLAG};
use judge::support::files::Temporary;
use judge::support::json::{self, Value};

use crate::support::{Desk, Running, eventually};

/// A keeper, to which the test speaks as the judge does.
struct Keeper<'a> {
    desk: &'a Desk,
    python: &'a str,
    process: Child,
    replies: BufReader<ChildStdout>,
    _scratch: Temporary,
}

impl<'a> Keeper<'a> {
    fn start(desk: &'a Desk, python: &'a str) -> Keeper<'a> {
        desk.write("in", "1 가\r\n2\n").write("work/here", "");
        let scratch = Temporary::inside(&desk.path("tmp")).unwrap();
        let mut command = desk.command(SERVE_FLAG);
        command.arg(&scratch.0).env("PYTHONHASHSEED", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        Keeper {
            desk,
            python,
            replies: BufReader::new(process.stdout.take().unwrap()),
            process,
            _scratch: scratch,
        }
    }

    /// Runs `script`, and gives its outcome and what it printed.
    fn run(&mut self, script: &str, warm_start: bool, milliseconds: u64) -> (Value, String) {
        let path = self.desk.write("tools/a.py", script).path("tools/a.py");
        let cpu = 1000 * milliseconds;
        let job = format!(
            r#"{{"command": ["{}", "-B", {path:?}, "7", "a b"], "warm_start": {warm_start},
            "input": "in", "output": "out", "directory": "work", "limits": {{"cpu": {cpu},
            "wall": {}, "memory": 200000000, "stack": 67108864, "output": 100000}}}}"#,
            self.python,
            10 * cpu,
        );
        let requests = self.process.stdin.as_mut().unwrap();
        writeln!(requests, "{}", job.replace('\n', " ")).unwrap();
        let mut lines = (&mut self.replies).lines().map(Result::unwrap);
        let reply = lines.find(|line| !line.is_empty()).unwrap();
        (json::parse(reply).unwrap(), self.desk.read("out"))
    }

    fn printed_by_fork(&mut self, script: &str) -> String {
        self.run(script, true, 20_000).1
    }
}

impl Drop for Keeper<'_> {
    fn drop(&mut self) {
        self.process.wait().unwrap();
    }
}

const PRINT_PARENT: &str = "import os; print(os.getppid())";

const SCRIPTS: &[&str] = &[
    "import os, sys; print(sys.argv, __name__, __file__, sys.path, os.listdir())",
    "import __main__, pickle\nclass A: pass\nprint(__main__.A, pickle.dumps(A()))",
    "print([input(), input()]); input()",
    "print(open(0, 'rb').read())",
    "import sys; print(sys.stdin.buffer.read()); sys.stdin.seek(0); print(sys.stdin.readline())",
    "print(open('/dev/stdin').read())",
    "for word in 'ab': open('/dev/stdout', 'w').write(word)",
    "out = open(1, 'w'); out.write('never closed')",
    "out = open(1, 'wb'); out.write(b'never closed'); exit(2)",
    "import sys; print('closed'); sys.stdout.close(); sys.exit(0)",
    "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print('wrapped')",
    "import sys\nclass A:\n  def __del__(self): sys.stdout.write('dropped')\na = A()",
    "import atexit, sys; atexit.register(print, 'last'); sys.stderr.write('no newline')",
    "import threading; threading.Timer(0.05, print, ['late']).start()",
    "print('first'); exit(3)",
    "import sys; sys.exit('a reason')",
    "import os; print('lost'); os.abort()",
    "def f(): assert 1 > 2, 'too small'\nf()",
    "import beside; print(beside.NAME)",
    "import resource; print(resource.getrlimit(resource.RLIMIT_STACK))",
    "import sys; sys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1) + 1\nprint(f(20000))",
    "import random; random.seed(1); print(random.random(), set('abcdefgh'))",
    "import math; print(math.pi); math.pi = 3",
    "import math; print(math.pi)",
];

fn forks_agree_with_fresh_starts(python: &str) {
    let desk = Desk::new();
    desk.write("tools/beside.py", "NAME = 'beside'");
    let mut keeper = Keeper::start(&desk, python);
    let parent = keeper.printed_by_fork(PRINT_PARENT);
    assert_ne!(parent.trim(), keeper.process.id().to_string());

    for script in SCRIPTS {
        let (fresh, fresh_output) = keeper.run(script, false, 20_000);
        let (fork, fork_output) = keeper.run(script, true, 20_000);
        assert_eq!(fork_output, fresh_output, "{script}");
        for field in ["status", "signal", "exceeded", "stderr"] {
            assert_eq!(fork[field], fresh[field], "{script}");
        }
    }
    let draw = "import random; print(random.random())";
    assert_ne!(keeper.printed_by_fork(draw), keeper.printed_by_fork(draw));

    desk.write("tools/heapq.py", "NAME = 'own'");
    let own_module = "import heapq; print(heapq.NAME)";
    assert_eq!(keeper.printed_by_fork(own_module), "own\n");
    assert_eq!(keeper.printed_by_fork(PRINT_PARENT), parent);
}

#[test]
#[ignore = "needs Python"]
fn a_fork_of_python_is_as_a_fresh_start() {
    forks_agree_with_fresh_starts("python3");
}

#[test]
#[ignore = "needs PyPy"]
fn a_fork_of_pypy_is_as_a_fresh_start() {
    forks_agree_with_fresh_starts("pypy3");
}

fn is_running(pid: &str) -> bool {
    Path::new("/proc").join(pid.trim()).exists()
}

#[test]
#[ignore = "needs Python"]
fn a_fork_is_held_to_its_limits_and_leaves_nothing_running() {
    let desk = Desk::new();
    let mut keeper = Keeper::start(&desk, "python3");
    let parent = keeper.printed_by_fork(PRINT_PARENT);
    for (script, milliseconds, limit) in [
        ("while True: pass", 200, Limit::Cpu),
        ("import time; time.sleep(999)", 50, Limit::Wall),
        (
            "a = []\nwhile True: a += [b'x' * 10**6 + bytes(len(a))]",
            20_000,
            Limit::Memory,
        ),
        ("while True: print(1)", 20_000, Limit::Output),
    ] {
        let (outcome, _) = keeper.run(script, true, milliseconds);
        assert_eq!(outcome["exceeded"], Value::from(limit as u64), "{script}");
    }
    let leave_a_child = "from subprocess import Popen\n\
        print(Popen(['sleep', '999'], start_new_session=True).pid)";
    assert!(!is_running(&keeper.printed_by_fork(leave_a_child)));
    assert_eq!(keeper.printed_by_fork(PRINT_PARENT), parent);
    drop(keeper);
    assert!(!is_running(&parent));
}

#[test]
#[ignore = "needs Python"]
fn a_helper_starts_afresh_once_its_interpreter_has_died() {
    let desk = Desk::new();
    let mut keeper = Keeper::start(&desk, "python3");
    let parent = keeper.printed_by_fork(PRINT_PARENT);
    let parent = parent.trim();
    assert_ne!(parent, keeper.process.id().to_string());
    let script = format!("import os\nif os.getppid() == {parent}: os.kill({parent}, 9)\nprint(3)");
    assert_eq!(keeper.printed_by_fork(&script), "3\n");
    assert_eq!(keeper.printed_by_fork("print(4)"), "4\n");
}

#[test]
#[ignore = "needs Python"]
fn no_fork_and_no_interpreter_outlives_the_judge() {
    let checker = "import os, time\n\
        with open('draft', 'w') as file: print(os.getpid(), os.getppid(), file=file)\n\
        os.rename('draft', 'pids')\n\
        time.sleep(999)";
    for signal in ["INT", "KILL"] {
        let desk = Desk::new();
        desk.write("check.py", checker).case("c/1", "", "");
        let mut judge = Running::start(desk.command("--cases c --checker check.py -- true"));
        eventually(|| desk.path("pids").exists());
        judge.signal(signal);
        assert_eq!(judge.child.wait().unwrap().code(), None);
        eventually(|| !desk.read("pids").split(' ').any(is_running));
        eventually(|| desk.list("tmp").is_empty());
    }
}
