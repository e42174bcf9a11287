//! Finds a template among a project's files and the built-in ones, by a sheet or by its own name.

use super::template::{FOLDER, Template};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::project::look_up::file_name;
use crate::language::project::{Catalogue, Project};
use crate::language::sheet::{Sheet, argument};

/// The text template of a sheet, or else of the nearest that it extends. Only a built-in sheet gets a built-in one.
pub(crate) fn text_template(project: &Project, sheet: &Sheet) -> Result<Option<Template>> {
    let own_sheets = || Catalogue::new(project.files()).files;
    for name in &sheet.identity().lineage {
        let path = format!("{FOLDER}/{}.txt.j2", name.to_lowercase());
        let holder = project.holder(&path);
        let is_anothers = !std::ptr::eq(holder, project.files())
            && own_sheets().iter().any(|file| file.sheet().is_some_and(|own| own.text() == name));
        if holder.exists(&path) && !is_anothers {
            return Template::new(project, holder.read(&path)?).map(Some);
        }
    }
    Ok(None)
}

/// The project's or the built-in template whose file is `name`, with any extensions: `markdown` is `markdown.md.j2`.
pub(crate) fn named_template(project: &Project, name: &str) -> Result<Template> {
    let mut stems = Vec::new();
    for files in project.layers() {
        let mut found = Vec::new();
        for path in &files.list_ending(FOLDER, false, ".j2")? {
            let file = file_name(path).to_lowercase();
            if format!("{file}.").starts_with(&format!("{}.", name.to_lowercase())) {
                found.push(path.clone());
            }
            stems.extend(file.split('.').next().map(str::to_owned));
        }
        match &found[..] {
            [] => {}
            [path] => return Template::new(project, files.read(path)?),
            _ => {
                let choices = wording::list(found.iter().map(|path| files.name(path)), "or");
                let error = Diagnostic::new(Code::AmbiguousFile, format!("`{name}` could be {choices}"));
                return Err(error.help("give its extension too").into());
            }
        }
    }
    stems.sort();
    stems.dedup();
    let written = argument("--template", name);
    let error = Diagnostic::new(Code::MissingFile, format!("there is no template or file `{name}`"));
    Err(error.suggest(&written, stems.iter().map(String::as_str)).into())
}
