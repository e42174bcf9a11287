//! Results as text: JSON, RON, a plain list, or a template's own layout.

mod filters;
pub(crate) mod style;
mod template;

pub(crate) use template::Template;

use crate::diagnostic::{Diagnostic, Result};
use crate::project::Project;
use crate::sheet::{Results, Sheet};
use crate::value::{self, Contents, Typed};

/// One line of JSON.
pub(crate) fn json(value: &impl serde::Serialize) -> Result<String> {
    let line = serde_json::to_string(value)
        .map_err(|error| Diagnostic::new("internal", format!("this has no JSON form: {error}")))?;
    Ok(line + "\n")
}

pub(crate) fn ron(results: &Results<'_>) -> String {
    results.with_named(|named| value::write_ron_fields(results.sheet().name(), named.into_iter()))
}

/// The text template of a sheet, or else of the nearest that it extends. Only a built-in sheet gets a built-in one.
pub(crate) fn text_template(project: &Project, sheet: &Sheet) -> Result<Option<Template>> {
    let own_sheets = || crate::project::Catalogue::new(project.files()).files;
    for name in &sheet.identity().lineage {
        let path = format!("data/templates/{}.txt.j2", name.to_lowercase());
        let holder = project.holder(&path);
        let is_anothers = !std::ptr::eq(holder, project.files())
            && own_sheets().iter().any(|file| file.sheet().is_some_and(|own| own.text() == name));
        if holder.exists(&path) && !is_anothers {
            return Template::new(project, holder.read(&path)?).map(Some);
        }
    }
    Ok(None)
}

/// A value to a line, after its name. A list of records takes a line for each.
pub(crate) fn plain_list(results: &Results<'_>) -> String {
    results.with_named(|named| {
        let width = named.iter().map(|(name, _)| style::width(name)).max().unwrap_or(0);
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
                lines.iter().map(|line| crate::diagnostic::wording::harmless(&line.to_string()).into_owned()).collect();
            format!(
                "{}  {}\n",
                style::Style::Bold.apply(&style::pad(name, width)),
                lines.join(&format!("\n{:width$}  ", ""))
            )
        };
        named.into_iter().map(line).collect()
    })
}
