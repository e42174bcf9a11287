//! Members: instances that are held by another, which reads each as a record of its inputs and outputs.
//!
//! A member is evaluated as it is read, so the machine only ever sees a record. The holder keeps the member beside that
//! record, to save it, to explain it and to change it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Instance, Sheet};
use crate::language::check::{NewRows, RuleId};
use crate::language::data::{MemberReader, Node};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::{MEMBER_LEVELS, MEMBER_STEPS, MEMBERS, grouped};
use crate::language::source::{Source, Span};
use crate::language::value::{TypeId, Typed, Types, Value};

/// An instance, with all its results.
pub(crate) struct Member {
    pub(crate) instance: Instance,
    values: Vec<Value>,
    /// With itself.
    size: Size,
}

/// What some members come to, with their own members.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    /// One that is named twice counts twice, as it would in a saved instance.
    count: usize,
    levels: usize,
    steps: u64,
}

impl Member {
    pub(crate) fn evaluate(instance: Instance) -> Result<Self> {
        let (values, steps) = instance.sheet.evaluator_of_all().values_and_steps(&instance)?;
        let held = instance.layers.members.size;
        Ok(Self {
            instance,
            values,
            size: Size { count: held.count + 1, levels: held.levels + 1, steps: held.steps + steps },
        })
    }
}

/// The members of one instance, or of a sheet's own data.
#[derive(Clone, Default)]
pub(crate) struct Members {
    /// By the address of each one's record, which every copy of the value shares. The record is kept so that it stays there.
    by_record: HashMap<usize, (Value, Arc<Member>)>,
    size: Size,
}

fn address(record: &Value) -> usize {
    record.items().as_ptr().addr()
}

impl Members {
    pub(super) fn get(&self, record: &Value) -> Option<&Arc<Member>> {
        self.by_record.get(&address(record)).map(|(_, member)| member)
    }

    /// Each member at any level, once, in the order of their places.
    pub(super) fn all(&self) -> Vec<&Instance> {
        let (mut all, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![self]);
        while let Some(members) = waiting.pop() {
            for (_, member) in members.by_record.values().filter(|(_, member)| seen.insert(Arc::as_ptr(member))) {
                all.push(&member.instance);
                waiting.push(&member.instance.layers.members);
            }
        }
        all.sort_by_key(|member| member.layers.files.first().map(|own| (own.source().name(), own.range().start)));
        all
    }

    /// Takes in one more naming of a member. It is evaluated once, so only the first costs steps.
    fn add(&mut self, record: &Value, member: &Arc<Member>, at: &Span) -> Result<(), Diagnostic> {
        if self.by_record.insert(address(record), (record.clone(), member.clone())).is_none() {
            self.size.steps += member.size.steps;
        }
        self.size.count += member.size.count;
        self.size.levels = self.size.levels.max(member.size.levels);
        let limit = if self.size.count > MEMBERS {
            format!("{} members", grouped(MEMBERS))
        } else if self.size.steps > MEMBER_STEPS {
            format!("{} steps, which its members share", grouped(MEMBER_STEPS))
        } else if self.size.levels > MEMBER_LEVELS {
            return Err(too_many_levels(at));
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(Code::Limit, format!("this data is past the limit of {limit}"))
            .label(at, "the limit is reached here")
            .help("hold fewer members, or give a count with each"))
    }

    /// Takes in those of `known` that `value` holds.
    pub(super) fn add_those_in(&mut self, value: Typed<'_>, known: &[&Members], at: &Span) -> Result<(), Diagnostic> {
        if value.types.is_sheet(value.ty) {
            let member = known.iter().find_map(|known| known.get(value.value));
            return member.map_or(Ok(()), |member| self.add(value.value, member, at));
        }
        value.parts().into_iter().try_for_each(|part| self.add_those_in(part, known, at))
    }
}

pub(crate) fn too_many_levels(at: &Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("members are nested past the limit of {MEMBER_LEVELS} levels"))
        .label(at, "one level too many")
        .help("hold them side by side")
}

/// Turns a member's name, or its text in place, into the member.
pub(crate) trait MemberFinder {
    /// `held` serves data that names no sheet. `depth` is how deep the node lies in its holder.
    fn member(&self, held: &Sheet, node: &Node, depth: usize) -> Result<Arc<Member>>;
}

/// Collects the members of some data while that is read, and makes their records.
pub(crate) struct Gathering<'a> {
    held: &'a [Sheet],
    finder: &'a dyn MemberFinder,
    pub(crate) members: Members,
    /// Those that the members have from their own sheets and house rules.
    pub(crate) rows: NewRows,
    /// By the member's address, and the record's type.
    records: HashMap<(usize, TypeId), Value>,
    /// Where each field of a record comes from, by the member's sheet and the record's type.
    fields: HashMap<(usize, TypeId), Arc<[FieldSource]>>,
    /// After a limit is passed, nothing more is read.
    refusal: Option<Diagnostic>,
}

