//! What an editor asks of a workspace. Its buffers are laid over the files, so it gets what the command line would.

mod diagnose;
mod rename;
mod sample;
mod subject;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{CompletionList, DocumentSymbol, Hover, InlayHint, Position, Range, SemanticTokens, SignatureHelp};

use super::find::{File, Shelf};
use super::{Root, Workspace};
use crate::language::project::named_files::FileKind;
use crate::language::source::{Source, Span};
use crate::language::syntax::ast::Header;
use crate::tools::ide::completion::{self, Surroundings};
use crate::tools::ide::{FileRole, Model, file_names, highlight, hints, hover, navigation, outline, signature_help};

/// What an editor has said, besides the text of its buffers.
#[derive(Clone, Default)]
pub(crate) struct Editing {
    pub(crate) buffers: BTreeMap<PathBuf, Buffer>,
    /// The editor's folders, whose projects are checked even if none of their files is open.
    pub(crate) folders: Vec<PathBuf>,
    /// The data files that have been opened, the latest last.
    pub(crate) opened: Vec<PathBuf>,
    /// The data file whose values to show.
    pub(crate) sample: Option<String>,
    /// By their paths under each project's `rules/`.
    pub(crate) house_rules: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    pub(crate) is_rules: bool,
    pub(crate) has_byte_order_mark: bool,
}

impl Workspace {
    pub(crate) fn hover_at(&self, file: &Path, at: Position, as_markdown: bool) -> Option<Hover> {
        let subject = self.subject(file).ok()?;
        let sample = self.sample(&self.root_of_path(file), &subject);
        hover::hover(subject, sample, at, as_markdown)
    }

    pub(crate) fn completions_at(&self, file: &Path, at: Position) -> Option<CompletionList> {
        Some(completion::complete(&self.subject(file).ok()?, at, &Around { workspace: self, file }))
    }

    pub(crate) fn definition_at(&self, file: &Path, at: Position) -> Option<Vec<Span>> {
        let subject = self.subject(file).ok()?;
        let Some(name) = file_names::at(&subject, subject.positions().offset(at)) else {
            return navigation::definition(&subject, at);
        };
        let finder = self.store(&self.root_of_path(file)).ok()?.finder();
        let place = finder.find(&name.mention, name.kind).ok()?;
        Some(vec![finder.files(&place.home).read(&place.path).ok()?.span(0..0)])
    }

    pub(crate) fn references_at(&self, file: &Path, at: Position, with_declaration: bool) -> Option<Vec<Span>> {
        let project = self.files_in_view().into_iter().filter_map(|other| self.subject(&other).ok());
        navigation::references(&self.subject(file).ok()?, at, project, with_declaration)
    }

    #[cfg_attr(not(feature = "lsp"), allow(dead_code))]
    pub(crate) fn symbols_of(&self, file: &Path) -> Option<Vec<DocumentSymbol>> {
        outline::symbols(&self.subject(file).ok()?)
    }

    #[cfg_attr(not(feature = "lsp"), allow(dead_code))]
    pub(crate) fn tokens_of(&self, file: &Path) -> Option<SemanticTokens> {
        highlight::tokens(&self.subject(file).ok()?)
    }

    #[cfg_attr(not(feature = "lsp"), allow(dead_code))]
    pub(crate) fn hints_in(&self, file: &Path, range: Range) -> Option<Vec<InlayHint>> {
        let subject = self.subject(file).ok()?;
        let FileRole::Rules(_) = subject.role else { return None };
        hints::hints(&subject, &self.sample(&self.root_of_path(file), &subject)?, range)
    }

    #[cfg_attr(not(feature = "lsp"), allow(dead_code))]
    pub(crate) fn signature_at(&self, file: &Path, at: Position, as_offsets: bool) -> Option<SignatureHelp> {
        signature_help::signature_help(&self.subject(file).ok()?, at, as_offsets)
    }

    /// The file as it is, and its text once formatted.
    #[cfg(feature = "lsp")]
    pub(crate) fn formatted_buffer(&self, file: &Path) -> crate::language::diagnostic::Result<(Source, String)> {
        use crate::tools::format;
        let source = self.read_regular_file(file)?;
        let text = if self.is_rules(file) { format::rules(&source)? } else { format::data(&source)? };
        Ok((source, text))
    }

    /// The open files, and the rules and data of their projects, of the home project and of each of the editor's folders.
    pub(crate) fn files_in_view(&self) -> BTreeSet<PathBuf> {
        let mut paths: BTreeSet<PathBuf> = self.editing().buffers.keys().cloned().collect();
        let mut roots: BTreeSet<Root> = paths.iter().map(|path| self.root_of_path(path)).collect();
        roots.extend(self.editing().folders.iter().map(|folder| self.host.root_above(folder)));
        roots.insert(self.home_root.clone());
        for project in roots.iter().filter_map(|root| self.project(root).ok()) {
            let Some(folder) = project.files().folder() else { continue };
            for shelf in [Shelf::RULES, Shelf::DATA] {
                let listed = project.files().list_ending(shelf.folder, true, shelf.extension).unwrap_or_default();
                let inside = listed.iter().filter(|path| folder.regular_file(path).is_ok());
                paths.extend(inside.map(|path| folder.shown_path(path)));
            }
        }
        paths
    }

    fn editing(&self) -> &Editing {
        static NOTHING: Editing = Editing {
            buffers: BTreeMap::new(),
            folders: Vec::new(),
            opened: Vec::new(),
            sample: None,
            house_rules: Vec::new(),
        };
        self.options.editing.as_ref().unwrap_or(&NOTHING)
    }

    fn root_of_path(&self, file: &Path) -> Root {
        self.root_of(&File::Saved(file.to_owned()))
    }
}

struct Around<'a> {
    workspace: &'a Workspace,
    file: &'a Path,
}

impl Surroundings for Around<'_> {
    fn sheets(&self) -> Vec<Header> {
        let roots = [self.workspace.root_of_path(self.file), None];
        let headers = roots.iter().flat_map(|root| self.workspace.headers(root)).map(|(_, header)| header);
        headers.filter(|header| header.sheet.is_some()).collect()
    }

    fn file_names(&self, kind: FileKind, from: &Source) -> Vec<String> {
        let store = self.workspace.store(&self.workspace.root_of_path(self.file));
        store.map(|store| store.finder().names(kind, from)).unwrap_or_default()
    }

    fn model_with(&self, text: &str) -> Option<Arc<Model>> {
        self.workspace.with_source(self.file, text).ok()?.subject(self.file).ok()?.model().cloned()
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
