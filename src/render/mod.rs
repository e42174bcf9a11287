//! Results as text: JSON, RON, a plain list, or a template's own layout.

mod derivation;
mod escape;
mod filters;
mod placeholder;
mod prose;
pub(crate) mod style;
mod subject;
mod template;

pub(crate) use subject::{Subject, check_prose};
use template::FOLDER;
pub(crate) use template::Template;

use crate::diagnostic::{Diagnostic, Result, wording};
use crate::project::Project;
use crate::sheet::{Results, Sheet, argument};
use crate::value::{self, Contents, Typed};

/// A longer name pushes its own value along, and no other.
const NAME_COLUMNS: usize = 32;

/// One line of JSON.
pub(crate) fn json(value: &impl serde::Serialize) -> Result<String> {
    let line = serde_json::to_string(value)
        .map_err(|error| Diagnostic::new("internal", format!("this has no JSON form: {error}")))?;
    Ok(escape::controls_as_json(line) + "\n")
}

pub(crate) fn ron(results: &Results<'_>) -> String {
    results.with_named(|named| value::write_ron_fields(results.sheet().name(), named.into_iter()))
}

/// The text template of a sheet, or else of the nearest that it extends. Only a built-in sheet gets a built-in one.
pub(crate) fn text_template(project: &Project, sheet: &Sheet) -> Result<Option<Template>> {
    let own_sheets = || crate::project::Catalogue::new(project.files()).files;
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
        for path in files.list(FOLDER, false).iter().filter(|path| path.to_lowercase().ends_with(".j2")) {
            let file = path.rsplit('/').next().unwrap_or(path).to_lowercase();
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
                let error = Diagnostic::new("ambiguous_file", format!("`{name}` could be {choices}"));
                return Err(error.help("give its extension too").into());
            }
        }
    }
    stems.sort();
    stems.dedup();
    let written = argument("--template", name);
    let error = Diagnostic::new("missing_file", format!("there is no template or file `{name}`"));
    Err(error.suggest(&written, stems.iter().map(String::as_str)).into())
}

/// A value to a line, after its name. A list of records takes a line for each.
pub(crate) fn plain_list(results: &Results<'_>) -> String {
    results.with_named(|named| {
        let width = named.iter().map(|(name, _)| style::width(name)).max().unwrap_or(0).min(NAME_COLUMNS);
        let line = |(name, value): (&str, Typed<'_>)| {
            let lines = match value.contents() {
                Some(Contents::Items(items))
                    if items.first().is_some_and(|item| matches!(item.contents(), Some(Contents::Fields(_)))) =>
                {
                    items
                }
                _ => vec![value],
            };
            let lines: Vec<String> =
                lines.iter().map(|line| wording::harmless(&line.to_string()).into_owned()).collect();
            format!(
                "{}  {}\n",
                style::Style::Bold.apply(&style::pad(name, width)),
                lines.join(&format!("\n{:width$}  ", ""))
            )
        };
        named.into_iter().map(line).collect()
    })
}
