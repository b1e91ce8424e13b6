//! Just enough of an HTTP server to hear a browser extension, and no web page.
//!
//! Any page that the user visits can make the browser send a request to localhost, and a request
//! here writes files. So `Head::check` lets through only what a page cannot send.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const MAX_HEAD: u64 = 16 << 10;
const MAX_CONNECTIONS: usize = 64;
/// How long a whole request may take to arrive.
const PATIENCE: Duration = Duration::from_secs(5);

/// An HTTP status, and the reason for it.
pub type Refusal = (u16, &'static str);

const UNFINISHED: Refusal = (400, "the request is cut off, too slow, or not HTTP");

pub struct Request {
    pub body: Result<Vec<u8>, Refusal>,
    stream: TcpStream,
}

impl Request {
    pub fn answer(mut self, status: u16) {
        // The sender may be gone already, and then nobody needs the answer.
        let _ = write!(
            self.stream,
            "HTTP/1.1 {status} \r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        );
    }
}

/// Gives the requests as they become complete. Each is read on its own thread, so a stalled one
/// delays no other.
pub fn requests(listener: TcpListener, max_body: u64) -> mpsc::Receiver<Request> {
    let (sender, receiver) = mpsc::sync_channel(0);
    // Each open connection holds one reference, so their count is that of the connections.
    let sender = Arc::new(sender);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            while Arc::strong_count(&sender) > MAX_CONNECTIONS {
                thread::sleep(Duration::from_millis(10));
            }
            let sender = Arc::clone(&sender);
            thread::spawn(move || {
                let body = receive(&stream, max_body);
                let _ = sender.send(Request { body, stream });
            });
        }
    });
    receiver
}

fn receive(stream: &TcpStream, max_body: u64) -> Result<Vec<u8>, Refusal> {
    let deadline = Instant::now() + PATIENCE;
    let mut reader = BufReader::new(Timed { stream, deadline }).take(MAX_HEAD);
    let head = Head::read(&mut reader)?;
    let length = head.content_length().unwrap_or(0);
    if length > max_body {
        return Err((413, "the request is too large"));
    }

    // The body is read even if it is refused: closing on unread data would reset the connection.
    let mut body = Vec::new();
    reader.set_limit(length);
    let is_whole = reader.read_to_end(&mut body).is_ok() && reader.limit() == 0;
    head.check()?;
    if !is_whole {
        return Err(UNFINISHED);
    }
    Ok(body)
}

/// A stream with one deadline for the whole request, however slowly that drips.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        // A timeout of zero is an error, which is just what is wanted past the deadline.
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

/// The request line and the headers, in lower case.
struct Head(String);

impl Head {
    fn read(reader: &mut impl BufRead) -> Result<Head, Refusal> {
        let mut text = String::new();
        while !text.ends_with("\n\r\n") && !text.ends_with("\n\n") {
            if let Ok(0) | Err(_) = reader.read_line(&mut text) {
                return Err(UNFINISHED);
            }
        }
        Ok(Head(text.to_ascii_lowercase()))
    }

    fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.0.lines().filter_map(|line| line.split_once(':'));
        let (_, value) = headers.find(|(key, _)| *key == name)?;
        Some(value.trim())
    }

    fn content_length(&self) -> Option<u64> {
        self.header("content-length")?.parse().ok()
    }

    /// A page's POST carries the page's origin. It can be JSON only after a preflight request,
    /// which is no POST; or if the page's own host name has been made to point here.
    fn check(&self) -> Result<(), Refusal> {
        if !self.0.starts_with("post ") {
            return Err((405, "only POST is accepted"));
        }
        if !self.header("origin").is_none_or(is_extension) {
            return Err((403, "it comes from a web page"));
        }
        if !self.header("host").is_some_and(is_local) {
            return Err((403, "it is not addressed to localhost"));
        }
        if !self.header("content-type").is_some_and(is_json) {
            return Err((415, "it is not application/json"));
        }
        if self.content_length().is_none() {
            return Err((411, "it has no Content-Length"));
        }
        Ok(())
    }
}

fn is_extension(origin: &str) -> bool {
    origin
        .split_once("://")
        .is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
}

fn is_local(host: &str) -> bool {
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    matches!(name, "localhost" | "127.0.0.1")
}

fn is_json(content_type: &str) -> bool {
    let media_type = content_type.split(';').next().unwrap_or_default();
    media_type.trim() == "application/json"
}
