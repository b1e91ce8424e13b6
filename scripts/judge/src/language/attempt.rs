//! One way to compile a request: the files to write, and the compiler's arguments.
//!
//! Nothing is run here. `compile` does that.

use std::borrow::Cow;
use std::env::consts::EXE_SUFFIX;
use std::fs;

use super::columns::{Harness, Native, Product, Template};
use super::define::Define;
use super::request::{Purpose, Request};
use super::style::Style;
use super::table::Language;
use super::{classes, macros};
use crate::support::files::{self, MB};

/// Without `--compress-relocations` Node 16 refuses the module. Untouched stack costs nothing.
const EXPORT_ARGUMENTS: &str = "--cap-lints=allow --crate-type=cdylib --target=wasm32-unknown-unknown \
    -Clto -Ccodegen-units=1 -Cpanic=abort \
    -Clink-arg=--compress-relocations -Clink-arg=-zstack-size=268435456";

/// The largest stack that a program is linked with. On macOS the linker allows no more for ARM.
const LINKED_STACK: u64 = if cfg!(windows) { 256 * MB } else { 512 * MB };

#[derive(Clone)]
pub struct Attempt<'a> {
    pub request: Request<'a>,
    pub defines: &'a [Define],
    /// The submission's own row, or one for a newer standard.
    pub language: &'static Language,
    /// The source's name in the build, without its extension.
    pub stem: String,
    /// The class to start, in Java.
    pub class: String,
    /// The driver that calls `solution`, if the text is built with one.
    pub driver: Option<&'static Template>,
    /// The flag that fills unset variables with garbage, in a build with checks.
    pub poison: Option<&'static str>,
}

