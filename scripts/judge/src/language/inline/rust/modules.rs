//! Replaces each `mod x;` with `mod x { … }`, and leaves out the modules that are only for tests.
//!
//! A module whose file depends on a condition is written once for each file, so that the compiler
//! still chooses. `#[cfg_attr(unix, path = "u.rs")] mod x;` becomes:
//!
//! ```text
//! #[cfg(all(unix))] #[cfg(not(any()))] mod x { the text of u.rs }
//! #[cfg(all())] #[cfg(not(any(all(unix))))] mod x { the text of x.rs }
//! ```

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::tokens::{Head, Tokens};
use crate::language::inline::inliner::{Inliner, MAX_DEPTH, Obstacle, folder_of, real};
use crate::support::files;

/// `mod x;` or `mod x { … }`, by the indexes of its tokens.
struct Declaration {
    first: usize,
    head: Head,
    name: String,
    /// The `;` or the `{`.
    body: usize,
}

/// A `mod x { … }` that the walk is inside.
struct Block {
    last_token: usize,
    /// Where its own modules lie.
    folder: PathBuf,
}

/// The file of a module, and the folder where its own modules lie.
struct ModuleFile {
    path: PathBuf,
    home: PathBuf,
}

/// An attribute by its first token, with the conditions of each `cfg_attr` around it.
struct Attribute {
    first: usize,
    conditions: Vec<String>,
}

/// A file that an attribute gives to a module.
struct Choice {
    /// All of these must hold. A plain `#[path]` has none.
    conditions: Vec<String>,
    path: PathBuf,
}

/// The walk through one file.
struct Walk<'a> {
    inliner: &'a mut Inliner,
    file: &'a ModuleFile,
    tokens: &'a Tokens<'a>,
    /// How many bytes of the source have been copied or skipped.
    passed: usize,
    blocks: Vec<Block>,
}

/// Goes through the root file of a crate.
pub fn expand(inliner: &mut Inliner, path: &Path, source: &[u8]) {
    expand_file(inliner, &ModuleFile::at(path), source);
}

/// Inserts the root file of a library crate, with all its modules.
pub fn insert_crate(inliner: &mut Inliner, root: &Path) {
    if let Err(obstacle) = read_and_expand(inliner, &ModuleFile::at(root)) {
        inliner.insert(format!("compile_error!({:?});\n", obstacle.to_string()));
    }
}

fn read_and_expand(inliner: &mut Inliner, file: &ModuleFile) -> Result<(), Obstacle> {
    let source = inliner.read(&file.path)?;
    let real_path = real(&file.path);
    if inliner.times_open(&real_path) > 0 {
        return Err(Obstacle::cycle(&file.path));
    }
    let outer = inliner.enter(&file.path, real_path);
    expand_file(inliner, file, &source);
    inliner.leave(outer);
    Ok(())
}

fn expand_file(inliner: &mut Inliner, file: &ModuleFile, source: &[u8]) {
    // Most files of a library have no module of their own.
    if !source.windows("mod".len()).any(|bytes| bytes == b"mod") {
        return inliner.copy(source);
    }
    let tokens = Tokens::new(source);
    let mut walk = Walk {
        inliner,
        file,
        tokens: &tokens,
        passed: 0,
        blocks: Vec::new(),
    };
    let mut index = 0;
    while index < tokens.len() {
        let head = tokens.head(index);
        let next = head.keyword.max(index + 1);
        index = match Declaration::read(&tokens, index, head) {
            Some(declaration) => walk.module(&declaration),
            None => next,
        };
    }
    walk.copy_to(source.len());
}

impl Declaration {
    fn read(tokens: &Tokens, first: usize, head: Head) -> Option<Declaration> {
        // A macro may have a variable `$mod`.
        if !tokens.are(head.keyword, "mod") || tokens.is_macro_variable(head.keyword) {
            return None;
        }
        let name = head.keyword + 1;
        let body = name + 1;
        if !matches!(tokens.get(body), b";" | b"{") {
            return None;
        }
        Some(Declaration {
            first,
            head,
            name: tokens.text(name).trim_start_matches("r#").to_owned(),
            body,
        })
    }
}

