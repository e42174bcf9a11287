//! A minijinja template, with fuel, a cap on its output, and errors that point into it.
//!
//! It can include only files of the project's `data/templates`. It is no sandbox: one expression can still ask for much memory.

use std::io::{self, Write};

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value};

use super::filters;
use crate::diagnostic::{Diagnostic, Result};
use crate::limits::{TEMPLATE_BYTES, TEMPLATE_FUEL, grouped};
use crate::project::{Project, files};
use crate::source::Source;

pub(crate) struct Template {
    environment: Environment<'static>,
    project: Project,
    source: Source,
}

impl Template {
    pub(crate) fn new(project: &Project, source: Source) -> Result<Self> {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_auto_escape_callback(|_| AutoEscape::None);
        environment.set_fuel(Some(TEMPLATE_FUEL));
        filters::add(&mut environment);
        let included = project.clone();
        environment.set_loader(move |name| Ok(read(&included, name).map(|source| source.text().to_owned())));
        let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
        let mut template = Self { environment, project: project.clone(), source };
        let compiled = syntax.and_then(|syntax| {
            template.environment.set_syntax(syntax);
            template
                .environment
                .add_template_owned(template.source.name().to_owned(), template.source.text().to_owned())
        });
        compiled.map_err(|error| template.explain(&error))?;
        Ok(template)
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// The text, with the marks of [`super::style`] still in it.
    pub(crate) fn render(&self, variables: &impl serde::Serialize) -> Result<String> {
        let mut output = Capped(Vec::new());
        let variables = Value::from(minijinja::value::Serde(variables));
        let rendered = self
            .environment
            .get_template(self.source.name())
            .and_then(|template| template.render_captured_to(variables, &mut output).map(drop));
        rendered.map_err(|error| self.explain(&error))?;
        Ok(String::from_utf8_lossy(&output.0).into_owned())
    }

    fn explain(&self, error: &minijinja::Error) -> Diagnostic {
        // An error in a macro or an include is wrapped in that of its caller.
        let inner = std::iter::successors(Some(error), |error| std::error::Error::source(*error)?.downcast_ref())
            .last()
            .unwrap_or(error);
        let (code, message, help) = match inner.kind() {
            ErrorKind::OutOfFuel => (
                "limit",
                format!("this template is past the limit of {} steps", grouped(TEMPLATE_FUEL)),
                "loop over less",
            ),
            ErrorKind::WriteFailure => {
                ("limit", format!("this template writes past the limit of {} MiB", TEMPLATE_BYTES >> 20), "write less")
            }
            ErrorKind::UndefinedError => (
                "template",
                "this template reads a name that the results lack".to_owned(),
                "`rulec eval --format json` shows every name; test for one with `is defined`",
            ),
            kind => (
                "template",
                format!("this template fails: {}", inner.detail().map_or_else(|| kind.to_string(), str::to_owned)),
                "templates are written in the Jinja language",
            ),
        };
        let source = inner
            .name()
            .filter(|&name| name != self.source.name())
            .and_then(|name| read(&self.project, name))
            .unwrap_or_else(|| self.source.clone());
        let range = inner.range().unwrap_or_else(|| source.line_range(inner.line().unwrap_or(1).saturating_sub(1)));
        Diagnostic::new(code, message).label(&source.span(range), "here").help(help)
    }
}

fn read(project: &Project, name: &str) -> Option<Source> {
    let path = files::join("data/templates", name).ok().filter(|path| path.starts_with("data/templates/"))?;
    project.holder(&path).read(&path).ok()
}

struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > TEMPLATE_BYTES {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
