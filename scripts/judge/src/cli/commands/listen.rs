//! `judge listen`

use std::net::{Ipv4Addr, TcpListener};

use crate::cli::Call;
use crate::cli::syntax::{About, Flag, Syntax};
use crate::import;
use crate::import::http;
use crate::import::scaffold::{self, Changes, Home};
use crate::problem::workspace::Workspace;
use crate::process::platform;
use crate::report::{self, Format, Report};
use crate::support::error::{Context, Error, Result};

/// One of the ports that Competitive Companion always posts to.
const DEFAULT_PORT: u16 = 10043;

const HTTP_OK: u16 = 200;
const HTTP_BAD_REQUEST: u16 = 400;

#[derive(Default)]
pub struct Options {
    port: Option<u16>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "listen",
        summary: "Start the problems that the Competitive Companion extension sends.",
        usage: &["listen [--port N]"],
        example: "listen --port 27121",
    },
    words: 0..=0,
    takes_command: false,
    flags: &[Flag::value(
        "port",
        "N",
        "default 10043; 0 takes any free port",
        |options, given| {
            options.port = Some(given.number(0..=65535)? as u16);
            Ok(())
        },
    )],
    shared: &[],
    run,
};

fn run(_call: Call, options: Options) -> Result<bool> {
    // Outside a workspace, the user hears of that before anything is sent.
    Workspace::find()?;
    let port = options.port.unwrap_or(DEFAULT_PORT);
    let failure = format!("cannot listen on port {port} (--port N chooses another)");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).at(failure)?;
    let address = listener.local_addr().at("the listening socket")?;
    let mut report = Report::new(Format::Text);
    report.say(format_args!(
        "Listening on {address} for Competitive Companion; Ctrl-C ends."
    ))?;

    let requests = http::requests(listener, import::MAX_TEXT);
    while let Some(request) = platform::unless_interrupted(&requests)? {
        let status = match &request.body {
            Ok(body) => receive(body, &mut report)?,
            Err((status, reason)) => {
                report::error(&format!("refused a request: {reason}"));
                *status
            }
        };
        request.answer(status);
    }
    Ok(true)
}

/// Imports a problem that was sent, reports how that went, and gives the status of the answer.
fn receive(body: &[u8], report: &mut Report) -> Result<u16> {
    match import_problem(body) {
        Ok(changes) => {
            report.changes(&changes)?;
            Ok(HTTP_OK)
        }
        Err(Error::Message(message)) => {
            report::error(&message);
            Ok(HTTP_BAD_REQUEST)
        }
        Err(Error::Stopped) => Err(Error::Stopped),
    }
}

fn import_problem(body: &[u8]) -> Result<Changes> {
    let import = import::parse(body).at("the problem that was sent")?;
    let workspace = Workspace::find()?;
    match scaffold::home(&workspace.members, &import) {
        Home::Existing(member) => scaffold::extend(&workspace, member, import),
        Home::New(name) => scaffold::create(&workspace, &name, import),
    }
}