impl ModuleFile {
    /// A crate's root, or a file that `#[path]` names, has its modules beside it.
    fn at(path: &Path) -> ModuleFile {
        ModuleFile {
            path: path.to_owned(),
            home: folder_of(path).to_owned(),
        }
    }

    /// Chooses between `home.rs` and `home/mod.rs`.
    fn with_home(home: PathBuf) -> Result<ModuleFile, Obstacle> {
        let beside = home.with_extension("rs");
        let inside = home.join("mod.rs");
        if !inside.exists() {
            return Ok(ModuleFile { path: beside, home });
        }
        if beside.exists() {
            return Err(Obstacle::TwoFiles(files::from_here(&beside)));
        }
        Ok(ModuleFile { path: inside, home })
    }
}

impl Walk<'_> {
    fn copy_to(&mut self, end: usize) {
        self.inliner.copy(&self.tokens.source[self.passed..end]);
        self.passed = end;
    }

    fn leave_out(&mut self, bytes: Range<usize>) {
        self.copy_to(bytes.start);
        self.passed = bytes.end;
        self.inliner.skip(&self.tokens.source[bytes]);
    }

    /// Deals with one module, and returns the token at which the walk goes on.
    fn module(&mut self, module: &Declaration) -> usize {
        let tokens = self.tokens;
        let last = tokens.closing(module.body);
        if tokens.attribute(&module.head, "cfg ( test )").is_some() {
            self.leave_out(tokens.item_bytes(module.first, last));
            return last + 1;
        }

        self.blocks.retain(|block| block.last_token > module.body);
        let choices = self.choices(module);
        let is_conditional = choices.iter().any(|choice| !choice.conditions.is_empty());
        let given = match choices.first() {
            Some(choice) if !is_conditional => Some(choice.path.clone()),
            _ => None,
        };
        if tokens.are(module.body, "{") {
            self.blocks.push(Block {
                last_token: last,
                folder: given.unwrap_or_else(|| self.home_of(module)),
            });
        } else if is_conditional {
            self.insert_each_choice(module, &choices);
        } else {
            for &hash in &module.head.attributes {
                if self.only_gives_path(hash) {
                    self.leave_out_attribute(hash);
                }
            }
            self.leave_out(tokens.start(module.body)..tokens.end(module.body));
            self.insert_body(module, given.as_deref());
        }
        module.body + 1
    }

    /// Such an attribute is left out: it tells of the user's machine, and means nothing now.
    fn only_gives_path(&self, hash: usize) -> bool {
        let is_path = |attribute: &Attribute| self.tokens.are(attribute.first, "path =");
        self.unwrap_conditions(hash).iter().all(is_path)
    }

    /// Leaves out the blanks after it too.
    fn leave_out_attribute(&mut self, hash: usize) {
        let source = self.tokens.source;
        let bytes = self.tokens.attribute_bytes(hash);
        let after = source[bytes.end..].trim_ascii_start();
        self.leave_out(bytes.start..source.len() - after.len());
    }

    /// The tokens of each argument between the bracket at `open` and its partner.
    fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let inside = self.tokens.inside(open);
        let mut arguments = Vec::new();
        let mut start = inside.start;
        for index in self.tokens.outermost(inside.clone()) {
            if self.tokens.are(index, ",") {
                arguments.push(start..index);
                start = index + 1;
            }
        }
        if start < inside.end {
            arguments.push(start..inside.end);
        }
        arguments
    }

    /// The attribute at `hash`, or if that is a `cfg_attr`, those inside it.
    fn unwrap_conditions(&self, hash: usize) -> Vec<Attribute> {
        let tokens = self.tokens;
        let mut unwrapped = Vec::new();
        let mut stack = vec![Attribute {
            first: hash + 2,
            conditions: Vec::new(),
        }];
        while let Some(mut outer) = stack.pop() {
            if tokens.are(outer.first, "cfg_attr (")
                && outer.conditions.len() < MAX_DEPTH
                && let [condition, inner @ ..] = &self.arguments(outer.first + 1)[..]
            {
                let words = condition.clone().map(|index| tokens.text(index));
                outer.conditions.push(words.collect());
                stack.extend(inner.iter().rev().map(|argument| Attribute {
                    first: argument.start,
                    conditions: outer.conditions.clone(),
                }));
            } else {
                unwrapped.push(outer);
            }
        }
        unwrapped
    }

    /// The files that a module's attributes name, in their order. The first that applies is used.
    fn choices(&self, module: &Declaration) -> Vec<Choice> {
        let mut choices = Vec::new();
        for &hash in &module.head.attributes {
            for Attribute { first, conditions } in self.unwrap_conditions(hash) {
                if let Some(path) = self.given_path(first) {
                    choices.push(Choice { conditions, path });
                }
            }
        }
        choices
    }

    /// The file or folder that is named, if `path = "…"` starts at `index`.
    fn given_path(&self, index: usize) -> Option<PathBuf> {
        if !self.tokens.are(index, "path =") {
            return None;
        }
        let path = self.tokens.string(index + 2)?.replace("\\\\", "\\");
        match self.blocks.last() {
            Some(block) => Some(block.folder.join(path)),
            None => Some(folder_of(&self.file.path).join(path)),
        }
    }

    /// Writes the module once for each choice, and once more for when none applies.
    fn insert_each_choice(&mut self, module: &Declaration, choices: &[Choice]) {
        let tokens = self.tokens;
        self.copy_to(tokens.start(module.first));
        let mut declaration = Vec::new();
        let mut after_attributes = tokens.start(module.first);
        for &hash in &module.head.attributes {
            let bytes = tokens.attribute_bytes(hash);
            after_attributes = bytes.end;
            if !self.only_gives_path(hash) {
                declaration.extend(&tokens.source[bytes]);
                declaration.push(b' ');
            }
        }
        declaration
            .extend(tokens.source[after_attributes..tokens.end(module.body - 1)].trim_ascii());

        let mut earlier = Vec::new();
        for choice in choices.iter().map(Some).chain([None]) {
            let own = choice.map_or(String::new(), |choice| choice.conditions.join(", "));
            let own = format!("all({own})");
            let none_earlier = format!("not(any({}))", earlier.join(", "));
            self.inliner
                .insert(format!("#[cfg({own})] #[cfg({none_earlier})] "));
            self.inliner.insert(&declaration);
            self.insert_body(module, choice.map(|choice| choice.path.as_path()));
            self.inliner.insert("\n");
            earlier.push(own);
        }
        self.leave_out(tokens.start(module.first)..tokens.end(module.body));
    }

    /// The folder for a module's own modules, if no `#[path]` says otherwise.
    fn home_of(&self, module: &Declaration) -> PathBuf {
        match self.blocks.last() {
            Some(block) => block.folder.join(&module.name),
            None => self.file.home.join(&module.name),
        }
    }

    /// Inserts the braces, with the module's file between them or else the reason why not.
    fn insert_body(&mut self, module: &Declaration, given: Option<&Path>) {
        self.inliner.insert(" {");
        if let Err(obstacle) = self.insert_file(module, given) {
            let message = format!("mod {}: {obstacle}", module.name);
            let error = format!(" compile_error!({message:?}); ");
            self.inliner.insert(error);
        }
        self.inliner.insert("}");
    }

    fn insert_file(&mut self, module: &Declaration, given: Option<&Path>) -> Result<(), Obstacle> {
        let file = match given {
            Some(path) => ModuleFile::at(path),
            None => ModuleFile::with_home(self.home_of(module))?,
        };
        read_and_expand(self.inliner, &file)
    }
}
