//! The diagnostics on show. Checking one file may find errors in others, so each is kept under both: the file that it is
//! in, and the file whose check found it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Diagnostic, PublishDiagnosticsParams, TextEdit,
    Uri, WorkspaceEdit,
};

use super::editor::Editor;
use super::findings::Finding;
use super::protocol::uri;

#[derive(Default)]
pub(super) struct Reports {
    /// For each file, its findings by the file checked.
    findings: HashMap<PathBuf, BTreeMap<PathBuf, Vec<Finding>>>,
    /// For each file checked, the files that it has findings in.
    reach: HashMap<PathBuf, BTreeSet<PathBuf>>,
    /// What the editor was last sent, unless that was nothing.
    shown: HashMap<PathBuf, (Uri, Vec<Diagnostic>)>,
    /// Files whose findings may differ from what is shown.
    touched: BTreeSet<PathBuf>,
}

impl Reports {
    /// Puts a fresh check of a file in place of the last.
    pub(super) fn record(&mut self, checked: &Path, findings: Vec<Finding>) {
        for file in self.reach.remove(checked).into_iter().flatten() {
            self.findings.get_mut(&file).and_then(|by_check| by_check.remove(checked));
            self.touched.insert(file);
        }
        for finding in findings {
            self.reach.entry(checked.to_owned()).or_default().insert(finding.file.clone());
            self.touched.insert(finding.file.clone());
            self.findings.entry(finding.file.clone()).or_default().entry(checked.to_owned()).or_default().push(finding);
        }
    }

    /// Drops all that was found in a file, by whichever check.
    pub(super) fn clear(&mut self, file: &Path) {
        self.findings.remove(file);
        self.touched.insert(file.to_owned());
    }

    /// Drops the checks of files that are no longer there.
    pub(super) fn keep_checks_of(&mut self, files: &BTreeSet<PathBuf>) {
        let gone: Vec<PathBuf> = self.reach.keys().filter(|checked| !files.contains(*checked)).cloned().collect();
        gone.iter().for_each(|checked| self.record(checked, Vec::new()));
    }

    /// The diagnostics that have changed. Those of `edited` files go in any case, to say which version they are for.
    pub(super) fn news(&mut self, editor: &Editor, edited: &BTreeSet<PathBuf>) -> Vec<PublishDiagnosticsParams> {
        let mut news = Vec::new();
        for file in std::mem::take(&mut self.touched).union(edited) {
            let diagnostics: Vec<Diagnostic> = self.in_file(file).map(|finding| finding.diagnostic.clone()).collect();
            let (last_uri, last) = self.shown.remove(file).unzip();
            let version = editor.state().documents.get(file).map(|open| open.version);
            // A buffer that has closed is cleared by the address that it had.
            let Some(uri) = last_uri.filter(|_| version.is_none()).or_else(|| editor.uri(file)) else { continue };
            if edited.contains(file) || last.unwrap_or_default() != diagnostics {
                news.push(PublishDiagnosticsParams::new(uri.clone(), diagnostics.clone(), version));
            }
            self.shown.extend((!diagnostics.is_empty()).then(|| (file.clone(), (uri, diagnostics))));
        }
        news
    }

    /// In reading order, and each once, though every sheet that shares a file finds its errors.
    fn in_file(&self, file: &Path) -> impl Iterator<Item = &Finding> {
        let (all, mut seen) =
            (self.findings.get(file).into_iter().flat_map(BTreeMap::values).flatten(), HashSet::new());
        let mut distinct: Vec<&Finding> =
            all.filter(|finding| seen.insert((finding.diagnostic.range, &finding.diagnostic.message))).collect();
        distinct.sort_by_key(|finding| (finding.diagnostic.range.start, &finding.diagnostic.message));
        distinct.into_iter()
    }

    /// The fixes for the diagnostics on the lines asked about.
    pub(super) fn quick_fixes(&self, params: CodeActionParams) -> Option<Vec<CodeActionOrCommand>> {
        let is_wanted = params.context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QUICKFIX));
        let action = |Finding { diagnostic, fix, .. }: &Finding| {
            let is_near = diagnostic.range.start.line <= params.range.end.line
                && params.range.start.line <= diagnostic.range.end.line;
            let fix = fix.as_ref().filter(|_| is_wanted && is_near)?;
            let edit = TextEdit::new(fix.location.range, fix.replacement.clone());
            Some(CodeActionOrCommand::CodeAction(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic.clone()]),
                edit: Some(WorkspaceEdit::new([(fix.location.uri.clone(), vec![edit])].into())),
                is_preferred: Some(true),
                ..CodeAction::default()
            }))
        };
        Some(self.in_file(&uri::to_path(&params.text_document.uri)).filter_map(action).collect())
    }
}
