//! One creature's inputs: read, changed and written back.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Input, Scalar, Sheet};
use crate::language::data::path::{self, Path};
use crate::language::data::{self, Node, Reader};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, file_too_large, wording};
use crate::language::limits::FILE_BYTES;
use crate::language::source::{Source, Span};
use crate::language::tape::Inputs;
use crate::language::value::{self, Part, Type, Value};

/// The inputs of one creature, character or thing: all that a save game needs to keep. Clones are cheap.
///
/// ```
/// let sheet = rulec::Project::built_in().sheet("Creature")?;
/// let mut guard = sheet.instance_from_ron(r#"Creature(
///     name: "Guard", race: Human, level: 2, cr: "1/8", armor: ChainShirt, shield: true,
///     abilities: {Str: 13, Dex: 12, Con: 12, Int: 10, Wis: 11, Cha: 10},
/// )"#)?;
///
/// guard.set(&sheet.input("shield")?, false)?;
/// guard.set_ron("weapons", "[Spear, Dagger]")?;
/// assert!(guard.set(&sheet.input("abilities.Dex")?, 99).is_err());
///
/// assert_eq!(sheet.instance_from_ron(&guard.to_ron())?, guard);
/// # Ok::<(), rulec::Error>(())
/// ```
#[derive(Clone)]
pub struct Instance {
    pub(super) sheet: Sheet,
    pub(super) inputs: Arc<Inputs>,
    pub(super) texts: Arc<Texts>,
}

/// The texts that an instance was read from, for errors to point into.
#[derive(Clone, Default)]
pub(super) struct Texts {
    pub(super) file: Option<Source>,
    /// The latest text for each path set.
    pub(super) settings: Vec<(Path<usize>, Span)>,
}

impl Sheet {
    /// Reads an instance from the text of a data file.
    pub fn instance_from_ron(&self, text: &str) -> Result<Instance> {
        refuse_too_large("<data>", text)?;
        self.instance_from_source(&Source::new("<data>", text))
    }

    /// Reads an instance from a struct or a map of the host's. A case is an enum's variant, or a string.
    pub fn instance(&self, inputs: &(impl Serialize + ?Sized)) -> Result<Instance> {
        let mut errors = Errors::default();
        let instance = self.instance_from_node(&data::ron::host_inputs(inputs)?, &mut errors);
        errors.or_some(instance)
    }

    /// Carries an instance over from another sheet, such as this one before a reload. Cases go by name.
    pub fn adopt(&self, instance: &Instance) -> Result<Instance> {
        self.instance_from_source(&Source::made_up("data", instance.to_ron_as(self.name(), |_| 0)))
    }

    pub(crate) fn instance_from_source(&self, source: &Source) -> Result<Instance> {
        let mut errors = Errors::default();
        let node = data::parse(source, &mut errors);
        let instance = node.and_then(|node| self.instance_from_node(&node, &mut errors));
        errors.sort();
        errors.or_some(instance)
    }

    /// The data may name this sheet, one that it extends, or none.
    pub(crate) fn instance_from_node(&self, node: &Node, errors: &mut Errors) -> Option<Instance> {
        let is_ours = |name: &Span| {
            self.identity().lineage.iter().any(|ours| wording::folded(ours) == wording::folded(name.text()))
        };
        if let Some(name) = node.name.as_ref().filter(|name| !is_ours(name)) {
            let error = Diagnostic::new(
                Code::WrongSheet,
                format!("this is a `{}`, not a `{}`", wording::brief(name.text(), 60), self.name()),
            );
            errors.push(error.label(name, "another sheet").help(format!("start the data with `{}(`", self.name())));
            return None;
        }
        let values = data::read_inputs(self.program(), self.name(), node, errors)?;
        let mut inputs = self.0.blank.clone();
        for (input, value) in values.into_iter().enumerate() {
            value.into_iter().for_each(|value| inputs.store(&self.0.layout, input, value, true));
        }
        let texts = Texts { file: Some(node.span.source().clone()), settings: Vec::new() };
        Some(Instance { sheet: self.clone(), inputs: Arc::new(inputs), texts: Arc::new(texts) })
    }

    /// An instance with nothing given. Only rules that read no required input may be run on it.
    pub(crate) fn blank_instance(&self) -> Instance {
        Instance { sheet: self.clone(), inputs: Arc::new(self.0.blank.clone()), texts: Arc::default() }
    }
}

impl Instance {
    /// The sheet that it belongs to.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Sets an input, or a part of one. If that fails, nothing changes.
    ///
    /// Setting a part makes the whole input given: its other parts keep the values that its default has now.
    pub fn set<T: Scalar>(&mut self, input: &Input<T>, value: T) -> Result<()> {
        if !input.sheet.is(&self.sheet) {
            return Err(super::handle::foreign("input").into());
        }
        let value = input.convert(value)?;
        self.store(&input.path, value, &input.written)
    }

    /// Sets the input or part at `path` to any serde value. If that fails, nothing changes.
    pub fn set_value(&mut self, path: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        let (written, node) = data::ron::host_setting(path, value)?;
        let path = path::to_input(self.sheet.program(), self.sheet.name(), &written)?;
        self.set_node(path, &written, &node)
    }

    /// Sets the input or part at `path` to a value in RON, as `--set` does. If that fails, nothing changes.
    pub fn set_ron(&mut self, path: &str, value: &str) -> Result<()> {
        let (written, value) = assignment(path, value)?;
        self.set_text(&written, &value)
    }

