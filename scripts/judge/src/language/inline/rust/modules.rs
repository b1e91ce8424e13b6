//! Replaces each `mod x;` with `mod x { … }`, and leaves out the modules that are only for tests.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::tokens::{Head, Tokens};
use crate::language::inline::inliner::{Inliner, Obstacle, folder_of};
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

fn expand_file(inliner: &mut Inliner, file: &ModuleFile, source: &[u8]) {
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
        if !tokens.are(head.keyword, "mod") {
            return None;
        }
        let is_raw = tokens.are(head.keyword + 1, "r #");
        let name = head.keyword + if is_raw { 3 } else { 1 };
        let body = name + 1;
        if !matches!(tokens.get(body), b";" | b"{") {
            return None;
        }
        Some(Declaration {
            first,
            head,
            name: String::from_utf8_lossy(tokens.get(name)).into_owned(),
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
        let path_attribute = tokens.attribute(&module.head, "path =");
        let given = path_attribute.and_then(|hash| self.given_path(hash + 2));
        if tokens.are(module.body, "{") {
            self.blocks.push(Block {
                last_token: last,
                folder: given.unwrap_or_else(|| self.home_of(module)),
            });
            return module.body + 1;
        }

        // The attribute goes: it tells of the user's machine, and means nothing now.
        if let Some(hash) = path_attribute {
            self.leave_out(self.attribute_bytes(hash));
        }
        self.leave_out(tokens.start(module.body)..tokens.end(module.body));
        self.insert_body(module, given.as_deref());
        module.body + 1
    }

    /// An attribute, with the blanks after it.
    fn attribute_bytes(&self, hash: usize) -> Range<usize> {
        let source = self.tokens.source;
        let after = &source[self.tokens.end(self.tokens.closing(hash + 1))..];
        self.tokens.start(hash)..source.len() - after.trim_ascii_start().len()
    }

    /// The file or folder that `path = "…"`, at `index`, names.
    fn given_path(&self, index: usize) -> Option<PathBuf> {
        let literal = self.tokens.start(index + 2)..self.tokens.end(index + 3);
        let literal = String::from_utf8_lossy(&self.tokens.source[literal]);
        let path = literal.split('"').nth(1)?.replace("\\\\", "\\");
        match self.blocks.last() {
            Some(block) => Some(block.folder.join(path)),
            None => Some(folder_of(&self.file.path).join(path)),
        }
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
        let source = self.inliner.read(&file.path)?;
        let outer = self.inliner.enter(&file.path);
        expand_file(self.inliner, &file, &source);
        self.inliner.leave(outer);
        Ok(())
    }
}
