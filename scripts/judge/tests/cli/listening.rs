//! `judge listen`, on a port of its own.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::{Desk, PATIENCE, Running};

/// What Competitive Companion sends.
const HEADERS: &str = "\
    Host: localhost:1\r\n\
    Content-Type: application/json\r\n\
    Origin: chrome-extension://abc\r\n";

fn problem(url: &str) -> String {
    let tests = r#"[{"input": "1\n", "output": "1\n"}]"#;
    format!(r#"{{"name": "합", "url": "{url}", "timeLimit": 500, "tests": {tests}}}"#)
}

fn post(headers: &str, body: &str) -> String {
    let length = body.len();
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}")
}

/// A judge that listens, and its address.
pub struct Listener {
    pub judge: Running,
    address: String,
}

impl Listener {
    pub fn start(desk: &Desk) -> Listener {
        let judge = Running::start(desk.command("listen --port 0"));
        let greeting = judge.until("Listening");
        let address = greeting.split(' ').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Listener { judge, address }
    }

    /// The HTTP status of the reply to `request`.
    fn status_of(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply.split(' ').nth(1).unwrap().to_owned()
    }

    /// Sends a problem with this URL, which must be accepted.
    #[track_caller]
    pub fn send(&self, url: &str) {
        let request = post(HEADERS, &problem(url));
        assert_eq!(self.status_of(&request), "200", "{url}");
    }
}

#[test]
fn problems_arrive_once_each_under_their_numbers() {
    let desk = Desk::workspace();
    let listener = Listener::start(&desk);
    for url in [
        "https://www.acmicpc.net/problem/1000",
        "https://acmicpc.net/problem/1000",
        "https://example.com/problem/1000",
        "https://example.com/problemset/problem/4/A",
        "https://example.com/problemset/problem/4/A?locale=en#top",
        "https://example.com/show?id=1",
        "https://example.com/show?id=2",
        "https://example.com/../../x",
    ] {
        listener.send(url);
    }
    let names = ["p1000", "p1000-2", "p4-a", "show", "show-2", "x"];
    assert_eq!(desk.list("cases"), names);
    assert_eq!(desk.list("cases/p1000"), ["1.in", "1.out"]);
    listener.judge.until("does not record 추가 시간 없음");
    desk.judge("1000").status(0);
}

#[test]
#[ignore = "needs a long run"]
fn web_pages_and_bad_requests_are_refused_and_it_goes_on() {
    let desk = Desk::workspace();
    let listener = Listener::start(&desk);
    // A request that is never finished must not hold up the others.
    let mut stalled = TcpStream::connect(&listener.address).unwrap();
    stalled.write_all(b"POST / HT").unwrap();

    let url = "https://example.com/problem/7";
    let good = post(HEADERS, &problem(url));
    for (part, replacement, refusal) in [
        ("chrome-extension", "https", "403"),
        ("chrome-extension://abc", "null", "403"),
        ("localhost", "localhost.example.com", "403"),
        ("application/json", "text/plain; application/json", "415"),
        ("POST", "OPTIONS", "405"),
    ] {
        let request = good.replace(part, replacement);
        assert_eq!(listener.status_of(&request), refusal, "{request}");
    }
    let huge = format!("POST / HTTP/1.1\r\n{HEADERS}Content-Length: 99999999999\r\n\r\n");
    assert_eq!(listener.status_of(&huge), "413");
    assert_eq!(listener.status_of(&post(HEADERS, "{")), "400");
    assert_eq!(desk.list("problems"), [".keep"]);

    listener.send(url);
    let mut reply = String::new();
    stalled.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 400"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_it_after_a_problem_has_arrived() {
    let desk = Desk::workspace();
    let mut listener = Listener::start(&desk);
    listener.send("https://example.com/problem/7");
    listener.judge.signal("INT");
    assert_eq!(listener.judge.child.wait().unwrap().code(), None);
}
