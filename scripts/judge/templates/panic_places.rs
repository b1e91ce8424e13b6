/// Makes a panic name the user's own file and line, and not those of the inlined text.
fn name_panic_places() {
    const FILES: &[&str] = &[/* files */];
    // For each line of the text, its file's index and its line there.
    const PLACES: &[(usize, usize)] = &[/* places */];
    std::panic::set_hook(Box::new(|panic| {
        let mut message = panic.to_string();
        let in_text = panic.location().filter(|at| at.file() == file!());
        if let Some(at) = in_text {
            let (file, line) = PLACES[at.line() as usize - 1];
            let built = format!("{}:{}", at.file(), at.line());
            message = message.replace(&built, &format!("{}:{line}", FILES[file]));
        }
        let thread = std::thread::current();
        let name = thread.name().unwrap_or("<unnamed>");
        std::eprintln!("thread '{name}' {message}");
    }));
}
