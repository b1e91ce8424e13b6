//! What a text needs that this machine has, and a site may lack.

use super::Submission;
use super::build::LIMITS;
use super::row::Product;
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::files;

/// The modules outside its standard library that a script imports, as in `numpy, scipy`. The text
/// is empty if there are none.
pub fn outside_modules(submission: &Submission, keeper: &mut Keeper) -> Result<String> {
    let Product::Script {
        import_lister: Some(lister),
        ..
    } = submission.language.product
    else {
        return Ok(String::new());
    };
    let python = files::text_of(&submission.language.compiler.find()?);
    let script = keeper.file("script");
    let listed = keeper.file("listed");
    files::replace(&script, &submission.text)?;
    // With `-I -S`, Python sees only its standard library.
    let command = [&python, "-I", "-S", "-c", lister];
    keeper.run(&Job {
        command: command.map(String::from).into(),
        limits: LIMITS,
        input: Some(script),
        output: Some(listed.clone()),
        ..Job::default()
    })?;
    let names = files::read_start(&listed, 4096)?;
    Ok(String::from_utf8_lossy(&names).trim().replace(' ', ", "))
}
