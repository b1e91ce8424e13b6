//! What is known about a language: the columns of `table`, and how a row is found.

use std::path::Path;

use super::Define;
use super::executable::Executable;
use super::inline::Inlining;
use super::signature::Signature;
use super::table::LANGUAGES;

#[derive(Debug)]
pub struct Language {
    /// Its value of `lang`.
    pub name: &'static str,
    /// The first is the one that `new` writes.
    pub extensions: &'static [&'static str],
    /// What to choose in a site's list of languages.
    pub on_the_site: &'static str,
    pub compiler: Executable,
    /// The arguments that compile it, or that check a script's syntax. `{main}` stands for the
    /// source, and `{out}` for the binary.
    pub build: &'static str,
    /// The names of the rows to try in turn if a text does not compile with this one.
    pub newer: &'static [&'static str],
    /// A header that the sites' compilers have, for a machine whose compiler lacks it.
    pub stand_in: Option<Template>,
    pub product: Product,
    pub harness: Harness,
    /// How the user's own modules or headers get into the text, if they can.
    pub inlining: Option<Inlining>,
    /// Writes a new solution: a function if there is a signature, and else one that reads stdin.
    pub skeleton: fn(Option<&Signature>) -> String,
    /// Baekjoon's time limit is the problem's, times the first number, plus the second in seconds.
    pub extra_time: (f64, f64),
    /// The same for memory, in MB.
    pub extra_memory: (f64, f64),
}

/// What a build leaves, which decides how it is run.
#[derive(Debug)]
pub enum Product {
    Binary(Native),
    /// Classes, of which the site starts the one that is named like the file.
    Classes {
        runtime: Executable,
        arguments: RuntimeArguments,
        /// Arguments that leave so little stack and heap that the runtime says which ran out.
        probe: &'static str,
    },
    /// The source itself, which the `compiler` runs.
    Script {
        arguments: RuntimeArguments,
        /// A script that lists what another imports from outside the standard library.
        import_lister: Option<&'static str>,
    },
}

#[derive(Debug)]
pub struct RuntimeArguments {
    pub everywhere: &'static str,
    /// These follow the others.
    pub on_baekjoon: &'static str,
}

/// Further arguments of a compiler that makes a binary.
#[derive(Debug)]
pub struct Native {
    /// These make a checked build, which finds overflows.
    pub checks: &'static str,
    /// This makes a build with checks fill unset variables with garbage. A compiler that refuses it
    /// by name is run again without it.
    pub poison: Option<&'static str>,
    /// These follow `checks` for a build that is sooner made, and runs slower.
    pub quick: &'static str,
    /// These make the build for `judge run`.
    pub debugging: &'static str,
    /// How many times the time and memory a checked build may take.
    pub cost: u32,
    /// These list every file that the compiler reads, in `Main.d`.
    pub list_all: &'static str,
    /// These list only the files that a site would lack.
    pub list_own: &'static str,
    /// The flag for a folder in which a checker's headers, such as `<testlib.h>`, are looked for.
    pub search: Option<&'static str>,
    /// Spells the user's `-D` for this compiler.
    pub define: fn(&Define) -> String,
    /// These are added for a checker or its like.
    pub for_tools: &'static str,
    /// These set the stack's size when linking, on a system that cannot give a large one later.
    pub stack: &'static str,
}

/// What calls `solution` in function style.
#[derive(Debug, PartialEq)]
pub enum Harness {
    /// The file's own `main` does, which reads the case from stdin.
    OwnMain,
    /// An adapter in the user's file does. What is pasted is the file's WebAssembly export.
    Adapter,
    /// A file of ours does, which is built with the text.
    Driver(Template),
}

/// A file of ours that lies beside the text in a build, and is never pasted.
#[derive(Debug, PartialEq)]
pub struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.name == other.name
    }
}

impl Language {
    /// Finds a row by its name, or by an extension.
    pub fn named(name: &str) -> Option<&'static Language> {
        LANGUAGES
            .iter()
            .find(|row| row.name == name || row.extensions.contains(&name))
    }

    /// The language of a file. `pinned` goes before the other rows that have the file's extension.
    pub fn of(path: &Path, pinned: Option<&'static Language>) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        let mut rows = pinned.into_iter().chain(&LANGUAGES);
        rows.find(|row| row.extensions.contains(&extension))
    }

    /// Every extension, once.
    pub fn all_extensions() -> impl Iterator<Item = &'static str> {
        let families = LANGUAGES.chunk_by(|a, b| a.extensions == b.extensions);
        families.flat_map(|rows| rows[0].extensions).copied()
    }

    /// This row, and then those to try if a text does not compile with it.
    pub(super) fn and_newer(&'static self) -> Vec<&'static Language> {
        let mut rows = vec![self];
        for name in self.newer {
            rows.push(Language::named(name).expect("a row of the table"));
        }
        rows
    }

    pub fn native(&self) -> Option<&Native> {
        match &self.product {
            Product::Binary(native) => Some(native),
            _ => None,
        }
    }

    /// Whether `-D` means anything in this language.
    pub fn takes_defines(&self) -> bool {
        !matches!(self.product, Product::Script { .. })
    }

    pub(super) fn makes_classes(&self) -> bool {
        matches!(self.product, Product::Classes { .. })
    }
}