/// A file that is written to the build's folder.
#[derive(Hash)]
pub struct BuildFile<'a> {
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> Attempt<'a> {
    /// Every way to compile `request`, in the order in which they are tried.
    pub fn all(request: Request<'a>, defines: &'a [Define]) -> Vec<Attempt<'a>> {
        let own_language = request.submission.language;
        let driver = match (request.style, &own_language.harness) {
            (Style::Function, Harness::Driver(driver)) => Some(driver),
            _ => None,
        };
        let stem = if own_language.makes_classes() {
            classes::expected(request)
        } else {
            "Main"
        };
        let poison = match own_language.native() {
            Some(native) if request.purpose.has_checks() => native.poison,
            _ => None,
        };
        let mut attempts = Vec::new();
        for language in own_language.and_newer() {
            attempts.push(Attempt {
                request,
                defines,
                language,
                stem: stem.to_owned(),
                class: stem.to_owned(),
                driver,
                poison,
            });
        }
        attempts
    }

    /// The name of the text in the build's folder.
    pub fn source_name(&self) -> String {
        let extensions = self.language.extensions;
        // `Main.cc` is Baekjoon's name for C++, and so the one that our driver includes.
        let extension = if extensions.contains(&"cc") {
            "cc"
        } else {
            extensions[0]
        };
        format!("{}.{extension}", self.stem)
    }

    /// The name of what a native compiler makes.
    pub fn binary_name(&self) -> String {
        match self.request.purpose {
            Purpose::Export => "Main.wasm".to_owned(),
            _ => format!("Main{EXE_SUFFIX}"),
        }
    }

    pub fn files(&self) -> Vec<BuildFile<'a>> {
        let text: &[u8] = if self.is_in_place() {
            b""
        } else {
            &self.request.submission.text
        };
        let mut files = vec![
            BuildFile::new(&self.source_name(), text),
            // Node would otherwise obey a package.json in any folder above.
            BuildFile::new("package.json", "{}".as_bytes()),
        ];
        if let Some(driver) = self.driver {
            files.push(BuildFile::new(driver.name, driver.text.as_bytes()));
        }
        if self.driver.is_some() && self.language.native().is_some() {
            let text = String::from_utf8_lossy(&self.request.submission.text);
            let defined = self.defines.iter().map(|define| define.name.as_str());
            let header = macros::undefining(&text, defined);
            files.push(BuildFile::new(macros::HEADER, header.into_bytes()));
        }
        if let Some(header) = &self.language.stand_in {
            files.push(BuildFile::new(header.name, header.text.as_bytes()));
        }
        // With this copy, the user's choice of a toolchain holds wherever the cache lies.
        if let Some(pin) = self.language.compiler.version_file()
            && let Ok(bytes) = fs::read(&pin)
        {
            files.push(BuildFile::new(&files::name_of(&pin), bytes));
        }
        files
    }

    /// The row's arguments with `{main}` and `{out}` filled in, and those that the purpose adds.
    pub fn arguments(&self) -> Vec<String> {
        let is_quick = self.request.purpose == Purpose::Checked { quick: true };
        let mut arguments = Vec::new();
        for word in self.language.build.split_whitespace() {
            match word {
                "{main}" => arguments.extend(self.sources()),
                "{out}" => arguments.push(self.binary_name()),
                // An older rustc refuses this beside the quick build's own level.
                "-O" if is_quick => {}
                _ => arguments.push(word.to_owned()),
            }
        }
        if let Some(native) = self.language.native() {
            arguments.extend(self.native_arguments(native));
        }
        arguments
    }

    fn native_arguments(&self, native: &Native) -> Vec<String> {
        let purpose = self.request.purpose;
        let left_out = &self.request.submission.origins.left_out;
        let mut groups = match purpose {
            Purpose::Solution => vec![native.list_all],
            Purpose::Tool => vec![native.for_tools, native.list_all],
            Purpose::CheckedTool => vec![native.for_tools, native.checks, native.list_all],
            // A library that was left out may lie among the system's headers.
            Purpose::Paste if !left_out.is_empty() => vec![native.list_all],
            Purpose::Paste => vec![native.list_own],
            Purpose::Checked { quick: false } => vec![native.checks, native.list_all],
            Purpose::Checked { quick: true } => vec![native.checks, native.quick, native.list_all],
            Purpose::Debugging => vec![native.debugging, native.list_all],
            Purpose::Export => vec![EXPORT_ARGUMENTS, native.list_all],
        };
        groups.extend(self.poison);
        let words = groups.into_iter().flat_map(str::split_whitespace);
        let mut arguments: Vec<String> = words.map(String::from).collect();
        if purpose != Purpose::Export {
            arguments.extend(self.stack_argument(native));
        }
        arguments.extend(self.defines.iter().map(native.define));

        if purpose.is_tool()
            && let Some(flag) = native.search
        {
            let beside = files::absolute(&self.request.submission.path).with_file_name("");
            arguments.push(format!("{flag}{}", beside.display()));
        }
        arguments
    }

    /// Sets the stack's size when linking, on a system that cannot give a large one later.
    fn stack_argument(&self, native: &Native) -> Option<String> {
        let request = self.request;
        let mut bytes = LINKED_STACK;
        if matches!(request.purpose, Purpose::Solution | Purpose::Paste)
            && let Some(limit) = self.language.stack_limit(request.site, request.style)
        {
            bytes = bytes.min(limit);
        }
        let argument = if native.links_with_msvc {
            format!("/STACK:{bytes}")
        } else if cfg!(windows) {
            format!("-Wl,--stack,{bytes}")
        } else if cfg!(target_os = "macos") {
            format!("-Wl,-stack_size,{bytes:#x}")
        } else {
            return None;
        };
        Some(format!("{}{argument}", native.to_linker))
    }

    /// What `{main}` stands for.
    fn sources(&self) -> Vec<String> {
        let source = if self.is_in_place() {
            files::text_of(&files::absolute(&self.request.submission.path))
        } else {
            self.source_name()
        };
        let Some(driver) = self.driver else {
            return vec![source];
        };
        let driver = driver.name.to_owned();
        match self.language.product {
            Product::Script { .. } => vec![source],
            Product::Classes { .. } => vec![source, driver],
            // A native driver includes the source in the folder, which in this case is empty.
            Product::Binary(_) if self.is_in_place() => vec!["-include".to_owned(), source, driver],
            Product::Binary(_) => vec![driver],
        }
    }

    /// Whether the user's own file is compiled where it lies, and not the submission's text.
    fn is_in_place(&self) -> bool {
        self.request.purpose == Purpose::Debugging
            && self.language.native().is_some()
            && !self.request.submission.origins.has_crates
    }
}

impl<'a> BuildFile<'a> {
    fn new(name: &str, bytes: impl Into<Cow<'a, [u8]>>) -> BuildFile<'a> {
        BuildFile {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }
}
