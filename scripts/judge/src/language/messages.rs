//! What a compiler says, sorted into errors and warnings.

/// rustc's message without its warnings, which would bury the errors. Any other stays as it is.
pub fn errors(message: &str) -> String {
    let blocks: Vec<&str> = message
        .split("\n\n")
        .filter(|block| !block.starts_with("warning"))
        .collect();
    blocks.join("\n\n").trim_end().to_owned()
}

/// One line for each warning: its place, and what it says.
pub fn warnings(message: &str) -> Vec<String> {
    let lines: Vec<&str> = message.lines().chain([""]).collect();
    let brief = |pair: &[&str]| match pair[0].strip_prefix("warning: ") {
        Some(said) => Some(format!(
            "{}: {said}",
            pair[1].trim_start().strip_prefix("--> ")?
        )),
        None => pair[0]
            .split_once(": warning: ")
            .map(|(place, said)| format!("{place}: {said}")),
    };
    // Nearly every contest solution has these, and they are nearly never its fault.
    let matters = |line: &String| {
        !["-Wsign-compare", "-Wunused-result"]
            .iter()
            .any(|kind| line.contains(kind))
    };
    let mut warnings: Vec<String> = lines.windows(2).filter_map(brief).filter(matters).collect();
    warnings.sort_by_key(|line| line.contains("unused") || line.contains("never"));
    warnings
}

/// Our driver was built together with a file that has a `main` of its own.
pub fn has_own_main(message: &str) -> bool {
    let clashes = |line: &str| line.contains("redefinition of") || line.contains("conflicting");
    message
        .lines()
        .any(|line| clashes(line) && line.contains("main"))
}

pub fn lacks_main(message: &str) -> bool {
    [
        "undefined reference to `main'",
        "\"_main\"",
        "WinMain",
        "`main` function not found",
    ]
    .iter()
    .any(|words| message.contains(words))
}

/// Of the messages of several attempts, the one with the fewest errors tells most.
pub fn error_count(message: &str) -> usize {
    let unknown_standard =
        message.contains("unrecognized command") || message.contains("invalid value");
    if unknown_standard {
        usize::MAX
    } else {
        message.matches("error").count()
    }
}
