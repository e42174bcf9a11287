//! One creature's inputs: read, changed and written back.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::layers::Layers;
use super::member::Members;
use super::{Input, Scalar, Sheet, assignment, refuse_too_large};
use crate::language::data::path::{self, Path};
use crate::language::data::{self, Node};
use crate::language::diagnostic::{Errors, Result};
use crate::language::source::Source;
use crate::language::tape::Inputs;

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
    pub(super) layers: Arc<Layers>,
}

impl Sheet {
    /// Reads an instance from the text of a data file. The files that it names are looked for in the sheet's project.
    pub fn instance_from_ron(&self, text: &str) -> Result<Instance> {
        refuse_too_large("<data>", text)?;
        self.instance_from_source(&Source::new("<data>", text))
    }

    /// Reads an instance from a struct or a map of the host's. A case is an enum's variant, or a string.
    pub fn instance(&self, inputs: &(impl Serialize + ?Sized)) -> Result<Instance> {
        self.read_node(&data::ron::host_inputs(inputs)?, Errors::default())
    }

    /// Carries an instance over from another sheet, such as this one before a reload. Cases go by name.
    pub fn adopt(&self, instance: &Instance) -> Result<Instance> {
        self.instance_from_source(&Source::made_up("data", instance.to_ron_as(self.name(), |_| 0)))
    }

    pub(crate) fn instance_from_source(&self, source: &Source) -> Result<Instance> {
        let mut errors = Errors::default();
        match data::parse(source, &mut errors) {
            Some(node) => self.read_node(&node, errors),
            None => errors.or_some(None),
        }
    }

    /// `errors` are those that did not stop the parsing.
    fn read_node(&self, node: &Node, errors: Errors) -> Result<Instance> {
        self.link()?.instance(self, node, errors)
    }

    /// An instance with nothing given. Only rules that read no required input may be run on it.
    pub(crate) fn blank_instance(&self) -> Instance {
        Instance { sheet: self.clone(), inputs: Arc::new(self.0.blank.clone()), layers: Arc::default() }
    }
}

impl Instance {
    /// The sheet that it belongs to. If its data says `with`, that is a sheet with those house rules on.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Sets an input, or a part of one. If that fails, nothing changes.
    ///
    /// Setting a part makes the whole input given: its other parts keep the values that its default has now.
    pub fn set<T: Scalar>(&mut self, input: &Input<T>, value: T) -> Result<()> {
        if !input.sheet.is(&self.sheet) {
            return self.set(&self.own_handle(input)?, value);
        }
        let value = input.convert(value)?;
        self.store(&input.path, value, &input.written)
    }

    /// A copy in which each input that `changes` gives is replaced whole. They may hold no members.
    #[cfg(feature = "statblocks")]
    pub(crate) fn with_inputs(&self, changes: &impl Serialize) -> Result<Self> {
        let (program, mut errors) = (self.sheet.program(), Errors::default());
        let (node, every_input) = (data::ron::host_inputs(changes)?, Vec::from_iter(0..program.inputs.all.len()));
        let mut reader = data::Reader::new(&program.types, &mut errors);
        let given = data::read_layers(program, self.sheet.name(), &[&node], &every_input, &mut reader);
        let mut inputs = Inputs::clone(&self.inputs);
        for (input, value) in errors.or_some(given)?.into_iter().enumerate() {
            if let Some(value) = value {
                inputs.store(&self.sheet.0.layout, input, value, true);
            }
        }
        Ok(Self { inputs: Arc::new(inputs), ..self.clone() })
    }

    /// Sets the input or part at `path` to any serde value. If that fails, nothing changes.
    pub fn set_value(&mut self, path: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        let (written, node) = data::ron::host_setting(path, value)?;
        self.set_node(&written, &node)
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
        Arc::make_mut(&mut self.layers).settings.retain(|(path, _)| path.root != input);
        self.count_members(&Members::default(), &written)
    }

    /// What was given for an input, or for a part of one. An [`Evaluator`](crate::Evaluator) gives defaults too.
    pub fn get<T: Scalar>(&self, input: &Input<T>) -> Result<Option<T>> {
        if !input.sheet.is(&self.sheet) {
            return self.get(&self.own_handle(input)?);
        }
        let Path { root, parts, declared } = &input.path;
        let value = self.inputs.values[*root].at(parts).filter(|_| self.is_given(*root));
        Ok(value.and_then(|value| T::from_value(value, &declared.ty, &self.sheet.program().types)))
    }

    #[cold]
    fn own_handle<T: Scalar>(&self, input: &Input<T>) -> Result<Input<T>> {
        if !self.sheet.is_variant_of(&input.sheet) {
            return Err(super::ownership::foreign("input").into());
        }
        self.sheet.input(input.written.text())
    }

    pub(crate) fn is_given(&self, input: usize) -> bool {
        self.inputs.given[input]
    }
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
