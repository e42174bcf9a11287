//! Which sheets and house rules a project has, from the headers of `rules/*.rules`.

use super::{Files, Project};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::limits::CATALOGUE_BYTES;
use crate::language::source::{Source, Span};
use crate::language::syntax::{self, ast::Header, token};

pub(crate) struct Catalogue<'a> {
    pub(crate) home: &'a Files,
    pub(crate) files: Vec<RulesFile<'a>>,
    /// Of files that may define a sheet, but cannot be read far enough to tell.
    pub(crate) errors: Errors,
}

/// A catalogue in a form that its project can keep.
#[derive(Debug)]
pub(super) struct Headers {
    files: Vec<(String, Source, Option<Header>)>,
    errors: Errors,
}

#[derive(Clone)]
pub(crate) struct RulesFile<'a> {
    pub(crate) home: &'a Files,
    pub(crate) path: String,
    pub(crate) source: Source,
    pub(crate) header: Option<Header>,
}

impl<'a> RulesFile<'a> {
    pub(super) fn new(home: &'a Files, path: String, source: Source) -> Self {
        Self { home, path, header: syntax::parse_header(&source), source }
    }

    pub(crate) fn sheet(&self) -> Option<&Span> {
        self.header.as_ref()?.sheet.as_ref()
    }

    pub(crate) fn extends(&self) -> Option<&Span> {
        self.header.as_ref()?.extends.as_ref()
    }

    /// The sheet that it changes, if it is a house rule.
    pub(crate) fn house_rule_of(&self) -> Option<&Span> {
        self.extends().filter(|_| self.sheet().is_none())
    }

    fn has_broken_header(&self) -> bool {
        let text = self.source.text();
        let first = || token::scan(text).find(|token| !token.is_comment());
        let is_meant_for_sheet = |word: &str| word == "sheet" || wording::closest(word, ["sheet"]).is_some();
        self.header.is_none()
            && first().is_some_and(|first| is_meant_for_sheet(first.text(text)) || text.contains('\0'))
    }
}

impl<'a> Catalogue<'a> {
    pub(crate) fn new(home: &'a Files) -> Self {
        let Some(kept) = &home.headers else { return Self::read(home) };
        let Headers { files, errors } = kept.get_or_init(|| {
            let Self { files, errors, .. } = Self::read(home);
            Headers { files: files.into_iter().map(|file| (file.path, file.source, file.header)).collect(), errors }
        });
        let files = files.iter().cloned().map(|(path, source, header)| RulesFile { home, path, source, header });
        Self { home, files: files.collect(), errors: errors.clone() }
    }

    fn read(home: &'a Files) -> Self {
        let (mut files, mut errors, mut bytes) = (Vec::new(), Errors::default(), 0);
        for path in errors.take(home.list_ending("rules", false, ".rules")).unwrap_or_default() {
            if errors.is_full() {
                break;
            }
            let source = errors.take(home.read(&path));
            bytes += source.as_ref().map_or(0, |source| source.text().len());
            if bytes > CATALOGUE_BYTES {
                let message = format!(
                    "`{}` is past the limit of {} MiB for a project's rules",
                    home.name("rules"),
                    CATALOGUE_BYTES >> 20
                );
                errors.push(Diagnostic::new(Code::Limit, message).help("split it into several projects"));
                return Self { home, files: Vec::new(), errors };
            }
            let Some(source) = source else { continue };
            let file = RulesFile::new(home, path, source);
            if file.has_broken_header() {
                syntax::parse_file(&file.source, &mut errors);
            }
            files.push(file);
        }
        Self { home, files, errors }
    }

    fn sheet(&self, name: &str) -> Result<Option<&RulesFile<'a>>> {
        let named = |same: &dyn Fn(&str) -> bool| {
            self.files.iter().filter(|file| file.sheet().is_some_and(|sheet| same(sheet.text()))).collect::<Vec<_>>()
        };
        let exact = named(&|sheet| sheet == name);
        match if exact.is_empty() { named(&|sheet| wording::folded(sheet) == wording::folded(name)) } else { exact }[..]
        {
            // Falling back on the built-in sheet would hide the user's own, broken one.
            [] => self.errors.clone().or(None),
            [only] => Ok(Some(only)),
            ref several => {
                let error = Diagnostic::new(Code::RepeatedName, format!("the sheet `{name}` is defined in two files"))
                    .help("rename one, or make it a house rule with `extends`");
                Err(several
                    .iter()
                    .take(2)
                    .filter_map(|file| file.sheet())
                    .fold(error, |error, sheet| error.label(sheet, "defined here"))
                    .into())
            }
        }
    }
}

/// A project's catalogue and then the built-in one, each read when first needed.
pub(super) struct Catalogues<'a> {
    project: &'a Project,
    read: Vec<Catalogue<'a>>,
}

impl<'a> Catalogues<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, read: Vec::new() }
    }

    pub(super) fn sheet(&mut self, name: &Span) -> Result<RulesFile<'a>> {
        for (layer, home) in self.project.layers().enumerate() {
            if layer == self.read.len() {
                self.read.push(Catalogue::new(home));
            }
            if let Some(file) = self.read[layer].sheet(name.text())? {
                return Ok(file.clone());
            }
        }
        let sheets =
            self.read.iter().flat_map(|catalogue| &catalogue.files).filter_map(|file| Some(file.sheet()?.text()));
        let error =
            Diagnostic::new(Code::UnknownSheet, format!("there is no sheet `{}`", wording::brief(name.text(), 60)));
        let error = error.label(name, "no file in `rules/` declares this");
        Err(match name.text() {
            "Expected" => error.help("an expected file is run by `rulec lock`"),
            _ => error.suggest(name, sheets),
        }
        .into())
    }

    /// A file by its path, without reading it again if it is in a catalogue.
    pub(super) fn file(&self, home: &'a Files, path: &str) -> Result<RulesFile<'a>, Diagnostic> {
        let listed = self.read.iter().filter(|catalogue| std::ptr::eq(catalogue.home, home)).find_map(|catalogue| {
            catalogue
                .files
                .binary_search_by(|file| file.path.as_str().cmp(path))
                .ok()
                .map(|index| catalogue.files[index].clone())
        });
        listed.map_or_else(|| Ok(RulesFile::new(home, path.to_owned(), home.read(path)?)), Ok)
    }
}