    /// Takes back an input that was given, so that it has its default again. Fails if it has none.
    pub fn unset(&mut self, name: &str) -> Result<()> {
        let (program, written) = (self.sheet.program(), super::argument("input", name));
        let input = path::to_input(program, self.sheet.name(), &written)?.whole(&written)?;
        let field = &program.inputs.all[input];
        if program.is_required(input) {
            return Err(program.types.missing_fields(self.sheet.name(), &[field], &written).into());
        }
        let default = field.default.clone().unwrap_or_default();
        Arc::make_mut(&mut self.inputs).store(&self.sheet.0.layout, input, default, false);
        Arc::make_mut(&mut self.texts).settings.retain(|(path, _)| path.root != input);
        Ok(())
    }

    /// What was given for an input, or for a part of one. An [`Evaluator`](crate::Evaluator) gives defaults too.
    pub fn get<T: Scalar>(&self, input: &Input<T>) -> Result<Option<T>> {
        if !input.sheet.is(&self.sheet) {
            return Err(super::handle::foreign("input").into());
        }
        let Path { root, parts, declared } = &input.path;
        let value = self.inputs.values[*root].at(parts).filter(|_| self.is_given(*root));
        Ok(value.and_then(|value| T::from_value(value, &declared.ty, &self.sheet.program().types)))
    }

    pub(crate) fn set_text(&mut self, written: &Span, value: &Span) -> Result<()> {
        let path = path::to_input(self.sheet.program(), self.sheet.name(), written)?;
        let node = setting(&self.sheet, value, &path.declared.ty)?;
        self.set_node(path, written, &node)
    }

    pub(crate) fn set_node(&mut self, path: Path<usize>, written: &Span, node: &Node) -> Result<()> {
        let mut errors = Errors::default();
        let value = Reader::new(&self.sheet.program().types, &mut errors).declared(node, &path.declared);
        self.store(&path, errors.or_some(value)?, written)?;
        let settings = &mut Arc::make_mut(&mut self.texts).settings;
        settings.retain(|(earlier, _)| earlier.root != path.root || !earlier.parts.starts_with(&path.parts));
        settings.push((path, node.span.clone()));
        Ok(())
    }

    /// Sets a value that is known to be of the path's type and in its domain.
    pub(crate) fn store(&mut self, path: &Path<usize>, value: Value, written: &Span) -> Result<()> {
        let value = if path.parts.is_empty() { value } else { self.with_part(path.root, &path.parts, value, written)? };
        Arc::make_mut(&mut self.inputs).store(&self.sheet.0.layout, path.root, value, true);
        Ok(())
    }

    fn with_part(&self, input: usize, parts: &[Part], value: Value, written: &Span) -> Result<Value> {
        let program = self.sheet.program();
        let is_computed =
            !self.inputs.given[input] && program.inputs.all[input].default.is_none() && !program.is_required(input);
        let whole = if is_computed {
            self.sheet.call(self, program.input_rules[input], None)?
        } else {
            self.inputs.values[input].clone()
        };
        whole.with(parts, value).ok_or_else(|| {
            let error = Diagnostic::new(Code::BadPath, format!("there is nothing at `{}` to set", written.text()))
                .label(written, "not there");
            error.help("set the whole value instead").into()
        })
    }

    /// The inputs that were given, as a data file.
    pub fn to_ron(&self) -> String {
        self.to_ron_as(self.sheet.name(), |_| 0)
    }

    /// As a file of `sheet`, with its fields in the order of their names' `rank`, and then as declared.
    pub(crate) fn to_ron_as(&self, sheet: &str, rank: impl Fn(&str) -> usize) -> String {
        let program = self.sheet.program();
        let inputs =
            program.inputs.all.iter().zip(&self.inputs.values).zip(&self.inputs.given).filter(|(_, given)| **given);
        let mut fields: Vec<_> = inputs
            .map(|((input, value), _)| (input.name.text(), program.types.typed(&input.declared.ty, value)))
            .collect();
        fields.sort_by_key(|(name, _)| rank(name));
        value::write_ron_inputs(sheet, fields.into_iter())
    }

    /// The file that it was read from.
    pub(crate) fn source(&self) -> Option<&Source> {
        self.texts.file.as_ref()
    }

    pub(crate) fn is_given(&self, input: usize) -> bool {
        self.inputs.given[input]
    }

    /// Each path that has been set from text, and that text.
    pub(crate) fn settings(&self) -> &[(Path<usize>, Span)] {
        &self.texts.settings
    }
}

/// Parses a setting's value. A shell eats quotes, so where text or a case is wanted they are not needed.
pub(crate) fn setting(sheet: &Sheet, value: &Span, ty: &Type) -> Result<Node> {
    let text = value.text().trim();
    let is_word = *ty.present() == Type::Text || sheet.program().types.plain_cases(ty.present()).is_some();
    let is_ron =
        text.starts_with('"') || text.starts_with("Some(") || (ty.present() != ty && text.eq_ignore_ascii_case("none"));
    if is_word && !is_ron { Ok(Node::unquoted(value)) } else { data::parse_setting(value) }
}

/// A path and its value, as one text for errors to point into.
pub(super) fn assignment(path: &str, value: &str) -> Result<(Span, Span)> {
    refuse_too_large("<set>", path)?;
    refuse_too_large("<set>", value)?;
    let source = Source::made_up("set", format!("{path}={value}"));
    Ok((source.span(0..path.len()), source.span(path.len() + 1..source.text().len())))
}

fn refuse_too_large(name: &str, text: &str) -> Result<()> {
    if text.len() > FILE_BYTES { Err(file_too_large(name, FILE_BYTES).into()) } else { Ok(()) }
}

/// Instances are equal when they are of one sheet and give the same inputs the same values.
impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        self.sheet.is(&other.sheet)
            && self.inputs.given == other.inputs.given
            && self.inputs.values == other.inputs.values
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_ron())
    }
}
