//! Stacks `override` and `extend` on what they change.
//!
//! Invariant: two changes to one thing are applied only if their files have an order: a house rule after every sheet, a sheet
//! after the one it extends, and a file after those it uses. Nothing is ever settled by name or by position.

use super::declare::{Declarations, Written};
use super::precedence::Precedence;
use super::{Checker, Layer, Module, Role, RuleId, Target, Viewer};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::ast::{Formula, Item};

impl Checker<'_> {
    pub(super) fn apply_overrides(&mut self, modules: &[Module], all: &mut Declarations<'_>) {
        let mut changes = std::mem::take(&mut all.changes);
        let mut precedence = Precedence::new(modules);
        // Within one file, rows are replaced before they are added to.
        let adds_rows = |change: &Written<'_>| matches!(change.declaration.item, Item::Rows { replaces: false, .. });
        changes.sort_by_key(|change| (change.viewer.rank, precedence.position(change.module), adds_rows(change)));
        for change in changes {
            self.viewer = change.viewer;
            let outcome = match &change.declaration.item {
                Item::Formula(formula) => self.override_rule(formula, change, &mut precedence, all),
                Item::Rows { name, path, replaces } => {
                    self.change_rows(name, self.layer(change.module, path), *replaces, &mut precedence, all)
                }
                _ => Ok(()),
            };
            self.errors.take(outcome);
        }
        for id in 0..self.program.rules.len() {
            if let Some(base) = self.program.rules[id].base {
                self.program.rules[id].current = self.program.current(base);
            }
        }
    }

    fn override_rule<'m>(
        &mut self,
        formula: &Formula,
        change: Written<'m>,
        precedence: &mut Precedence<'_>,
        all: &mut Declarations<'m>,
    ) -> Result<(), Diagnostic> {
        let name = &formula.name;
        let Some(first) = self.changed_rule(name)? else { return Ok(()) };
        let base = self.program.current(first);
        if !precedence.comes_after(change.module, all.rules[base.0].module) {
            return Err(unordered(name.text(), name, &self.program[base].name));
        }
        let rule =
            self.add_rule(self.program[base].role, name, &change.declaration.span, change.declaration.doc.clone());
        self.program.rules[rule.0].base = Some(base);
        self.program.rules[first.0].current = rule;
        self.refer(name, Target::Rule(base));
        all.rules.push(change);
        Ok(())
    }

    /// The rule that a change names; `None` if that has been reported or excused.
    fn changed_rule(&mut self, name: &Span) -> Result<Option<RuleId>, Diagnostic> {
        self.refuse_in_root_sheet(name)?;
        let (viewer, rule) = (self.viewer, self.program.names.rule(name.text(), self.viewer));
        if rule.is_none() {
            self.report_unknown(name, |program, _| match program.names.any_rule(name.text()) {
                Some(hidden) => super::expression::hidden(name, &program[hidden].name),
                None => no_target(name).suggest(name, program.names_seen_by(viewer)),
            });
        }
        Ok(rule)
    }

    fn refuse_in_root_sheet(&self, name: &Span) -> Result<(), Diagnostic> {
        if self.viewer.rank > 0 {
            return Ok(());
        }
        Err(Diagnostic::new(
            Code::NothingInherited,
            format!("`{}` cannot be changed here, since this sheet extends no other", name.text()),
        )
        .label(name, "in a root sheet")
        .help("edit the declaration itself, or move this to a file that starts with `extends`"))
    }

    pub(super) fn layer(&self, module: usize, path: &Span) -> Layer {
        let rank = self.viewer.rank;
        Layer { module, path: path.clone(), after: Vec::new(), rank, in_house_rule: rank == Viewer::HOUSE_RULE }
    }

    fn change_rows(
        &mut self,
        name: &Span,
        mut layer: Layer,
        replaces: bool,
        precedence: &mut Precedence<'_>,
        all: &Declarations<'_>,
    ) -> Result<(), Diagnostic> {
        let Some(feed) = self.changed_feed(name, all)? else { return Ok(()) };
        let layers = &mut self.program.feeds[feed].layers;
        let follows = |index: &usize| {
            precedence.comes_after(layer.module, layers[*index].module)
                || (*index == 0 && layers[0].module == layer.module && !replaces)
        };
        let (after, beside): (Vec<usize>, Vec<usize>) = (0..layers.len()).partition(follows);
        // Two additions may stand side by side; they clash only if they give the same row.
        if let Some(&other) = beside.iter().find(|&&index| replaces || index == 0) {
            return Err(unordered(name.text(), &layer.path, &layers[other].path));
        }
        if replaces {
            layers.clear();
        } else {
            layer.after = after;
        }
        layers.push(layer);
        Ok(())
    }

    fn changed_feed(&mut self, name: &Span, all: &Declarations<'_>) -> Result<Option<usize>, Diagnostic> {
        self.refuse_in_root_sheet(name)?;
        let (target, written, declared) = if name.text().starts_with(char::is_uppercase) {
            let Some(id) = self.program.names.named_type(name.text(), self.viewer) else {
                self.report_unknown(name, |program, _| {
                    no_target(name).suggest(name, program.types.all.iter().map(|named| named.name.text()))
                });
                return Ok(None);
            };
            (Target::Type(id), all.types[id.0], self.program.types[id].name.clone())
        } else {
            let Some(rule) = self.changed_rule(name)? else { return Ok(None) };
            (Target::Rule(rule), all.rules[rule.0], self.program[rule].name.clone())
        };
        self.refer(name, target);
        let is_formula = matches!(target, Target::Rule(rule) if self.program[rule].role != Role::Constant);
        written.feed.map(Some).ok_or_else(|| {
            let help = if is_formula {
                format!("write `override {} = ...`", name.text())
            } else {
                "only a `table` takes rows from files".to_owned()
            };
            Diagnostic::new(Code::NotATable, format!("`{}` is not read from a file", name.text()))
                .label(name, "given a file here")
                .label(&declared, "declared here")
                .help(help)
        })
    }
}

fn no_target(name: &Span) -> Diagnostic {
    Diagnostic::new(Code::MissingTarget, format!("there is no `{}` to change", name.text()))
        .label(name, "not inherited")
        .help("to add something new, declare it with `let`, `output`, `fn` or `table`")
}

/// The error for two changes to `name` whose files have no order.
pub(crate) fn unordered(name: &str, second: &Span, first: &Span) -> Diagnostic {
    let file = |span: &Span| span.source().name().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let help = if first.source() == second.source() {
        "merge the two into one".to_owned()
    } else {
        format!("say which comes last: to build on the other, add `use \"{}\"` to `{}`", file(first), file(second))
    };
    Diagnostic::new(Code::OverrideConflict, format!("`{name}` is set in two places, and neither comes after the other"))
        .label(second, "set here")
        .label(first, "and here")
        .help(help)
}
