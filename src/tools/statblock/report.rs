//! Audits each block of a file, and words the outcome as diagnostics or as JSON.

use std::cell::OnceCell;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::block::{Block, Span, Unread};
use super::finding::Finding;
use super::infer::{self, Fit};
use super::page::Page;
use super::rules::Rules;
use crate::language::diagnostic::wording::{brief, counted};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::{NAME_BYTES, grouped};
use crate::language::sheet::Sheet;

/// The most figures that one diagnostic points at.
const LABELS: usize = 12;

/// The rules for each layout, made when a block first needs them. Most books have only one.
pub(crate) struct Auditor<'a> {
    sheet: Box<FindSheet<'a>>,
    modern: OnceCell<Result<Rules>>,
    classic: OnceCell<Result<Rules>>,
}

/// It is given the name of the usual sheet for a layout, and gives the one to use.
type FindSheet<'a> = dyn Fn(&str) -> Result<Sheet> + 'a;

/// What came of one block.
pub(crate) struct Report<'a> {
    pub(super) page: &'a Page,
    pub(super) block: &'a Block,
    pub(super) rules: &'a Rules,
    /// `None` if the block could not be read.
    pub(super) fit: Option<Fit<'a>>,
    pub(super) unread: Vec<Unread>,
}

impl<'s> Auditor<'s> {
    pub(crate) fn new(sheet: impl Fn(&str) -> Result<Sheet> + 's) -> Self {
        Auditor { sheet: Box::new(sheet), modern: OnceCell::new(), classic: OnceCell::new() }
    }

    /// Makes the rules for both layouts now.
    pub(crate) fn prepare(&self) -> Result<()> {
        self.rules(true).and(self.rules(false)).map(drop)
    }

    fn rules(&self, is_modern: bool) -> Result<&Rules> {
        let (rules, usual) = if is_modern { (&self.modern, "Creature") } else { (&self.classic, "Creature51") };
        rules.get_or_init(|| Rules::new((self.sheet)(usual)?)).as_ref().map_err(Clone::clone)
    }

    /// Hands `visit` the report on each block of a file, in order, until it fails.
    pub(crate) fn audit(&self, page: &Page, mut visit: impl FnMut(&Report<'_>) -> Result<()>) -> Result<()> {
        let armor_is_unstated = !page.names_armor;
        page.blocks.iter().try_for_each(|block| visit(&self.report(page, &Block { armor_is_unstated, ..block })?))
    }

    fn report<'a>(&'a self, page: &'a Page, block: &'a Block) -> Result<Report<'a>> {
        let rules = self.rules(block.modern)?;
        let mut unread = block.unread.clone();
        let fit = match (!block.abilities.is_empty()).then(|| infer::fit(rules, block)) {
            Some(Ok(fit)) => Some(fit),
            Some(Err(error)) => {
                let reason = error.diagnostics().first().map_or("", Diagnostic::message);
                unread.push(Unread::new(
                    "abilities",
                    format!("the rules refuse the creature: {reason}"),
                    block.name.span.clone(),
                ));
                None
            }
            None => {
                unread.retain(|unread| matches!(unread.field.as_str(), "abilities" | "block"));
                None
            }
        };
        unread.extend(fit.iter().flat_map(|fit| fit.unread.iter().cloned()));
        Ok(Report { page, block, rules, fit, unread })
    }
}

