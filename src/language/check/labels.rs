//! `value as "text"`. Each text becomes a function of the locals that it reads, which only an explanation calls.
//!
//! The texts are checked after every formula, so a label can read any rule and never makes a cycle.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Binding, Checker, ExprId, ExprKind, Labelled, LocalId, Parameter, Role, RuleId, Scope, Viewer, reads};
use crate::language::source::Span;
use crate::language::syntax::ast;
use crate::language::value::{Domain, Type};

#[derive(Default)]
pub(super) struct Labels {
    waiting: Vec<Waiting>,
    /// The value of each block's `let`, and the first local that is declared within that value.
    lets: HashMap<LocalId, (ExprId, LocalId)>,
    /// The expressions that labels have copied from `let`s.
    copied: usize,
}

/// A text that is still to be checked, with all that it could see where it was written.
struct Waiting {
    function: RuleId,
    /// `None` if the formula around it was checked again.
    text: Option<Arc<ast::Expr>>,
    viewer: Viewer,
    base: Option<RuleId>,
    names: Vec<(Span, LocalId)>,
    /// The evaluation may never have needed these `let`s, so the function works them out for itself.
    lets: Vec<Binding>,
}

impl Labels {
    pub(super) fn note_let(&mut self, local: LocalId, value: ExprId, first_inner: LocalId) {
        self.lets.insert(local, (value, first_inner));
    }

    /// The value of a block's `let`.
    pub(super) fn let_value(&self, local: LocalId) -> Option<ExprId> {
        self.lets.get(&local).map(|&(value, _)| value)
    }

    pub(super) fn count(&self) -> usize {
        self.waiting.len()
    }

    pub(super) fn abandon_after(&mut self, count: usize) {
        for waiting in &mut self.waiting[count..] {
            waiting.text = None;
        }
    }
}

impl Checker<'_> {
    pub(super) fn labelled(
        &mut self,
        value: &ast::Expr,
        text: &Arc<ast::Expr>,
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let value = self.infer(value, hint);
        let mut names = Vec::new();
        reads::free_names(text, &mut Scope::new(), &mut |name, _| {
            names.extend(self.scope.get(name.text()).map(|local| (name.clone(), local)));
            true
        });
        let (parameters, lets) = self.locals_behind(names.iter().map(|&(_, local)| local), span);
        let function = self.add_rule(Role::Label, &text.span, &text.span, None);
        self.program.rules[function.0].parameters =
            parameters.iter().map(|&local| Parameter { local, domain: Domain::Any }).collect();
        let (viewer, base) = (self.viewer, self.base);
        self.labels.waiting.push(Waiting { function, text: Some(text.clone()), viewer, base, names, lets });

        let arguments = parameters.into_iter().map(|local| self.read_local(local, &text.span)).collect();
        self.node(ExprKind::Labelled(Box::new(Labelled { text: function, arguments, value })), self.ty(value), span)
    }

    /// The locals that have their values already, and the `let`s, that reading `locals` takes. Each in the order declared.
    fn locals_behind(&mut self, locals: impl Iterator<Item = LocalId>, span: &Span) -> (Vec<LocalId>, Vec<Binding>) {
        let (mut known, mut lets) = (Vec::new(), Vec::new());
        // A `let` reads only earlier locals, so taking the latest first meets each once.
        let mut waiting: BTreeSet<u32> = locals.map(|local| local.0).collect();
        while let Some(local) = waiting.pop_last().map(LocalId) {
            let Some(&(value, first_inner)) = self.labels.lets.get(&local) else {
                known.push(local);
                continue;
            };
            self.labels.copied += self.program[value].weight as usize;
            if self.gives_up(self.labels.copied, span) {
                break;
            }
            lets.push(Binding { local, value, lazy: true });
            let mut parts = vec![value];
            while let Some(part) = parts.pop() {
                match &self.program[part].kind {
                    ExprKind::Local(outer) if outer.0 < first_inner.0 => _ = waiting.insert(outer.0),
                    kind => kind.for_each_child(|child| parts.push(child)),
                }
            }
        }
        known.reverse();
        lets.reverse();
        (known, lets)
    }

    pub(super) fn define_labels(&mut self) {
        while let Some(Waiting { function, text, viewer, base, names, lets }) = self.labels.waiting.pop() {
            (self.viewer, self.base) = (viewer, base);
            for (name, local) in names {
                self.scope.bind(name.text(), local);
            }
            let span = self.program[function].span.clone();
            let mut body = match text {
                Some(text) => self.check(&text, &Type::Text),
                None => self.constant(Default::default(), Type::Never, &span),
            };
            self.scope.leave(0);
            if !lets.is_empty() {
                body = self.node(ExprKind::Block(lets, body), Type::Text, &span);
            }
            self.finish_rule(function, body);
            self.program.order.push(function);
        }
    }
}
