//! What Cargo says of a problem's package and of the packages that it depends on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::support::files;
use crate::support::json::{self, Value};

/// A problem's `Cargo.toml`. The default one names no crate.
#[derive(Clone, Default)]
pub struct Manifest {
    /// What `cargo metadata --no-deps` printed for the workspace, and the problem's folder.
    package: Option<(Arc<Value>, PathBuf)>,
}

impl Manifest {
    pub fn new(workspace_metadata: Arc<Value>, folder: &Path) -> Manifest {
        Manifest {
            package: Some((workspace_metadata, folder.to_owned())),
        }
    }

    /// The problem's package, and a way to find those that it depends on.
    pub(super) fn open(&self) -> Option<(Package, Packages)> {
        let (metadata, folder) = self.package.as_ref()?;
        let packages = Packages {
            workspace: metadata.clone(),
        };
        Some((package_in(metadata, folder)?, packages))
    }
}

/// Finds packages by their folders.
pub struct Packages {
    /// The metadata of the problem's workspace.
    workspace: Arc<Value>,
}

/// One entry of the metadata's `packages`.
pub struct Package(Value);

/// One entry of a package's `dependencies`.
#[derive(Clone)]
pub struct Dependency(Value);

/// The part of a package that other packages use.
pub struct Library {
    pub name: String,
    pub root: PathBuf,
    pub edition: String,
}

/// Why a dependency cannot be inlined, as the end of a sentence.
pub struct Reason(pub String);

impl Packages {
    /// The package in `folder`. For one outside the workspace, Cargo is asked again. That would add
    /// a twentieth to every edit's time, so its answer is kept beside the builds.
    pub fn at(&self, folder: &Path) -> Result<Package, Reason> {
        if let Some(package) = package_in(&self.workspace, folder) {
            return Ok(package);
        }
        let answers = path_of(&self.workspace["target_directory"]).join("judge/packages");
        let kept = answers.join(format!("{:016x}.json", fingerprint(folder)));
        if let Ok(text) = fs::read(&kept)
            && let Ok(package) = json::parse(text)
        {
            return Ok(Package(package));
        }
        let Some(package) = package_in(&ask_cargo(folder)?, folder) else {
            return Err(Reason(format!("{} holds no package", folder.display())));
        };
        // If the answer cannot be kept, Cargo is only asked again the next time.
        let _ = fs::create_dir_all(&answers);
        let _ = fs::write(&kept, package.0.to_string());
        Ok(package)
    }
}

fn package_in(metadata: &Value, folder: &Path) -> Option<Package> {
    let manifest = folder.join("Cargo.toml");
    let mut packages = metadata["packages"].items().iter();
    let package = packages.find(|package| path_of(&package["manifest_path"]) == manifest)?;
    Some(Package(package.clone()))
}

/// A hash of what Cargo reads to describe a library: its manifest, those above it from which it may
/// inherit, and whether it has the files that count without being listed.
fn fingerprint(folder: &Path) -> u64 {
    let manifests: Vec<Option<Vec<u8>>> = folder
        .ancestors()
        .map(|above| fs::read(above.join("Cargo.toml")).ok())
        .collect();
    let unlisted = ["build.rs", "src/lib.rs"].map(|name| folder.join(name).exists());
    files::hash((folder, manifests, unlisted))
}

fn ask_cargo(folder: &Path) -> Result<Value, Reason> {
    let unreadable = |cause: &str| Reason(format!("cargo cannot read it: {}", cause.trim_end()));
    // It runs in our folder, since in the library's, rustup would obey a `rust-toolchain` file.
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    cargo.args(["--color=never", "--manifest-path"]);
    cargo.arg(folder.join("Cargo.toml")).stdin(Stdio::null());
    let output = cargo.output();
    let output = output.map_err(|cause| unreadable(&cause.to_string()))?;
    if !output.status.success() {
        return Err(unreadable(&String::from_utf8_lossy(&output.stderr)));
    }
    json::parse(output.stdout).map_err(|cause| unreadable(&cause.to_string()))
}