impl Report<'_> {
    pub(super) fn findings(&self) -> &[Finding] {
        self.fit.as_ref().map_or(&[], |fit| &fit.findings)
    }

    pub(crate) fn has_natural_armor(&self) -> bool {
        self.fit.as_ref().is_some_and(Fit::has_natural_armor)
    }

    pub(super) fn title(&self) -> String {
        if self.block.name.value.is_empty() {
            "a block with no name".to_owned()
        } else {
            format!("`{}`", brief(&self.block.name.value, NAME_BYTES))
        }
    }

    /// The findings, then what was unread, then with `strict` the unusual explanations.
    pub(crate) fn diagnostics(&self, strict: bool) -> Vec<Diagnostic> {
        let (title, at) = (self.title(), |span: &Span| self.page.source.span(span.clone()));
        let one_slip = |first: &Finding, next: &Finding| first.hint.is_some() && first.hint == next.hint;
        let mut diagnostics: Vec<_> = self.findings().chunk_by(one_slip).filter_map(|group| self.draw(group)).collect();
        for Unread { field, reason, span } in &self.unread {
            let message = match self.fit {
                Some(_) => format!("{title}: `{field}` is unread: {reason}"),
                None => format!("{title} is unread: {reason}"),
            };
            diagnostics.push(Diagnostic::new(Code::Unread, message).label(&at(span), "not checked"));
        }
        for oddity in self.fit.iter().filter(|_| strict).flat_map(|fit| &fit.oddities) {
            diagnostics.push(
                Diagnostic::new(Code::Unusual, format!("{title}: {}", oddity.reason))
                    .label(&at(&oddity.span), "possible, but unusual"),
            );
        }
        diagnostics
    }

    /// One diagnostic for findings that one slip would explain.
    fn draw(&self, group: &[Finding]) -> Option<Diagnostic> {
        let (first, rest) = group.split_first()?;
        let more =
            if rest.is_empty() { String::new() } else { format!(" (and {} like it)", counted(rest.len(), "figure")) };
        let mut diagnostic = Diagnostic::new(Code::Finding, format!("{}: {}{more}", self.title(), first.reason));
        let causes = group.iter().map(|finding| (finding, format!("the rules give {}", finding.derived)));
        let effects = group
            .iter()
            .flat_map(|finding| &finding.consequences)
            .map(|effect| (effect, format!("follows from the same slip; the rules give {}", effect.derived)));
        for (finding, text) in causes.chain(effects).take(LABELS) {
            diagnostic = diagnostic.label(&self.page.source.span(finding.span.clone()), text);
        }
        Some(match &first.hint {
            Some(hint) => diagnostic.help(hint),
            None => diagnostic,
        })
    }

    pub(crate) fn to_json(&self, strict: bool) -> Value {
        let fit = self.fit.as_ref();
        let mut report = json!({
            "name": self.block.name.value,
            "file": self.page.source.name(),
            "line": self.page.source.span(self.block.name.span.clone()).line(),
            "read": fit.is_some(),
            "sheet": self.rules.name(),
            "checked": fit.map_or(0, |fit| fit.checked),
            "findings": Value::from_iter(self.findings().iter().map(|finding| self.placed(finding, &finding.span))),
            "unread": Value::from_iter(self.unread.iter().map(|unread| self.placed(unread, &unread.span))),
        });
        if let Some(report) = report.as_object_mut().filter(|_| strict) {
            let oddities = fit.iter().flat_map(|fit| &fit.oddities);
            report.insert("unusual".to_owned(), oddities.map(|oddity| self.placed(oddity, &oddity.span)).collect());
        }
        report
    }

    fn placed(&self, item: &impl Serialize, span: &Span) -> Value {
        let (mut item, span) = (json!(item), self.page.source.span(span.clone()));
        if let Some(item) = item.as_object_mut() {
            item.extend([
                ("line".to_owned(), span.line().into()),
                ("column".to_owned(), self.page.column(&span).into()),
            ]);
        }
        item
    }
}

/// The totals of a run.
#[derive(Default)]
pub(crate) struct Counts {
    blocks: usize,
    read: usize,
    checked: usize,
    findings: usize,
    unread_fields: usize,
}

impl Counts {
    pub(crate) fn add(&mut self, report: &Report<'_>) {
        self.blocks += 1;
        if let Some(fit) = &report.fit {
            self.read += 1;
            self.checked += fit.checked;
            self.findings += fit.findings.len();
            self.unread_fields += report.unread.len();
        }
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn is_empty(&self) -> bool {
        self.blocks == 0
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn is_clean(&self) -> bool {
        self.read == self.blocks && self.findings + self.unread_fields == 0
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.read < self.blocks {
            write!(out, "{} of ", grouped(self.read))?;
        }
        let (blocks, values) = (counted(self.blocks, "block"), counted(self.checked, "value"));
        write!(out, "{blocks} read, {values} checked, {}", counted(self.findings, "finding"))?;
        match self.unread_fields {
            0 => Ok(()),
            fields => write!(out, ", {} unread", counted(fields, "field")),
        }
    }
}
