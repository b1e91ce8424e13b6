//! Turns programs' bytes into text that is short and safe to show.

/// The mark that some editors put at the start of a UTF-8 file.
pub const BOM: &str = "\u{feff}";

/// It stands for whatever was left out.
const ELLIPSIS: &str = "…";

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes)
}

/// One line in which control codes, invisible characters and invalid bytes are spelled out.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_hidden(c) {
                shown.extend(c.escape_debug());
            } else {
                shown.push(c);
            }
        }
        for byte in chunk.invalid() {
            shown += &format!("\\x{byte:02x}");
        }
    }
    shown
}

/// Whether a terminal would hide the character, or obey it.
fn is_hidden(c: char) -> bool {
    !matches!(c, '"' | '\'' | '\\') && c.escape_debug().len() > 1
}

/// At most `most` characters, and `…` in place of the rest.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => text[..end].to_owned() + ELLIPSIS,
        None => text.to_owned(),
    }
}

/// The first `most` lines, made visible, and `…` if there are more.
pub fn head(bytes: impl AsRef<[u8]>, most: usize) -> Vec<String> {
    let mut shown = Vec::new();
    for line in lines(bytes.as_ref()) {
        if shown.len() == most {
            shown.push(ELLIPSIS.to_owned());
            break;
        }
        shown.push(short_line(line));
    }
    shown
}

/// The last `most` lines, made visible, after `…` if there are more.
pub fn tail(bytes: impl AsRef<[u8]>, most: usize) -> Vec<String> {
    let from_first_text = lines(bytes.as_ref()).skip_while(|line| line.is_empty());
    let lines: Vec<&[u8]> = from_first_text.collect();
    let skipped = lines.len().saturating_sub(most);
    let mut shown = Vec::new();
    if skipped > 0 {
        shown.push(ELLIPSIS.to_owned());
    }
    for line in &lines[skipped..] {
        shown.push(short_line(line));
    }
    shown
}

/// The lines of any bytes, each without its line feed. A CR stays.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn short_line(line: &[u8]) -> String {
    const WIDTH: usize = 160;
    // This many bytes always hold one character too many, so `clip` still marks the cut.
    const ENOUGH_BYTES: usize = 4 * (WIDTH + 1);
    let start = &line[..line.len().min(ENOUGH_BYTES)];
    clip(&visible(start), WIDTH)
}

/// The columns that a terminal needs. Hangul, other East Asian characters and emoji take two.
pub fn width(text: &str) -> usize {
    let columns = |c| match c {
        '\u{2e80}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}' | '\u{1f300}'.. => 2,
        _ => 1,
    };
    text.chars().map(columns).sum()
}

/// A number with its noun, as in "1 case" and "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// `name`, `name-2`, `name-3` and so on without end.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| match number {
        1 => name.to_owned(),
        _ => format!("{name}-{number}"),
    })
}

/// The few of `names` that are most like `typed`, the nearest first.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    const MOST_COMPARED: usize = 100;
    const MOST_NAMES: usize = 3;
    let typed: Vec<char> = typed.to_lowercase().chars().take(MOST_COMPARED).collect();
    let mut names: Vec<&str> = names.collect();
    names.sort_by_cached_key(|name| edit_distance(&typed, name));
    names.truncate(MOST_NAMES);
    names
}

/// How many characters must be added, dropped or replaced to make one text of the other.
fn edit_distance(typed: &[char], name: &str) -> usize {
    // `row[n]` is the distance between the first `n` of `typed` and the part of `name` read so far.
    let mut row: Vec<usize> = (0..=typed.len()).collect();
    for c in name.chars() {
        let previous = row.clone();
        row[0] += 1;
        for n in 1..row.len() {
            let by_replacing = previous[n - 1] + usize::from(typed[n - 1] != c);
            row[n] = by_replacing.min(previous[n] + 1).min(row[n - 1] + 1);
        }
    }
    row[typed.len()]
}

/// A command line that a shell splits back into `words`. It holds nothing that `visible` would spell
/// out, so it runs as it is printed.
pub fn shell_line(words: &[String]) -> String {
    let quote = if cfg!(windows) {
        quote_for_windows
    } else {
        quote_for_unix
    };
    let quoted: Vec<String> = words.iter().map(|word| quote(word)).collect();
    quoted.join(" ")
}

fn needs_no_quotes(c: char) -> bool {
    (c.is_alphanumeric() && !is_hidden(c)) || "-_./:=+,".contains(c)
}

fn quote_for_unix(word: &str) -> String {
    if !word.is_empty() && word.chars().all(needs_no_quotes) {
        return word.to_owned();
    }
    if !word.contains(is_hidden) {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    // Every shell has `printf`, but `$(…)` drops the line feeds at the end of what it prints.
    let body = word.trim_end_matches('\n');
    let line_feeds = r"$'\n'".repeat(word.len() - body.len());
    let mut template = String::new();
    for c in body.chars() {
        let starts_an_option = c == '-' && template.is_empty();
        if is_hidden(c) || starts_an_option || "%\\'".contains(c) {
            for byte in c.to_string().bytes() {
                template += &format!("\\{byte:03o}");
            }
        } else {
            template.push(c);
        }
    }
    format!("\"$(printf '{template}')\"{line_feeds}")
}

/// `cmd` has no way to spell a hidden character, so that is written for PowerShell.
fn quote_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| needs_no_quotes(c) || c == '\\') {
        return word.to_owned();
    }
    let mut quoted = String::new();
    for c in word.chars() {
        if is_hidden(c) {
            quoted += &format!("$([char]::ConvertFromUtf32({:#x}))", u32::from(c));
        } else {
            quoted.push(c);
        }
    }
    format!("\"{quoted}\"")
}