impl Package {
    /// Its dependencies, without those for its tests and its build script.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let all = self.0["dependencies"].items().iter();
        let normal = all.filter(|dependency| dependency["kind"].as_str().is_none());
        normal.cloned().map(Dependency).collect()
    }

    /// What a feature turns on: other features, or those of a dependency as `name/feature`.
    pub fn implied_by(&self, feature: &str) -> Vec<String> {
        let implied = self.0["features"][feature].items();
        implied.iter().map(Value::unquoted).collect()
    }

    fn target(&self, kinds: &[&str]) -> Option<&Value> {
        let is_wanted = |kind: &Value| kinds.contains(&kind.as_str().unwrap_or_default());
        let mut targets = self.0["targets"].items().iter();
        targets.find(|target| target["kind"].items().iter().any(is_wanted))
    }

    pub fn library(&self) -> Result<Library, Reason> {
        let refuse = |reason: &str| Err(Reason(reason.to_owned()));
        if self.target(&["proc-macro"]).is_some() {
            return refuse("it is a procedural macro");
        }
        if self.target(&["custom-build"]).is_some() {
            return refuse("it has a build script");
        }
        let Some(target) = self.target(&["lib", "rlib", "dylib"]) else {
            return refuse("it has no library");
        };
        if target["edition"].as_str() == Some("2015") {
            return refuse("its paths are those of Rust 2015; give it `edition = \"2021\"`");
        }
        Ok(Library {
            name: as_identifier(&target["name"].unquoted()),
            root: path_of(&target["src_path"]).to_owned(),
            edition: target["edition"].unquoted(),
        })
    }

    /// The edition under which Cargo compiles `source`, if that is one of the package's programs.
    pub fn edition_of(&self, source: &Path) -> Option<String> {
        let source = files::absolute(source);
        let mut targets = self.0["targets"].items().iter();
        let target =
            targets.find(|target| files::absolute(path_of(&target["src_path"])) == source)?;
        Some(target["edition"].unquoted())
    }

    /// Those of Cargo's variables that are the same on every machine, with their values.
    pub fn variables(&self, library: &Library) -> Vec<(&'static str, String)> {
        vec![
            ("CARGO_PKG_NAME", self.0["name"].unquoted()),
            ("CARGO_PKG_VERSION", self.0["version"].unquoted()),
            ("CARGO_CRATE_NAME", library.name.clone()),
        ]
    }
}

impl Dependency {
    /// Its key in the manifest.
    pub fn key(&self) -> String {
        let renamed = self.0["rename"].as_str().map(String::from);
        renamed.unwrap_or_else(|| self.0["name"].unquoted())
    }

    /// The name by which code knows it.
    pub fn name_in_code(&self, library: &Library) -> String {
        let renamed = self.0["rename"].as_str().map(as_identifier);
        renamed.unwrap_or_else(|| library.name.clone())
    }

    /// The names by which code may know it, for when its own manifest cannot be read.
    pub fn likely_names(&self) -> Vec<String> {
        let name = as_identifier(&self.key());
        let bare = name.trim_start_matches("rust_").trim_end_matches("_rs");
        vec![bare.to_owned(), name]
    }

    pub fn folder(&self) -> Result<PathBuf, Reason> {
        match self.0["path"].as_str() {
            Some(path) => Ok(PathBuf::from(path)),
            None => Err(Reason(
                "it comes from a registry or from git, and only a `path` dependency can be"
                    .to_owned(),
            )),
        }
    }

    /// The features that it asks for.
    pub fn features(&self) -> Vec<String> {
        let listed = self.0["features"].items().iter();
        let mut features: Vec<String> = listed.map(Value::unquoted).collect();
        if self.0["uses_default_features"].is_true() {
            features.push("default".to_owned());
        }
        features
    }
}

fn as_identifier(name: &str) -> String {
    name.replace('-', "_")
}

fn path_of(value: &Value) -> &Path {
    Path::new(value.as_str().unwrap_or_default())
}
