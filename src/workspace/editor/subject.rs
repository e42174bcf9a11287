//! What a file is, and which sheet gives it its meaning.

use std::path::Path;
use std::sync::Arc;

use super::has_extension;
use crate::language::data::{self, Directive};
use crate::language::diagnostic::{Diagnostic, Errors, Result};
use crate::language::project::Catalogue;
use crate::language::project::file_system::{EntryKind, FileSystem, unreadable};
use crate::language::sheet::argument;
use crate::language::source::{Source, Span};
use crate::language::syntax::{self, ast::Header};
use crate::tools::ide::{FileRole, Model, Subject, data_words};
use crate::workspace::find::File;
use crate::workspace::sheets::Compiled;
use crate::workspace::{Root, Workspace};

impl Workspace {
    pub(super) fn subject(&self, path: &Path) -> Result<Subject, Diagnostic> {
        let (source, root) = (self.read_regular_file(path)?, self.root_of_path(path));
        let buffer = self.editing().buffers.get(path);
        let role = if self.is_rules(path) {
            FileRole::Rules(self.model_of_rules(&root, &source))
        } else {
            self.role_of_data(&root, &source)
        };
        Ok(Subject::new(source, role, buffer.is_some_and(|buffer| buffer.has_byte_order_mark)))
    }

    pub(super) fn is_rules(&self, path: &Path) -> bool {
        self.editing().buffers.get(path).map_or_else(|| has_extension(path, "rules"), |buffer| buffer.is_rules)
    }

    /// To read a pipe would hang the editor.
    pub(super) fn read_regular_file(&self, path: &Path) -> Result<Source, Diagnostic> {
        if self.host.files.kind(path) != Some(EntryKind::File) {
            return Err(unreadable(&path.to_string_lossy(), &std::io::ErrorKind::NotFound.into()));
        }
        self.host.read(&File::Saved(path.to_owned()))
    }

    fn model_of_rules(&self, root: &Root, source: &Source) -> Arc<Model> {
        let alone = |cause| Arc::new(Model::alone(source, cause));
        match syntax::parse_header(source) {
            Some(header) => self.model_of_header(root, source, &header).unwrap_or_else(|cause| alone(Some(cause))),
            None => self.reader_of(root, source).unwrap_or_else(|| alone(None)),
        }
    }

    pub(super) fn role_of_data(&self, root: &Root, source: &Source) -> FileRole {
        if let Some(model) = self.model_of_variant(root, source).filter(|model| !model.reads(source)) {
            return FileRole::Instance(model);
        }
        let cause = match data_words::head(source).map(|name| self.model(root, &name)) {
            Some(Ok(model)) if !model.reads(source) => return FileRole::Instance(model),
            Some(Err(cause)) => Some(cause),
            Some(Ok(_)) | None => None,
        };
        let Some(model) = self.reader_of(root, source) else { return FileRole::Stray(cause) };
        let names_it = |path: &Span| model.named_by("data", path).iter().any(|file| file.name() == source.name());
        match model.program().feeds.iter().find(|feed| feed.layers.iter().any(|layer| names_it(&layer.path))) {
            Some(feed) => FileRole::Table(model.clone(), feed.fills.clone()),
            None => FileRole::Stray(cause),
        }
    }

    /// For data whose parents or house rules have a say in its sheet. `None` if those cannot be found.
    pub(super) fn model_of_variant(&self, root: &Root, source: &Source) -> Option<Arc<Model>> {
        let mut tokens = data::tokens(source.text(), source.whole().range());
        tokens.find(|token| Directive::named(source.text()[token.clone()].trim_matches('"')).is_some())?;
        let (store, node) = (self.store(root).ok()?, data::parse(source, &mut Errors::default())?);
        let sheet = store.sheet_of(&node).ok()?;
        if sheet.identity().with.is_empty() {
            return self.model(root, &argument("sheet", sheet.name())).ok();
        }
        let key = format!("with {}", sheet.address());
        model_of(&*self.compiled_by(root, &key, |_| store.analyse_like(&sheet)).ok()?).ok()
    }

    pub(super) fn model(&self, root: &Root, name: &Span) -> Result<Arc<Model>> {
        model_of(&*self.compiled(root, name)?)
    }

    fn model_of_header(&self, root: &Root, source: &Source, header: &Header) -> Result<Arc<Model>> {
        let folder = Path::new(source.name()).parent().and_then(|folder| self.path_in_project(root, folder));
        match &header.sheet {
            Some(name) if folder.as_deref() == Some("rules") => self.model(root, name),
            _ => model_of(&*self.compiled_by(root, source.name(), |project| project.analyse_file(source, header))?),
        }
    }

    /// The first sheet or house rule that is built from a file without a header.
    fn reader_of(&self, root: &Root, part: &Source) -> Option<Arc<Model>> {
        let path = Path::new(part.name());
        self.path_in_project(root, path)?;
        let (name, mut headers) = (path.file_name()?.to_string_lossy(), self.headers(root));
        headers.extend(self.house_rules_in_folders(root));
        // Each guess costs a check, so one that mentions the file goes first.
        headers.sort_by_cached_key(|(source, header)| (header.extends.is_some(), !source.text().contains(&*name)));
        let mut models = headers.iter().filter_map(|(source, header)| self.model_of_header(root, source, header).ok());
        models.find(|model| model.reads(part))
    }

    /// Those under `rules/variants/` and the like, which no catalogue lists.
    fn house_rules_in_folders(&self, root: &Root) -> Vec<(Source, Header)> {
        let Ok(project) = self.project(root) else { return Vec::new() };
        let paths = project.files().list_ending("rules", true, ".rules").unwrap_or_default();
        let nested = paths.iter().filter(|path| path.matches('/').count() > 1);
        let sources = nested.filter_map(|path| project.files().read(path).ok());
        sources.filter_map(|source| syntax::parse_header(&source).map(|header| (source, header))).collect()
    }

    pub(super) fn path_in_project(&self, root: &Root, file: &Path) -> Option<String> {
        self.project(root).ok()?.path_of(file)
    }

    /// The project's own sheets and house rules.
    pub(super) fn headers(&self, root: &Root) -> Vec<(Source, Header)> {
        let Ok(project) = self.project(root) else { return Vec::new() };
        Catalogue::new(project.files()).files.into_iter().filter_map(|file| Some((file.source, file.header?))).collect()
    }
}

fn model_of(compiled: &Compiled) -> Result<Arc<Model>> {
    Errors::default().or_some(compiled.model.clone())
}
