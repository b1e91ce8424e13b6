//! The system's clipboard, through whichever of the usual programs works.

use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};

/// PowerShell, also under WSL, as `clip.exe` garbles UTF-8. A `StreamReader` reads UTF-8 whatever
/// the console's code page, and leaves that as it is.
const SET_CLIPBOARD: &str =
    "Set-Clipboard -Value ([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())";

const PROGRAMS: [&[&str]; 5] = [
    // It decodes by the locale, and garbles Hangul in one that is not UTF-8.
    &["env", "LC_ALL=en_US.UTF-8", "pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["powershell.exe", "-NoProfile", "-Command", SET_CLIPBOARD],
];

/// Gives false if none of the programs took the text.
pub fn copy(text: &[u8]) -> bool {
    PROGRAMS
        .into_iter()
        .any(|words| pipe_into(words, text).is_ok_and(|status| status.success()))
}

fn pipe_into(words: &[&str], text: &[u8]) -> io::Result<ExitStatus> {
    let mut child = Command::new(words[0])
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let written = child.stdin.take().expect("stdin is piped").write_all(text);
    // The program is waited for even if it did not take the text.
    let status = child.wait()?;
    written?;
    Ok(status)
}
