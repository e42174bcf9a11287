//! Gathers every declaration under its name, before any is looked into. This is why their order never matters.

use std::collections::HashSet;

use super::{Checker, ExprId, Feed, Fills, Module, Role, Rule, RuleId, Viewer, hiding, repeated, type_names};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::ast::{Declaration, Item, Keyword};
use crate::language::value::{Kind, Named, Type, TypeId};

/// The syntax of each rule and type, by its id.
#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub(super) rules: Vec<Written<'a>>,
    pub(super) types: Vec<Written<'a>>,
    /// Those that change another: `override` and `extend`.
    pub(super) changes: Vec<Written<'a>>,
    pub(super) hints: Vec<Written<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) declaration: &'a Declaration,
    pub(super) module: usize,
    pub(super) viewer: Viewer,
    /// Its place in the program's feeds, for a table or a constant.
    pub(super) feed: Option<usize>,
}

impl Checker<'_> {
    pub(super) fn declare<'m>(&mut self, modules: &'m [Module]) -> Declarations<'m> {
        let mut declarations = Declarations::default();
        for (index, module) in modules.iter().enumerate() {
            self.viewer = module.viewer;
            for declaration in &module.file.declarations {
                self.declare_one(
                    Written { declaration, module: index, viewer: module.viewer, feed: None },
                    &mut declarations,
                );
            }
        }
        self.keep_outermost_tests(modules, &declarations.rules);
        declarations
    }

    /// Keeps the tests of the sheets or house rules that nothing here builds on.
    fn keep_outermost_tests(&mut self, modules: &[Module], rules: &[Written<'_>]) {
        let last_rank = modules.iter().map(|module| module.viewer.rank).max();
        let mut built_on = HashSet::new();
        for module in modules {
            let units = module.uses.iter().map(|&used| modules[used].viewer.unit);
            built_on.extend(units.filter(|&unit| unit != module.viewer.unit));
        }
        self.program.tests.retain(|test| {
            let Viewer { rank, unit } = rules[test.0].viewer;
            Some(rank) == last_rank && !built_on.contains(&unit)
        });
    }

    fn declare_one<'m>(&mut self, written: Written<'m>, all: &mut Declarations<'m>) {
        match &written.declaration.item {
            Item::Header(_) | Item::Use { .. } => {}
            Item::Enum { name, .. } => all.types.extend(self.declare_type(Kind::Enum, name, written)),
            Item::Record { name, .. } => all.types.extend(self.declare_type(Kind::Record, name, written)),
            Item::Table { name, .. } => all.types.extend(self.declare_type(Kind::Table, name, written)),
            Item::Constant { name, .. } => all.rules.extend(self.declare_rule(Role::Constant, name, written)),
            Item::Input { name, default, .. } => {
                let role = Role::Input { position: self.program.input_rules.len(), required: default.is_none() };
                all.rules.extend(self.declare_rule(role, name, written));
            }
            Item::Formula(formula) => match formula.keyword {
                Keyword::Let => all.rules.extend(self.declare_rule(Role::Let, &formula.name, written)),
                Keyword::Output => all.rules.extend(self.declare_rule(Role::Output, &formula.name, written)),
                Keyword::Fn => all.rules.extend(self.declare_rule(Role::Function, &formula.name, written)),
                Keyword::Override => all.changes.push(written),
            },
            Item::Require { condition, .. } => {
                let rule = self.declare_unnamed(Role::Require, &condition.span, written, all);
                self.program.requires.push(rule);
            }
            Item::Warn { condition, .. } => {
                let rule = self.declare_unnamed(Role::Warn, &condition.span, written, all);
                self.program.warns.push(rule);
            }
            Item::Test { name, .. } => {
                let rule = self.declare_unnamed(Role::Test, name, written, all);
                self.program.tests.push(rule);
            }
            Item::Hint { .. } => all.hints.push(written),
            Item::Rows { .. } => all.changes.push(written),
        }
    }

    fn declare_unnamed<'m>(
        &mut self,
        role: Role,
        at: &Span,
        written: Written<'m>,
        all: &mut Declarations<'m>,
    ) -> RuleId {
        all.rules.push(written);
        self.add_rule(role, at, &written.declaration.span, written.declaration.doc.clone())
    }

    fn declare_type<'m>(&mut self, kind: Kind, name: &Span, mut written: Written<'m>) -> Option<Written<'m>> {
        if type_names::RESERVED.contains(&name.text()) {
            let error = Diagnostic::new(Code::RepeatedName, format!("`{}` is a built-in type", name.text()));
            self.errors.push(error.label(name, "declared again here").help("choose another name"));
            return None;
        }
        match self.program.names.type_and_rank(name.text(), self.viewer) {
            Some((first, rank)) if rank == self.viewer.rank => {
                self.errors.push(repeated("type", name, &self.program.types[first].name));
                return None;
            }
            Some((inherited, _)) => self.hide_type(name, inherited),
            None => {}
        }
        let id = TypeId(self.program.types.all.len());
        self.program.types.all.push(Named::new(kind, name.clone(), written.declaration.doc.clone()));
        self.program.names.add_type(name.text(), id, self.viewer);
        if let Item::Table { path, fields, .. } = &written.declaration.item {
            written.feed = Some(self.add_feed(name, Fills::Table(id), fields.len(), written.module, path));
        }
        Some(written)
    }

    fn declare_rule<'m>(&mut self, role: Role, name: &Span, mut written: Written<'m>) -> Option<Written<'m>> {
        let namesake = self.program.names.rule_and_owner(name.text(), self.viewer);
        if let Some((first, owner)) = namesake
            && owner.rank == self.viewer.rank
        {
            self.errors.push(self.redefinition(name, first, &written.declaration.item));
            return None;
        }
        let rule = self.add_rule(role, name, &written.declaration.span, written.declaration.doc.clone());
        if let Some((inherited, _)) = namesake {
            self.hide_rule(rule, inherited, &written.declaration.item);
        }
        self.program.names.add_rule(name.text(), rule, self.viewer);
        match (role, &written.declaration.item) {
            (Role::Input { .. }, _) => self.program.input_rules.push(rule),
            (Role::Output, _) => self.program.outputs.push(rule),
            (_, Item::Constant { path, .. }) => {
                written.feed = Some(self.add_feed(name, Fills::Constant(Type::Unknown.into()), 1, written.module, path))
            }
            _ => {}
        }
        if matches!(role, Role::Input { .. } | Role::Output) && name.text().starts_with('_') {
            let error = Diagnostic::new(Code::PrivateName, "an input or an output cannot be private")
                .label(name, "starts with `_`");
            self.errors.push(error.help("remove the `_`, or declare it with `let`"));
        }
        Some(written)
    }

    /// House rules stand side by side, so none hides another's name.
    fn redefinition(&self, name: &Span, first: RuleId, item: &Item) -> Diagnostic {
        let first = &self.program[first].name;
        let error = repeated("name", name, first);
        if self.viewer.rank > 0 && first.source() != name.source() {
            error.help(format!("to replace it, write `{}`", hiding::as_override(name, item)))
        } else {
            error
        }
    }

    pub(super) fn add_rule(&mut self, role: Role, name: &Span, span: &Span, doc: Option<Span>) -> RuleId {
        let id = RuleId(self.program.rules.len());
        self.program.rules.push(Rule {
            role,
            name: name.clone(),
            span: span.clone(),
            doc,
            parameters: Vec::new(),
            ty: Type::Unknown,
            body: ExprId(0),
            reads: Vec::new(),
            base: None,
            current: id,
            in_house_rule: self.viewer.rank == Viewer::HOUSE_RULE && self.viewer != Viewer::OUTSIDE,
        });
        id
    }

    fn add_feed(&mut self, name: &Span, fills: Fills, columns: usize, module: usize, path: &Span) -> usize {
        let data = self.program.data.len();
        self.program.data.resize(data + columns, Default::default());
        let layers = vec![self.layer(module, path)];
        self.program.feeds.push(Feed { name: name.clone(), fills, layers, data, origins: Default::default() });
        self.program.feeds.len() - 1
    }
}
