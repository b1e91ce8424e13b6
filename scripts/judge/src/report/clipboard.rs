//! The system's clipboard, through whichever of the usual programs works.

use std::io::Write;
use std::process::{Command, Stdio};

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

/// False if none of them took the text.
pub fn copy(text: &[u8]) -> bool {
    let copy_with = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut child = command.spawn().ok()?;
        let written = child.stdin.take()?.write_all(text);
        Some(child.wait().ok()?.success() && written.is_ok())
    };
    PROGRAMS
        .into_iter()
        .any(|words| copy_with(words) == Some(true))
}
