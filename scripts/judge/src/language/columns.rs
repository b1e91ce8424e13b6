//! The types of the columns in the table of languages.

use super::define::Define;
use super::executable::Executable;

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
    /// One of the other groups follows, or none on a site that is not known to add anything.
    pub on_baekjoon: &'static str,
    /// These enlarge the stack where no site is named, and for a helper such as a reference.
    pub without_site: &'static str,
    pub on_codeforces: &'static str,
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
    /// What goes before an argument that is meant for the linker.
    pub to_linker: &'static str,
    /// The linker is Microsoft's, which spells its arguments in a way of its own.
    pub links_with_msvc: bool,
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
