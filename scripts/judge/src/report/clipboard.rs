//! The system's clipboard, through whichever of the usual programs works.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};

/// PowerShell, also under WSL, as `clip.exe` garbles UTF-8. These read and write UTF-8 whatever the
/// console's code page, and leave that as it is.
const SET_CLIPBOARD: &str =
    "Set-Clipboard -Value ([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())";
const GET_CLIPBOARD: &str = "$out = [IO.StreamWriter]::new([Console]::OpenStandardOutput()); \
    $out.Write([string](Get-Clipboard -Raw)); $out.Flush()";

/// The two command lines of one clipboard.
pub struct Clipboard {
    copy: &'static [&'static str],
    paste: &'static [&'static str],
}

static CLIPBOARDS: [Clipboard; 5] = [
    // These go by the locale, and garble Hangul in one that is not UTF-8.
    Clipboard {
        copy: &["env", "LC_ALL=en_US.UTF-8", "pbcopy"],
        paste: &["env", "LC_ALL=en_US.UTF-8", "pbpaste"],
    },
    Clipboard {
        copy: &["wl-copy"],
        paste: &["wl-paste"],
    },
    Clipboard {
        copy: &["xclip", "-selection", "clipboard"],
        paste: &["xclip", "-selection", "clipboard", "-o"],
    },
    Clipboard {
        copy: &["xsel", "--clipboard", "--input"],
        paste: &["xsel", "--clipboard", "--output"],
    },
    Clipboard {
        copy: &["powershell.exe", "-NoProfile", "-Command", SET_CLIPBOARD],
        paste: &["powershell.exe", "-NoProfile", "-Command", GET_CLIPBOARD],
    },
];

/// Gives false if none of the programs took the text.
pub fn copy(text: &[u8]) -> bool {
    Clipboard::holding(text).is_some()
}

impl Clipboard {
    /// Copies the text, and gives the clipboard that took it.
    pub fn holding(text: &[u8]) -> Option<&'static Clipboard> {
        let takes_it = |clipboard: &&Clipboard| {
            pipe_into(clipboard.copy, text).is_ok_and(|status| status.success())
        };
        CLIPBOARDS.iter().find(takes_it)
    }

    /// The first `most` bytes of its text. It is empty if the clipboard holds no text.
    pub fn paste(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut child = Command::new(self.paste[0])
            .args(&self.paste[1..])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut text = Vec::new();
        let stdout = child.stdout.take().expect("stdout is piped");
        let read = stdout.take(most).read_to_end(&mut text);
        child.wait()?;
        read?;
        Ok(text)
    }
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
