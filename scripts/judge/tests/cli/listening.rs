//! `judge listen`, on a port of its own.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::{Desk, PATIENCE, Running};

const HEADERS: &str =
    "Host: localhost:1\r\nContent-Type: application/json\r\nOrigin: chrome-extension://abc\r\n";

fn problem(url: &str) -> String {
    format!(
        r#"{{"name": "합", "url": "{url}", "timeLimit": 500, "tests": [{{"input": "1\n", "output": "1\n"}}]}}"#
    )
}

fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn listen(desk: &Desk) -> (Running, String) {
    let judge = Running::start(desk.command("listen --port 0"));
    let address = judge
        .until("Listening")
        .split(' ')
        .nth(2)
        .unwrap()
        .to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    (judge, address)
}

fn status(address: &str, request: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn problems_arrive_once_each_under_their_numbers() {
    let desk = Desk::workspace();
    let (judge, address) = listen(&desk);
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
        assert_eq!(status(&address, &post(HEADERS, &problem(url))), "200");
    }
    assert_eq!(
        desk.list("cases"),
        ["p1000", "p1000-2", "p4-a", "show", "show-2", "x"]
    );
    assert_eq!(desk.list("cases/p1000"), ["1.in", "1.out"]);
    judge.until("does not record 추가 시간 없음");
    desk.judge("1000").status(0);
}

#[test]
fn web_pages_and_bad_requests_are_refused_and_it_goes_on() {
    let desk = Desk::workspace();
    let (_judge, address) = listen(&desk);
    let body = problem("https://example.com/problem/7");
    let mut stalled = TcpStream::connect(&address).unwrap();
    stalled.write_all(b"POST / HT").unwrap();
    for (request, refusal) in [
        (
            post(&HEADERS.replace("chrome-extension", "https"), &body),
            "403",
        ),
        (
            post(&HEADERS.replace("chrome-extension://abc", "null"), &body),
            "403",
        ),
        (
            post(
                &HEADERS.replace("localhost", "localhost.example.com"),
                &body,
            ),
            "403",
        ),
        (
            post(
                &HEADERS.replace("application/json", "text/plain; application/json"),
                &body,
            ),
            "415",
        ),
        (post(HEADERS, &body).replace("POST", "OPTIONS"), "405"),
        (
            format!("POST / HTTP/1.1\r\n{HEADERS}Content-Length: 99999999999\r\n\r\n"),
            "413",
        ),
        (post(HEADERS, "{"), "400"),
    ] {
        assert_eq!(status(&address, &request), refusal, "{request}");
    }
    assert_eq!(desk.list("problems"), [".keep"]);
    assert_eq!(status(&address, &post(HEADERS, &body)), "200");
    let mut reply = String::new();
    stalled.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 400"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_it_after_a_problem_has_arrived() {
    let desk = Desk::workspace();
    let (mut judge, address) = listen(&desk);
    assert_eq!(
        status(
            &address,
            &post(HEADERS, &problem("https://example.com/problem/7"))
        ),
        "200"
    );
    judge.signal("INT");
    assert_eq!(judge.child.wait().unwrap().code(), None);
}
