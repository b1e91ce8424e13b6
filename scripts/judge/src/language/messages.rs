//! Reads what a compiler says. Every phrase of a compiler's that the builder acts on is here.

/// Contest solutions are full of these warnings, which nearly never point to a fault.
const HARMLESS_WARNINGS: [&str; 3] = ["-Wsign-compare", "-Wunused-result", "-Wvla-cxx-extension"];

/// rustc's message without its warnings, which would bury the errors. Any other stays as it is.
pub fn errors(message: &str) -> String {
    let blocks: Vec<&str> = message
        .split("\n\n")
        .filter(|block| !block.starts_with("warning"))
        .collect();
    blocks.join("\n\n").trim_end().to_owned()
}

/// One line for each warning, as `PLACE: TEXT`. Those about unused things come last.
pub fn warnings(message: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut lines = message.lines().peekable();
    while let Some(line) = lines.next() {
        let next_line = lines.peek().copied().unwrap_or_default();
        if let Some(warning) = warning_at(line, next_line)
            && !contains_any(&warning, &HARMLESS_WARNINGS)
        {
            warnings.push(warning);
        }
    }
    warnings.sort_by_key(|warning| contains_any(warning, &["unused", "never"]));
    warnings
}

/// The warning that starts on `line`. rustc puts its place on the next line, and the others first.
fn warning_at(line: &str, next_line: &str) -> Option<String> {
    if let Some(text) = line.strip_prefix("warning: ") {
        let place = next_line.trim_start().strip_prefix("--> ")?;
        return Some(format!("{place}: {text}"));
    }
    let (place, text) = line.split_once(": warning: ")?;
    Some(format!("{place}: {text}"))
}

/// Whether our driver was built together with a file that has a `main` of its own.
pub fn has_own_main(message: &str) -> bool {
    error_lines(message).any(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word == "main") && contains_any(line, &["redefinition of", "conflicting"])
    })
}

pub fn lacks_main(message: &str) -> bool {
    let starts = [
        "error[E0601]",               // rustc
        "\"_main\", referenced from", // macOS
        "_main, referenced from",     // macOS, with its newer linker
    ];
    let ends = [
        "undefined reference to `main'",       // Linux
        "undefined reference to `WinMain'",    // MinGW
        "undefined reference to `WinMain@16'", // MinGW, 32 bits
        "undefined symbol: WinMain",           // MinGW with LLVM's linker
    ];
    message.lines().map(str::trim).any(|line| {
        starts.iter().any(|start| line.starts_with(start))
            || ends.iter().any(|end| line.ends_with(end))
    })
}

/// The lines that state an error of GCC's, Clang's or javac's, without the source that they quote.
fn error_lines(message: &str) -> impl Iterator<Item = &str> {
    message.lines().filter(|line| {
        !line.starts_with([' ', '\t']) && contains_any(line, &[": error: ", ": fatal error: "])
    })
}

/// The public class that javac wants in a file of its own name.
pub fn misnamed_public_class(message: &str) -> Option<&str> {
    let mut errors = error_lines(message);
    let (before, _) = errors.find_map(|line| line.split_once(" is public, should be declared"))?;
    let name = before.rsplit(' ').next()?;
    // The name becomes that of a file. Outside UTF-8, javac prints `?` for a Hangul letter.
    let is_name = name
        .chars()
        .all(|c| c.is_alphanumeric() || "_$".contains(c));
    if is_name { Some(name) } else { None }
}

/// The first error that has a place, as `PLACE: TEXT`. A compiler that is too old for one of its
/// arguments says so without a place.
pub fn first_error_in_source(message: &str) -> Option<String> {
    for line in message.lines() {
        if let Some((place, text)) = line.split_once(": error: ")
            && place.ends_with(|c: char| c.is_ascii_digit())
        {
            return Some(format!("{place}: {text}"));
        }
    }
    None
}

/// Whether rustc has no standard library for WebAssembly.
pub fn lacks_wasm_target(message: &str) -> bool {
    message.contains("E0463") && message.contains("wasm32")
}

/// Of the complaints about several attempts, the one with the fewest errors tells most.
pub fn most_telling(complaints: Vec<String>) -> String {
    let fewest = complaints.into_iter().min_by_key(|complaint| {
        // An old compiler refuses a new standard in one error, which says nothing of the text.
        let refuses = |line| contains_any(line, &["unrecognized command", "invalid value"]);
        if error_lines(complaint).any(refuses) {
            return usize::MAX;
        }
        error_lines(complaint).count()
    });
    fewest.unwrap_or_default()
}

fn contains_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}
