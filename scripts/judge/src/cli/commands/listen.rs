//! `judge listen`

use std::net::{Ipv4Addr, TcpListener};

use crate::cli::Call;
use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::import;
use crate::import::http;
use crate::import::scaffold::{self, Changes, Home};
use crate::problem::workspace::Workspace;
use crate::process::platform;
use crate::report::{self, Report};
use crate::support::error::{Context, Error, Result};

#[derive(Default)]
pub struct Options {
    port: Option<u64>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "listen",
        summary: "Start the problems that the Competitive Companion extension sends.",
        usage: &["listen [--port N]"],
        example: "listen --port 27121",
    },
    words: 0..=0,
    flags: &[Flag(
        "port N",
        "default 10043; 0 takes any free port",
        |o, given| set(&mut o.port, given.number(0..=65535)?),
    )],
    shared: &[],
    run,
};

fn run(_: Call, options: Options) -> Result<bool> {
    // One of those that Competitive Companion always posts to.
    let port = options.port.unwrap_or(10043) as u16;
    Workspace::find()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = listener.at(format_args!(
        "cannot listen on port {port} (--port N chooses another)"
    ))?;
    let mut report = Report::new(false);
    let address = listener.local_addr().at("the listening socket")?;
    report.say(format_args!(
        "Listening on {address} for Competitive Companion; Ctrl-C ends."
    ))?;
    let requests = http::requests(listener, import::MAX_TEXT);
    while let Some(request) = platform::unless_interrupted(&requests)? {
        let status = match request.body.as_deref().map(receive) {
            Ok(Ok(changes)) => report.changes(&changes).map(|()| 200)?,
            Ok(Err(Error::Stopped)) => return Err(Error::Stopped),
            Ok(Err(Error::Message(message))) => {
                report::error(&message);
                400
            }
            Err((status, reason)) => {
                report::error(&format!("refused a request: {reason}"));
                *status
            }
        };
        request.answer(status);
    }
    Ok(true)
}

fn receive(body: &[u8]) -> Result<Changes> {
    let import = import::parse(body).at("the problem that was sent")?;
    let workspace = Workspace::find()?;
    match scaffold::home(&workspace, &import) {
        Home::Existing(member) => scaffold::extend(&workspace, member, import),
        Home::New(name) => scaffold::create(&workspace, &name, import),
    }
}
