//! Appends to the text, whole, each library crate that it names, and those that these name in turn.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::manifest::{Dependency, Library, Manifest, Package, Packages, Reason};
use super::modules;
use crate::language::inline::inliner::Inliner;
use crate::language::inline::mask::is_word;
use crate::language::inline::origins::Refusal;

/// The module that holds the crates. Under it, their names cannot clash with the source's.
const CONTAINER: &str = "inlined";

/// The sites compile all of the text as this edition.
const EDITION: &str = "2021";

/// The index of the user's source among the crates.
pub const SOURCE: usize = 0;

/// The user's source, or a library.
#[derive(Default)]
pub struct Crate {
    /// The name of its module in the text. The source has none.
    pub name: String,
    /// Its code in the text.
    pub body: Range<usize>,
    /// Its code with the `pub mod` around it.
    pub module: Range<usize>,
    pub links: Vec<Link>,
    /// Its features that are turned on.
    pub features: HashSet<String>,
    /// The edition under which Cargo would compile it, if that is known.
    pub edition: Option<String>,
    /// What `env!` would give under Cargo, by the variable's name.
    pub variables: Vec<(&'static str, String)>,
}

/// One crate's use of another.
pub struct Link {
    pub name_in_code: String,
    /// The index of the crate that is used.
    pub target: usize,
    dependency: Dependency,
}

pub struct Appended {
    pub crates: Vec<Crate>,
    pub refusals: Vec<Refusal>,
}

struct Appender<'a> {
    inliner: &'a mut Inliner,
    packages: Packages,
    crates: Vec<Crate>,
    /// For each crate, its package and its root file.
    sources: Vec<(Package, PathBuf)>,
    refusals: Vec<Refusal>,
}

impl Crate {
    /// What `crate` meant in its code, as the text has to spell it.
    pub fn path(&self) -> String {
        if self.name.is_empty() {
            return "crate".to_owned();
        }
        ["crate", CONTAINER, &self.name].join("::")
    }

    /// A warning, if Cargo compiles it as another edition than the site will. The same code may
    /// then not compile, or may drop its values at another time.
    pub fn edition_warning(&self) -> Option<String> {
        let edition = self
            .edition
            .as_ref()
            .filter(|edition| *edition != EDITION)?;
        let owner = match self.name.as_str() {
            "" => "the problem".to_owned(),
            name => format!("the crate `{name}`"),
        };
        Some(format!(
            "{owner} has edition {edition}, but is compiled as {EDITION}, as on the site, and may \
             behave otherwise than under Cargo; give it `edition = \"{EDITION}\"`"
        ))
    }
}

/// `inliner` holds the text of the source at `path`.
pub fn append(inliner: &mut Inliner, path: &Path, manifest: &Manifest) -> Appended {
    let mut crates = vec![Crate {
        body: 0..inliner.text().len(),
        ..Crate::default()
    }];
    let Some((package, packages)) = manifest.open() else {
        let refusals = Vec::new();
        return Appended { crates, refusals };
    };
    crates[SOURCE].edition = package.edition_of(path);
    let mut appender = Appender {
        inliner,
        packages,
        crates,
        sources: vec![(package, PathBuf::new())],
        refusals: Vec::new(),
    };
    // The list grows as it is worked through.
    let mut user = SOURCE;
    while user < appender.crates.len() {
        appender.link_all(user);
        user += 1;
    }
    if appender.crates.len() > 1 {
        appender.inliner.insert("}\n");
    }
    appender.turn_on_features();
    Appended {
        crates: appender.crates,
        refusals: appender.refusals,
    }
}

impl Appender<'_> {
    fn link_all(&mut self, user: usize) {
        let (package, _) = &self.sources[user];
        for dependency in package.dependencies() {
            if let Err(reason) = self.link(user, &dependency) {
                self.refuse(&dependency, dependency.likely_names(), &reason);
            }
        }
    }

    /// Appends a dependency, unless it is there or the code of `user` never names it.
    fn link(&mut self, user: usize, dependency: &Dependency) -> Result<(), Reason> {
        let folder = dependency.folder()?;
        self.inliner.note(&folder.join("Cargo.toml"));
        let package = self.packages.at(&folder)?;
        let library = package.library()?;
        let name_in_code = dependency.name_in_code(&library);
        let unseen = Reason("a macro makes the path to it; write that path out".to_owned());
        self.refuse(dependency, vec![name_in_code.clone()], &unseen);

        let code = &self.inliner.text()[self.crates[user].body.clone()];
        let mut words = code.split(|&byte| !is_word(byte));
        if !words.any(|word| word == name_in_code.as_bytes()) {
            return Ok(());
        }
        let mut roots = self.sources.iter().map(|(_, root)| root);
        let target = match roots.position(|root| *root == library.root) {
            Some(known) => known,
            None => self.append(package, library),
        };
        self.crates[user].links.push(Link {
            name_in_code,
            target,
            dependency: dependency.clone(),
        });
        Ok(())
    }

    /// The refusal is shown only if the compiler then misses the crate. So one that is unused, or
    /// is used only under a `cfg` that is off, does no harm.
    fn refuse(&mut self, dependency: &Dependency, names: Vec<String>, Reason(reason): &Reason) {
        let key = dependency.key();
        let message = format!("the crate `{key}` cannot be inlined: {reason}");
        if self.refusals.iter().all(|known| known.message != message) {
            self.refusals.push(Refusal { names, message });
        }
    }

    /// Gives the index of the new crate.
    fn append(&mut self, package: Package, library: Library) -> usize {
        let index = self.crates.len();
        if index == SOURCE + 1 {
            let opening = format!("\n#[allow(warnings)]\nmod {CONTAINER} {{\n");
            self.inliner.insert(opening);
        }
        let variables = package.variables(&library);
        let mut name = library.name;
        if self.crates.iter().any(|known| known.name == name) {
            name = format!("{name}_{index}");
        }

        let module_start = self.inliner.text().len();
        self.inliner.insert(format!("pub mod {name} {{\n"));
        let body_start = self.inliner.text().len();
        modules::insert_crate(self.inliner, &library.root);
        let body = body_start..self.inliner.text().len();
        self.inliner.insert("}\n");

        self.crates.push(Crate {
            name,
            body,
            module: module_start..self.inliner.text().len(),
            edition: Some(library.edition),
            variables,
            ..Crate::default()
        });
        self.sources.push((package, library.root));
        index
    }

    /// As in Cargo, a crate has every feature that any of its users asks for.
    fn turn_on_features(&mut self) {
        let mut pending = Vec::new();
        for link in self.crates.iter().flat_map(|user| &user.links) {
            for feature in link.dependency.features() {
                pending.push((link.target, feature));
            }
        }
        while let Some((index, feature)) = pending.pop() {
            if !self.crates[index].features.insert(feature.clone()) {
                continue;
            }
            let Some((key, inner_feature)) = feature.split_once('/') else {
                let (package, _) = &self.sources[index];
                for implied in package.implied_by(&feature) {
                    pending.push((index, implied));
                }
                continue;
            };
            // `name/feature` turns on an optional dependency too, and `name?/feature` does not.
            pending.push((index, key.to_owned()));
            for link in &self.crates[index].links {
                if link.dependency.key() == key.trim_end_matches('?') {
                    pending.push((link.target, inner_feature.to_owned()));
                }
            }
        }
    }
}
