//! Own names win: a house rule or an extending sheet may declare a name that it inherits, and so hide it.
//!
//! This lets a sheet gain names without breaking what extends it. The inherited formulas keep their own rule. Callers, data
//! files and results get the later one, and reach the hidden one by an alias: `inherited_hp` for `hp`.

use std::collections::HashMap;

use super::{Checker, Program, Role, RuleId, Viewer};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::{Source, Span};
use crate::language::syntax::ast::{Formula, Item};
use crate::language::value::{Field, Fields, Kind, Type, TypeId};

#[derive(Clone, Debug, Default)]
pub(super) struct Hidden {
    /// By the last override of each hidden rule.
    aliases: HashMap<RuleId, Span>,
    /// The hidden inputs and outputs, each by its last override.
    results: Vec<RuleId>,
    /// The inputs as a file that knows only the inherited sheet names them, if one input hides another.
    inherited_inputs: Option<Fields>,
}

impl Checker<'_> {
    pub(super) fn hide_rule(&mut self, own: RuleId, inherited: RuleId, item: &Item) {
        self.hiding.push((own, inherited));
        let (own, inherited) = (&self.program[own], &self.program[inherited]);
        let name = own.name.text();
        let advice = format!("to replace it, write `{}`", as_override(&own.name, item));
        if matches!((own.role, inherited.role), (Role::Input { .. }, Role::Input { required: true, .. })) {
            let error =
                Diagnostic::new(Code::RepeatedName, format!("`{name}` is already an input that data must give"));
            let error = error.label(&own.name, "declared again here").label(&inherited.name, "first declared here");
            self.errors.push(error.help(format!("{advice}; to keep both, rename yours")));
        } else {
            self.warn(hiding_warning(&own.name, &inherited.name, &advice));
        }
    }

    pub(super) fn hide_type(&mut self, name: &Span, inherited: TypeId) {
        let inherited = &self.program.types[inherited];
        let advice = match inherited.kind {
            Kind::Table => format!("to add rows to it, write `extend {} from \"rows.ron\"`", name.text()),
            Kind::Enum | Kind::Record => "an inherited type cannot be changed".to_owned(),
        };
        self.warn(hiding_warning(name, &inherited.name, &advice));
    }

    pub(super) fn hides_a_rule(&self, rule: RuleId) -> bool {
        self.hiding.iter().any(|&(own, _)| own == rule)
    }

    /// Whether the type's name means another type to the file being checked.
    pub(super) fn holds_hidden_type(&self, ty: &Type) -> bool {
        let mut found = false;
        ty.for_each_leaf(0, &mut |leaf, _| {
            let name = self.program.types.named(leaf).map(|named| named.name.text());
            let meant = name.and_then(|name| self.program.names.named_type(name, self.viewer));
            found |= meant.is_some_and(|meant| Type::Named(meant) != *leaf);
        });
        found
    }

    /// Gives each hidden rule its alias, and takes it out of the results. No formula sees an alias, as all are checked.
    pub(super) fn rename_hidden(&mut self) {
        let program = &mut *self.program;
        for &(_, inherited) in &self.hiding {
            let alias = program.free_alias(inherited);
            program.names.add_rule(alias.text(), inherited, Viewer::OUTSIDE);
            program.hidden.aliases.insert(program.current(inherited), alias);
            if matches!(program[inherited].role, Role::Input { .. } | Role::Output) {
                program.hidden.results.push(program.current(inherited));
            }
        }
        program.outputs = program.outputs.iter().copied().filter(|&rule| !program.is_hidden(rule)).collect();
        program.rename_hidden_inputs();
    }
}

impl Program {
    pub(crate) fn is_hidden(&self, rule: RuleId) -> bool {
        self.hidden.aliases.contains_key(&self.current(rule))
    }

    /// The name by which [`Program::find`] gives this rule's last override.
    pub(crate) fn outer_name(&self, rule: RuleId) -> &str {
        self.hidden.aliases.get(&self.current(rule)).unwrap_or(&self[rule].name).text()
    }

    /// The inputs and outputs that [`Program::results`] leaves out.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn hidden_results(&self) -> &[RuleId] {
        &self.hidden.results
    }

    /// The rule that a public name means to the sheet of this [rank](Viewer::rank).
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn find_for_sheet(&self, name: &str, rank: usize) -> Option<RuleId> {
        self.names.rule(name, Viewer { rank, ..Viewer::OUTSIDE }).map(|rule| self.current(rule))
    }

    /// The ways in which a data file may name the inputs, the likeliest first. Positions are the same in each.
    ///
    /// A user's file means the user's inputs. A built-in file knows nothing of them, and nor may one that does not fit them.
    pub(crate) fn input_spellings(&self, file: &Source) -> Vec<&Fields> {
        match &self.hidden.inherited_inputs {
            None => vec![&self.inputs],
            Some(inherited) if file.is_built_in() => vec![inherited],
            Some(inherited) => vec![&self.inputs, inherited],
        }
    }

    fn free_alias(&self, rule: RuleId) -> Span {
        let plain = format!("inherited_{}", self[rule].name.text());
        let (mut alias, mut number) = (plain.clone(), 1);
        while self.names.any_rule(&alias).is_some() {
            number += 1;
            alias = format!("{plain}_{number}");
        }
        Source::made_up("alias", alias).whole()
    }

    /// Data cannot set a derived value, so an input keeps its name there unless another input takes it.
    fn rename_hidden_inputs(&mut self) {
        let is_taken = |position: usize| {
            let name = self.inputs.all[position].name.text();
            self.inputs.find(name).is_some_and(|(last, _)| last != position)
        };
        if !(0..self.inputs.all.len()).any(is_taken) {
            return;
        }
        let (mut own, mut inherited) = (Fields::default(), Fields::default());
        for (position, field) in self.inputs.all.iter().enumerate() {
            let named = |name: &Span| Field { name: name.clone(), ..field.clone() };
            let alias = self.hidden.aliases.get(&self.current(self.input_rules[position]));
            own.push(named(alias.filter(|_| is_taken(position)).unwrap_or(&field.name)));
            if inherited.find(field.name.text()).is_none() {
                inherited.push(field.clone());
            } else {
                inherited.push(named(&Source::made_up("alias", format!("own {}", field.name.text())).whole()));
            }
        }
        self.inputs = own;
        self.hidden.inherited_inputs = Some(inherited);
    }
}

fn hiding_warning(own: &Span, inherited: &Span, advice: &str) -> Diagnostic {
    Diagnostic::warning(
        Code::HiddenName,
        format!("this `{}` hides the inherited one, and does not replace it", own.text()),
    )
    .label(own, "your own")
    .label(inherited, "the inherited rules go on using this")
    .help(format!("{advice}; if yours is another thing, all is well, and renaming it ends this warning"))
}

/// The head of the `override` that a declaration may have been meant as.
pub(super) fn as_override(name: &Span, item: &Item) -> String {
    let name = name.text();
    match item {
        Item::Formula(Formula { parameters: Some(parameters), .. }) => {
            let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name.text()).collect();
            format!("override {name}({}) = ...", wording::brief(&names.join(", "), 80))
        }
        Item::Constant { path, .. } => format!("override {name} from \"{}\"", path.text()),
        _ => format!("override {name} = ..."),
    }
}
