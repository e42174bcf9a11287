//! `-o`: an output must never replace something that the run reads.

use std::path::Path;

use super::Workspace;
use crate::fronts::cli::find::File;
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::tools::render::Template;

impl Workspace {
    /// `files` are read besides the rules, tables and text templates of the sheets compiled so far.
    pub(in crate::fronts::cli) fn refuse_overwriting<'a>(
        &self,
        target: Option<&Path>,
        files: impl IntoIterator<Item = &'a File>,
    ) -> Result<()> {
        let Some(real) = target.and_then(|target| target.canonicalize().ok()) else { return Ok(()) };
        let is_target = |path: &Path| path.canonicalize().is_ok_and(|path| path == real);
        let compiled = self.compiled();
        let mut sources = compiled.iter().flat_map(|compiled| {
            let template = compiled.template.get().and_then(|template| template.as_ref().ok()?.as_ref());
            compiled.sheet.identity().sources.iter().cloned().chain(template.into_iter().flat_map(Template::sources))
        });
        if !files.into_iter().filter_map(File::path).any(is_target)
            && !sources.any(|source| is_target(Path::new(source.name())))
        {
            return Ok(());
        }
        let error = Diagnostic::new(
            Code::OverwritesInput,
            format!("`{}` is read by this run, so it cannot be its output", target.unwrap_or(&real).display()),
        );
        Err(error.help("write to another file").into())
    }
}
