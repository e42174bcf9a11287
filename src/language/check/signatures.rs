//! What a rule declares before its formula: its type and its parameters, which an override must keep.

use super::declare::Written;
use super::{Checker, Fills, Parameter, Role, RuleId, repeated};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;
use crate::language::syntax::ast::{self, Formula, Item};
use crate::language::value::{Declared, Field, Type};

impl Checker<'_> {
    /// Resolves the parameters, and gives the type if one is written.
    pub(super) fn signature(&mut self, id: RuleId, written: &Written<'_>) -> Option<Declared> {
        match &written.declaration.item {
            Item::Input { name, ty, .. } => {
                let declared = self.declared(ty);
                let doc = written.declaration.doc.clone();
                self.program.inputs.push(Field { name: name.clone(), doc, declared: declared.clone(), default: None });
                Some(declared)
            }
            Item::Constant { ty, .. } => {
                let declared = self.declared(ty);
                self.program.feeds[written.feed?].fills = Fills::Constant(declared.clone());
                Some(declared)
            }
            Item::Formula(formula) => {
                self.program.rules[id.0].parameters = self.parameters(id, formula);
                formula.ty.as_ref().map(|ty| self.declared(ty))
            }
            _ => None,
        }
    }

    fn parameters(&mut self, id: RuleId, formula: &Formula) -> Vec<Parameter> {
        let inherited = self.program[id].base.map(|base| self.inherited_parameters(base, formula));
        let mut parameters = Vec::new();
        for (position, ast::Parameter { name, ty }) in formula.parameters.iter().flatten().enumerate() {
            let written = ty.as_ref().map(|ty| (self.declared(ty), &ty.span));
            let declared = match (written, &inherited) {
                (written, Some(inherited)) => {
                    let (declared, base) =
                        inherited.get(position).cloned().unwrap_or((Type::Unknown.into(), name.clone()));
                    let mut domain = declared.domain;
                    if let Some((written, span)) = written {
                        self.refuse_changed_type(&written.ty, span, &declared.ty, &base);
                        domain = if written.domain.is_any() { domain } else { written.domain };
                    }
                    Declared { ty: declared.ty, domain }
                }
                (Some((declared, _)), None) => declared,
                (None, None) => {
                    let error =
                        Diagnostic::new(Code::MissingType, format!("the parameter `{}` needs a type", name.text()))
                            .label(name, "no type");
                    self.errors.push(error.help(format!("write `{}: Int`, or whichever type it takes", name.text())));
                    Type::Unknown.into()
                }
            };
            let local = self.add_local(Some(name), declared.ty);
            if let Some(first) = self.scope.get(name.text()).and_then(|first| self.program[first].name.clone()) {
                self.errors.push(repeated("parameter", name, &first));
            }
            self.scope.bind(name.text(), local);
            parameters.push(Parameter { local, domain: declared.domain });
        }
        self.scope.leave(0);
        parameters
    }

    /// The type of each of the base's parameters, and where it is declared.
    fn inherited_parameters(&mut self, base: RuleId, formula: &Formula) -> Vec<(Declared, Span)> {
        let (program, base) = (&*self.program, &self.program[base]);
        let wanted = (base.role == Role::Function).then_some(base.parameters.len());
        let inherit = |Parameter { local, domain }: &Parameter| {
            (
                Declared { ty: program[*local].ty.clone(), domain: domain.clone() },
                program[*local].name.clone().unwrap_or(base.name.clone()),
            )
        };
        let inherited: Vec<(Declared, Span)> = base.parameters.iter().map(inherit).collect();
        if wanted != formula.parameters.as_ref().map(Vec::len) {
            let names: Vec<&str> = inherited.iter().map(|(_, name)| name.text()).collect();
            let (is, head) = match wanted {
                Some(count) => (
                    format!("a function of {}", wording::counted(count, "parameter")),
                    format!("({})", names.join(", ")),
                ),
                None => ("a value".to_owned(), String::new()),
            };
            let error = Diagnostic::new(
                Code::ChangedType,
                format!("`{}` is {is}, and an override must be too", base.name.text()),
            );
            let error = error.label(&formula.name, "overridden here").label(&base.name, "declared here");
            self.errors.push(error.help(format!("write `override {}{head} = ...`", base.name.text())));
        }
        inherited
    }

    pub(super) fn refuse_changed_type(&mut self, new: &Type, at: &Span, old: &Type, base: &Span) {
        if new != old && !new.has_unknown() && !old.has_unknown() {
            self.errors.push(self.changed_type(new, at, old, base));
        }
    }

    pub(super) fn changed_type(&self, new: &Type, at: &Span, old: &Type, base: &Span) -> Diagnostic {
        let (new, old) = (self.show(new), self.show(old));
        Diagnostic::new(
            Code::ChangedType,
            format!("an override cannot change `{}` from `{old}` to `{new}`", base.text()),
        )
        .label(at, format!("this is `{new}`"))
        .label(base, format!("declared as `{old}`"))
        .help("other rules rely on the type; add an output of your own instead")
    }
}