struct FieldSource {
    rule: RuleId,
    /// Among the member's results, unless its own sheet or house rule hides the name.
    position: Option<usize>,
}

impl<'a> Gathering<'a> {
    pub(crate) fn new(held: &'a [Sheet], finder: &'a dyn MemberFinder) -> Self {
        let (members, rows) = (Members::default(), NewRows::default());
        Self { held, finder, members, rows, records: HashMap::new(), fields: HashMap::new(), refusal: None }
    }

    fn held(&self, types: &Types, record: TypeId) -> Result<&'a Sheet> {
        let name = types[record].name.text();
        let unknown = || Diagnostic::new(Code::Internal, format!("`{name}` is not held, which is a fault in rulec"));
        Ok(self.held.iter().find(|held| held.name() == name).ok_or_else(unknown)?)
    }

    /// The record of a member that is named at `at`.
    pub(super) fn add(&mut self, types: &Types, record: TypeId, member: &Arc<Member>, at: &Span) -> Result<Value> {
        let key = (Arc::as_ptr(member).addr(), record);
        let value = match self.records.get(&key) {
            Some(value) => value.clone(),
            None => self.record(types, record, member, at)?,
        };
        self.records.insert(key, value.clone());
        self.members.add(&value, member, at).inspect_err(|error| self.refusal = Some(error.clone()))?;
        Ok(value)
    }

    fn record(&mut self, types: &Types, record: TypeId, member: &Member, at: &Span) -> Result<Value> {
        let (sheet, program) = (&member.instance.sheet, member.instance.sheet.program());
        let sources = match self.fields.get(&(sheet.address(), record)) {
            Some(sources) => sources.clone(),
            None => field_sources(sheet, self.held(types, record)?, at)?,
        };
        self.fields.insert((sheet.address(), record), sources.clone());
        let mut values = Vec::with_capacity(sources.len());
        for (&FieldSource { rule, position }, field) in sources.iter().zip(&types[record].fields.all) {
            let value = match position {
                Some(position) => member.values[position].clone(),
                None => sheet.call(&member.instance, rule, None)?,
            };
            let value = program.types.typed(&program[rule].ty, &value);
            values.push(self.rows.translate(program, value, types, &field.declared.ty));
        }
        Ok(Value::list(values))
    }
}

impl MemberReader for Gathering<'_> {
    fn member(&mut self, types: &Types, record: TypeId, node: &Node, depth: usize) -> Result<Value> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone().into());
        }
        let member = self.finder.member(self.held(types, record)?, node, depth)?;
        self.add(types, record, &member, &node.span)
    }
}

fn field_sources(sheet: &Sheet, held: &Sheet, at: &Span) -> Result<Arc<[FieldSource]>, Diagnostic> {
    let wanted: Vec<RuleId> = held.program().results().collect();
    let rules = sheet.program().counterparts(held.program(), &wanted).filter(|_| sheet.is_or_extends(held.name()));
    let rules = rules.ok_or_else(|| wrong_member(sheet.name(), held.name(), at))?;
    let positions: HashMap<RuleId, usize> = sheet.program().results().zip(0..).collect();
    Ok(rules.into_iter().map(|rule| FieldSource { rule, position: positions.get(&rule).copied() }).collect())
}

pub(crate) fn wrong_member(found: &str, wanted: &str, at: &Span) -> Diagnostic {
    Diagnostic::new(Code::WrongSheet, format!("this member is a `{found}`, not a `{wanted}`"))
        .label(at, "another sheet")
        .help(format!("name data of `{wanted}`, or of a sheet that extends it"))
}

impl Instance {
    /// Every file that went into it: its own, its parents', its members', and those of their sheets.
    #[cfg(feature = "tools")]
    pub(crate) fn every_source(&self) -> Vec<&Source> {
        let mut sources = Vec::new();
        for instance in [self].into_iter().chain(self.layers.members.all()) {
            sources.extend(instance.layers.files.iter().map(Span::source));
            sources.extend(instance.sheet.every_source());
        }
        sources
    }

    /// The member that this record was made from. One that a formula built has none.
    pub(crate) fn member(&self, record: &Value) -> Option<&Instance> {
        let member = self.layers.members.get(record).or_else(|| self.sheet.identity().members.get(record))?;
        Some(&member.instance)
    }
}

impl Sheet {
    /// Every file that went into it, with those of the members in its constants and of the sheets that it holds.
    pub(crate) fn every_source(&self) -> Vec<&Source> {
        let (mut sources, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![self]);
        while let Some(sheet) = waiting.pop() {
            if !seen.insert(sheet.address()) {
                continue;
            }
            sources.extend(&sheet.identity().sources);
            waiting.extend(&sheet.identity().held);
            for member in sheet.identity().members.all() {
                sources.extend(member.layers.files.iter().map(Span::source));
                waiting.push(&member.sheet);
            }
        }
        sources
    }
}
