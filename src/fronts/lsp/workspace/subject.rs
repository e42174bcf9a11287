//! What a file is, and which sheet gives it its meaning.

use std::path::Path;
use std::rc::Rc;

use super::data_words;
use super::{Model, Root, Workspace, has_extension};
use crate::language::check::Fills;
use crate::language::diagnostic::{Diagnostic, Error, Result};

use crate::language::project::Catalogue;
use crate::language::source::{Source, Span};
use crate::language::syntax::{self, ast::Header};

pub(crate) struct Subject {
    pub(crate) source: Source,
    pub(crate) root: Root,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    Rules(Rc<Model>),
    /// The inputs of one creature or thing.
    Instance(Rc<Model>),
    /// The rows of a table, or a constant.
    Feed(Rc<Model>, Fills),
    /// RON that no sheet reads, and why not if it names one.
    Stray(Option<Error>),
}

impl Subject {
    pub(crate) fn model(&self) -> Option<&Rc<Model>> {
        match &self.kind {
            Kind::Rules(model) | Kind::Instance(model) | Kind::Feed(model, _) => Some(model),
            Kind::Stray(_) => None,
        }
    }
}

impl Workspace {
    pub(crate) fn subject(&self, path: &Path) -> Result<Subject, Diagnostic> {
        let (source, root) = (self.read(path)?, self.root_of(path));
        let is_rules = self.editor.documents.get(path).map_or(has_extension(path, "rules"), |open| open.is_rules);
        let kind = if is_rules { Kind::Rules(self.model_of_rules(&root, &source)) } else { self.data(&root, &source) };
        Ok(Subject { source, root, kind })
    }

    fn model_of_rules(&self, root: &Root, source: &Source) -> Rc<Model> {
        let model = match syntax::parse_header(source) {
            Some(header) => self.model_of_header(root, source, &header).map_err(Some),
            None => self.reader_of(root, source).ok_or(None),
        };
        model.unwrap_or_else(|cause| Rc::new(Model::alone(source, cause)))
    }

    fn data(&self, root: &Root, source: &Source) -> Kind {
        let cause = match data_words::head(source).map(|name| self.sheet(root, &name)) {
            Some(Ok(model)) if !model.reads(source) => return Kind::Instance(model),
            other => other.and_then(Result::err),
        };
        let feed = self.reader_of(root, source).and_then(|model| {
            let names_it = |path: &Span| model.named_by("data", path).iter().any(|file| file.name() == source.name());
            let feed =
                model.program().feeds.iter().find(|feed| feed.layers.iter().any(|layer| names_it(&layer.path)))?;
            Some(Kind::Feed(model.clone(), feed.fills.clone()))
        });
        feed.unwrap_or(Kind::Stray(cause))
    }

    pub(super) fn sheet(&self, root: &Root, name: &Span) -> Result<Rc<Model>> {
        let analyse = || self.project(root).analyse(name).map(Model::new).map(Rc::new);
        self.memory.models.try_get((root.clone(), name.text().to_owned()), analyse)
    }

    fn model_of_header(&self, root: &Root, source: &Source, header: &Header) -> Result<Rc<Model>> {
        let folder = Path::new(source.name()).parent();
        match &header.sheet {
            Some(name) if root.as_ref().is_some_and(|root| folder == Some(&root.join("rules"))) => {
                self.sheet(root, name)
            }
            _ => self.memory.models.try_get((root.clone(), source.name().to_owned()), || {
                self.project(root).analyse_file(source, header).map(Model::new).map(Rc::new)
            }),
        }
    }

    /// The first sheet or house rule that is built from a file without a header.
    fn reader_of(&self, root: &Root, part: &Source) -> Option<Rc<Model>> {
        let inside = Path::new(part.name()).strip_prefix(root.as_ref()?).ok()?;
        let name = inside.file_name()?.to_string_lossy();
        let mut headers = self.headers(root).to_vec();
        // Each guess costs a check, so one that mentions the file goes first.
        headers.sort_by_cached_key(|(source, header)| (header.extends.is_some(), !source.text().contains(&*name)));
        let models = headers.iter().filter_map(|(source, header)| self.model_of_header(root, source, header).ok());
        models.into_iter().find(|model| model.reads(part))
    }

    /// The project's own sheets and house rules.
    fn headers(&self, root: &Root) -> Rc<[(Source, Header)]> {
        self.memory.headers.get(root.clone(), || {
            let project = self.project(root);
            Catalogue::new(project.files())
                .files
                .into_iter()
                .filter_map(|file| Some((file.source, file.header?)))
                .collect()
        })
    }

    /// The headers of the sheets that a project can use, the built-in ones among them.
    pub(crate) fn sheets(&self, root: &Root) -> Vec<Header> {
        let headers = [self.headers(root), self.headers(&None)];
        let headers = headers.iter().flat_map(|headers| headers.iter()).map(|(_, header)| header);
        headers.filter(|header| header.sheet.is_some()).cloned().collect()
    }
}
