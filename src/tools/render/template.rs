//! A minijinja template that escapes what it prints, with fuel, a cap on its output, and errors that point into it.
//!
//! It can include only files of the project's `data/templates`. It is no sandbox: one expression can still ask for much memory.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, ErrorKind, UndefinedBehavior, Value};

use super::escape::{self, Kind};
use super::numbers::{self, Fractions};
use super::quoted_numbers::{self, Rewritten};
use super::subject::{Subject, Variables};
use super::{derivation, filters, sheet_view};
use crate::language::diagnostic::{Code, Diagnostic, Result, wording};
use crate::language::limits::{TEMPLATE_BYTES, TEMPLATE_FUEL, TEMPLATE_FUEL_EACH, grouped};
use crate::language::project::{Project, files};
use crate::language::source::{Source, Span};
use crate::language::value;

pub(super) const FOLDER: &str = "data/templates";

pub(crate) struct Template {
    environment: Environment<'static>,
    kind: Kind,
    source: Source,
    included: Included,
}

/// The files included so far, each with the name that it was asked for by.
type Included = Arc<Mutex<Vec<(String, Source)>>>;

impl Template {
    pub(crate) fn new(project: &Project, source: Source) -> Result<Self> {
        let (kind, included) = (Kind::of(&source)?, Included::default());
        let environment = environment(kind, project.clone(), included.clone());
        let mut template = Self { environment, kind, source, included };
        let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
        let compiled = syntax.and_then(|syntax| {
            template.environment.set_syntax(syntax);
            template.environment.add_template_owned(template.key(), compiled_text(&template.source))
        });
        compiled.map_err(|error| template.explain(&error, TEMPLATE_FUEL, None, None))?;
        Ok(template)
    }

    /// Its name in the environment, which no included file can have: a copy may extend the original of the same name.
    fn key(&self) -> String {
        format!("/{}", self.source.name())
    }

    /// The extension of the files that it writes: `md` for `card.md.j2`.
    #[cfg(feature = "cli")]
    pub(crate) fn extension(&self) -> &str {
        let name = self.source.name();
        let written = std::path::Path::new(name.strip_suffix(".j2").unwrap_or(name));
        written.extension().and_then(|extension| extension.to_str()).unwrap_or("txt")
    }

    /// The text for all the subjects, with the marks of [`crate::tools::style`] still in it.
    ///
    /// A template that reads `instances` runs once. Any other runs once for each subject.
    pub(crate) fn render(&self, subjects: &[Arc<Subject>]) -> Result<String> {
        let all: Value = subjects.iter().cloned().map(Value::from_dyn_object).collect();
        let fractions = Value::from_object(Fractions::merged(subjects.iter().map(|subject| &subject.fractions)));
        let mut output = Capped(Vec::new());
        for (position, subject) in subjects.iter().enumerate() {
            let variables = Variables::new(subject, &all, &fractions);
            // Only the first run may turn out to be the whole document's.
            let others = if position == 0 { subjects.len() as u64 - 1 } else { 0 };
            let fuel = TEMPLATE_FUEL + others * TEMPLATE_FUEL_EACH;
            let context = Value::from_dyn_object(variables.clone());
            self.run(context, fuel, &mut output).map_err(|error| {
                // A whole document may have failed on any of its subjects.
                let culprit = subject.instance.source().filter(|_| !variables.has_read_all());
                self.explain(&error, fuel, Some(subject), culprit)
            })?;
            if position == 0 && variables.has_read_all() {
                break;
            }
        }
        let text = String::from_utf8_lossy(&output.0).into_owned();
        Ok(if self.kind == Kind::Text { text } else { escape::controls_as_json(text) })
    }

    fn run(&self, context: Value, fuel: u64, output: &mut Capped) -> Result<(), minijinja::Error> {
        let refuelled = (fuel != TEMPLATE_FUEL).then(|| {
            let mut environment = self.environment.clone();
            environment.set_fuel(Some(fuel));
            environment
        });
        let template = refuelled.as_ref().unwrap_or(&self.environment).get_template(&self.key())?;
        template.render_captured_to(context, output).map(drop)
    }

