//! Just enough of an HTTP server to hear a browser extension, and no web page.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const MAX_HEAD: u64 = 16 << 10;
const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(5);

/// An HTTP status, and the reason for it.
pub type Refusal = (u16, &'static str);

pub struct Request {
    pub body: Result<Vec<u8>, Refusal>,
    stream: TcpStream,
}

impl Request {
    pub fn answer(mut self, status: u16) {
        let _ = write!(
            self.stream,
            "HTTP/1.1 {status} \r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        );
    }
}

/// Requests as they become complete. Each is read on its own thread, so a stalled one delays none.
pub fn requests(listener: TcpListener, max_body: u64) -> mpsc::Receiver<Request> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let sender = Arc::new(sender);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            while Arc::strong_count(&sender) > MAX_CONNECTIONS {
                thread::sleep(Duration::from_millis(10));
            }
            let sender = Arc::clone(&sender);
            thread::spawn(move || {
                let body = receive(
                    Timed {
                        stream: &stream,
                        deadline: Instant::now() + PATIENCE,
                    },
                    max_body,
                );
                let _ = sender.send(Request { body, stream });
            });
        }
    });
    receiver
}

/// One deadline for the whole request, however slowly it drips.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, as wanted.
        self.stream.set_read_timeout(Some(
            self.deadline.saturating_duration_since(Instant::now()),
        ))?;
        self.stream.read(buffer)
    }
}

fn receive(stream: impl Read, max_body: u64) -> Result<Vec<u8>, Refusal> {
    const UNFINISHED: Refusal = (400, "the request is cut off, too slow, or not HTTP");
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut head = String::new();
    while !head.ends_with("\n\r\n") && !head.ends_with("\n\n") {
        reader
            .read_line(&mut head)
            .ok()
            .filter(|&length| length > 0)
            .ok_or(UNFINISHED)?;
    }
    let head = head.to_ascii_lowercase();
    let header = |name: &str| {
        head.lines()
            .find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    };
    let length = header("content-length").and_then(|length| length.parse::<u64>().ok());
    if length > Some(max_body) {
        return Err((413, "the request is too large"));
    }
    // The body is read even if it is refused: closing on unread data would reset the connection.
    let mut body = Vec::new();
    reader.set_limit(length.unwrap_or(0));
    let whole = reader.read_to_end(&mut body).is_ok() && reader.limit() == 0;

    // A page's POST carries its origin. It can send JSON only after a preflight, which is refused;
    // or under its own host name, made to point here.
    let is_extension = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    let is_local = |host: &str| {
        matches!(
            host.rsplit_once(':').map_or(host, |(name, _)| name),
            "localhost" | "127.0.0.1"
        )
    };
    let is_json = |kind: &str| {
        kind.split(';')
            .next()
            .is_some_and(|kind| kind.trim() == "application/json")
    };
    let checks = [
        (head.starts_with("post "), (405, "only POST is accepted")),
        (
            header("origin").is_none_or(is_extension),
            (403, "it comes from a web page"),
        ),
        (
            header("host").is_some_and(is_local),
            (403, "it is not addressed to localhost"),
        ),
        (
            header("content-type").is_some_and(is_json),
            (415, "it is not application/json"),
        ),
        (length.is_some(), (411, "it has no Content-Length")),
        (whole, UNFINISHED),
    ];
    checks
        .into_iter()
        .find(|(passed, _)| !passed)
        .map_or(Ok(body), |(_, refusal)| Err(refusal))
}
