//! Takes the files out of a model's reply.
//!
//! A line `# file: NAME` starts a file, which goes on to the next such line or to the fence that
//! closes its code block. Chatbots dress this up in many ways, so the name may stand in a comment,
//! a heading or bold type, inside its block or just above it. All other text is prose.

use crate::support::error::{Context, Result, fail};
use crate::support::files::MB;
use crate::support::text;

pub const MAX_REPLY: u64 = MB;

/// What a file of a reply is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Description,
    Brute,
    Fast,
    Generator,
    Validator,
    Checker,
    Compare,
}

impl Role {
    const ALL: [Role; 7] = [
        Role::Description,
        Role::Brute,
        Role::Fast,
        Role::Generator,
        Role::Validator,
        Role::Checker,
        Role::Compare,
    ];

    /// Its name in a reply whose programs have this extension.
    pub fn file_name(self, extension: &str) -> String {
        let stem = match self {
            Role::Description => return "input.spec".to_owned(),
            Role::Compare => return "compare.txt".to_owned(),
            Role::Brute => "brute",
            Role::Fast => "fast",
            Role::Generator => "generate",
            Role::Validator => "validate",
            Role::Checker => "checker",
        };
        format!("{stem}.{extension}")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReplyFile {
    pub role: Role,
    pub name: String,
    pub text: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    /// At most one for each role, and none that is blank.
    pub files: Vec<ReplyFile>,
    /// The names that were not asked for. Their texts are dropped.
    pub other_names: Vec<String>,
}

/// A file while its lines are read.
struct Section<'a> {
    name: &'a str,
    /// The blanks before its first line, which a block inside a list has on every line.
    indent: &'a str,
    text: String,
    is_closed: bool,
}

impl Reply {
    /// `extension` is that of the programs that were asked for.
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Reply> {
        if bytes.len() as u64 > MAX_REPLY {
            return fail("the reply is larger than the limit of 1 MB");
        }
        let text = str::from_utf8(text::without_bom(bytes)).at("the reply must be UTF-8")?;
        let mut reply = Reply::default();
        for section in sections(text) {
            reply.add(section, extension);
        }
        Ok(reply)
    }

    /// A later file takes the place of an earlier one: the model has corrected itself.
    fn add(&mut self, section: Section, extension: &str) {
        let name = section.name.to_owned();
        let mut roles = Role::ALL.into_iter();
        let Some(role) = roles.find(|role| role.file_name(extension) == name) else {
            self.other_names.push(name);
            return;
        };
        let text = section.text.trim_start_matches('\n').trim_end();
        if text.is_empty() {
            return;
        }
        let text = format!("{text}\n");
        self.files.retain(|file| file.role != role);
        self.files.push(ReplyFile { role, name, text });
    }

    pub fn file(&self, role: Role) -> Option<&ReplyFile> {
        self.files.iter().find(|file| file.role == role)
    }

    /// The files in the form that the prompt asks for.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for file in &self.files {
            text += &format!("# file: {}\n{}", file.name, file.text);
        }
        text
    }
}

fn sections(reply: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for line in reply.lines() {
        if let Some(name) = named_file(line) {
            sections.push(Section {
                name,
                indent: indent_of(line),
                text: String::new(),
                is_closed: false,
            });
            continue;
        }
        let Some(section) = sections.last_mut().filter(|section| !section.is_closed) else {
            continue;
        };
        if !is_fence(line) {
            section.text += line.strip_prefix(section.indent).unwrap_or(line);
            section.text.push('\n');
        } else if section.text.trim().is_empty() {
            // The name stood above its block, or alone in one.
            section.indent = indent_of(line);
        } else {
            section.is_closed = true;
        }
    }
    sections
}

/// The name in a line such as `# file: a.py`, `// File: a.rs` or ``**# file: `a.py`**``.
fn named_file(line: &str) -> Option<&str> {
    const DRESSING: [char; 6] = [' ', '\t', '#', '/', '*', '`'];
    // Without a sign before it, `file: x` may be a line of code.
    if !line.trim_start().starts_with(['#', '/', '*', '`']) {
        return None;
    }
    let (word, name) = line.trim_matches(DRESSING).split_once(':')?;
    let name = name.trim_matches([' ', '\t', '*', '`']);
    let is_one_word = !name.is_empty() && !name.contains(' ');
    (word.trim().eq_ignore_ascii_case("file") && is_one_word).then_some(name)
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