    /// `subject` is one that the template could read, and `data` is the file that it was printing.
    fn explain(
        &self,
        error: &minijinja::Error,
        fuel: u64,
        subject: Option<&Subject>,
        data: Option<&Source>,
    ) -> Diagnostic {
        let span = self.place(error);
        let cause = causes(error).last().unwrap_or(error);
        let limit = |message: String, help: &str| Diagnostic::new(Code::Limit, message).help(help);
        let failure = || {
            let detail = cause.detail().map_or_else(|| cause.kind().to_string(), str::to_owned);
            Diagnostic::new(Code::Template, format!("this template fails: {detail}"))
        };
        let error = match cause.kind() {
            ErrorKind::OutOfFuel => {
                limit(format!("this template is past the limit of {} steps", grouped(fuel)), "loop over less")
            }
            ErrorKind::WriteFailure => limit(
                format!("this template writes past the limit of {} MiB", TEMPLATE_BYTES >> 20),
                "write less, or print fewer files at once",
            ),
            ErrorKind::UndefinedError if let Some(subject) = subject => {
                let message = format!("`{}` reads a name that the results lack", wording::brief(span.text(), 60));
                Diagnostic::new(Code::Template, message).help(advise_on_name(span.text(), subject))
            }
            ErrorKind::TemplateNotFound => failure().help(format!("an included file is looked for under `{FOLDER}/`")),
            _ => failure().help("templates are written in the Jinja language"),
        };
        error.label(&span, data.map_or_else(|| "here".to_owned(), |data| format!("while printing `{}`", data.name())))
    }

    /// The innermost place that an error gives, in this template or in a file that it has included.
    fn place(&self, error: &minijinja::Error) -> Span {
        let placed = causes(error).filter(|error| error.name().is_some()).last().unwrap_or(error);
        let included = self.included.lock().unwrap_or_else(PoisonError::into_inner);
        let source = included.iter().find(|(name, _)| Some(&**name) == placed.name());
        let source = source.map_or(&self.source, |(_, source)| source);
        let source = Source::new(source.name(), with_plain_line_ends(source));
        let line = || source.line_range(placed.line().unwrap_or(1).saturating_sub(1));
        let rewritten = Rewritten::new(source.text());
        let as_written =
            |range: Range<usize>| rewritten.written_offset(range.start)..rewritten.written_offset(range.end);
        source.span(placed.range().map_or_else(line, as_written))
    }
}

/// An error in a macro or an include is wrapped in that of its caller.
fn causes(error: &minijinja::Error) -> impl Iterator<Item = &minijinja::Error> {
    std::iter::successors(Some(error), |error| std::error::Error::source(*error)?.downcast_ref())
}

fn advise_on_name(expression: &str, subject: &Subject) -> String {
    let names = subject.names();
    let names = || names.iter().filter_map(Value::as_str).chain(["instance", "instances"]);
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words = expression.split(is_separator);
    let types = &subject.instance.sheet().program().types.all;
    let is_column =
        |word: &str| types.iter().any(|named| named.kind == value::Kind::Table && named.fields.find(word).is_some());
    let column = expression
        .split('.')
        .skip(1)
        .flat_map(|part| part.split(is_separator).next())
        .filter(|word| is_column(word))
        .last();
    let mut unknown = words.filter(|word| word.len() > 1 && Some(*word) != column && names().all(|name| name != *word));
    match (unknown.find_map(|word| wording::closest(word, names())), column) {
        (Some(name), _) => format!("did you mean `{name}`?"),
        (None, Some(column)) => format!(
            "a table's row is only its name here; to print its `{column}`, read that in an `output` of the rules"
        ),
        (None, None) => "`rulec eval --format json` shows every name; test for one with `is defined`".to_owned(),
    }
}

/// A template saved on Windows writes what any other does.
fn with_plain_line_ends(source: &Source) -> String {
    source.text().replace("\r\n", "\n")
}

fn compiled_text(source: &Source) -> String {
    Rewritten::new(&with_plain_line_ends(source)).text
}

fn environment(kind: Kind, project: Project, included: Included) -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(TEMPLATE_FUEL));
    // An included file escapes as the template does, so one macro serves every kind.
    environment.set_auto_escape_callback(move |_| kind.mode());
    environment.set_formatter(|output, state, value| {
        let kind = Kind::in_mode(state.auto_escape());
        // JSON has numbers of its own.
        let fraction = numbers::as_fraction(state, value).filter(|_| kind != Some(Kind::Json));
        let value = fraction.as_ref().unwrap_or(value);
        match kind.filter(|_| !value.is_safe() && !value.is_undefined()) {
            Some(kind) => output.write_str(&kind.escape(value)?),
            None => output.write_str(&escape::as_text(value)),
        }
        .map_err(Into::into)
    });
    environment.set_loader(move |name| {
        let path = files::join(FOLDER, name).ok().filter(|path| path.starts_with(&format!("{FOLDER}/")));
        let Some(path) = path.filter(|path| project.holder(path).exists(path)) else { return Ok(None) };
        let unreadable = |error: Diagnostic| minijinja::Error::new(ErrorKind::InvalidOperation, error.to_string());
        let source = project.holder(&path).read(&path).map_err(unreadable)?;
        included.lock().unwrap_or_else(PoisonError::into_inner).push((name.to_owned(), source.clone()));
        Ok(Some(compiled_text(&source)))
    });
    filters::add(&mut environment);
    numbers::add(&mut environment);
    quoted_numbers::add(&mut environment);
    derivation::add(&mut environment);
    sheet_view::add(&mut environment);
    environment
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
