//! Settings: the top layer of an instance, as `--set` writes it. One may reach into a member, which is then evaluated again.

use std::sync::Arc;

use super::member::{Gathering, Member, Members};
use super::{Instance, Sheet};
use crate::language::data::path::{self, Path};
use crate::language::data::{self, Node, Reader};
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result};
use crate::language::source::{Source, Span};
use crate::language::value::{Declared, Domain, Part, Type, Value};

/// `PATH=VALUE`, `PATH+=VALUE` or `PATH-=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) path: Span,
    operator: Operator,
    value: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Set,
    Add,
    Subtract,
}

impl Setting {
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn parse(source: &Source) -> Self {
        let text = source.text();
        let equals = path::equals_sign(text).unwrap_or(0);
        let (operator, path_end) = match text[..equals].chars().next_back() {
            Some('+') => (Operator::Add, equals - 1),
            Some('-') => (Operator::Subtract, equals - 1),
            _ => (Operator::Set, equals),
        };
        Self { path: source.span(0..path_end), operator, value: source.span(equals + 1..text.len()) }
    }

    /// For `PATH=+4`, whose writer may have meant to add.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub(crate) fn note(&self) -> Option<String> {
        let amount = self.value.text().trim().strip_prefix('+').filter(|_| self.operator == Operator::Set)?;
        let path = self.path.text().trim();
        let note = format!("`{path}=+{amount}` sets it to {amount}; to add {amount}, write `{path}+={amount}`");
        amount.starts_with(|first: char| first.is_ascii_digit()).then_some(note)
    }

    /// The input that it gives whole, and which the data may therefore leave out.
    pub(super) fn supplied_input(&self, sheet: &Sheet) -> Option<usize> {
        let (input, _) = sheet.program().inputs.find_as_typed(self.path.text().trim())?;
        (self.operator == Operator::Set).then_some(input)
    }
}

/// Parses a setting's value. A shell eats quotes, so a text, a case or a member's name does not need them.
pub(crate) fn setting(sheet: &Sheet, value: &Span, ty: &Type) -> Result<Node> {
    let (text, types) = (value.text().trim(), &sheet.program().types);
    let is_file = types.is_sheet(ty) && !text.ends_with([')', '}']);
    let is_word = is_file || *ty.present() == Type::Text || types.plain_cases(ty.present()).is_some();
    let is_ron =
        text.starts_with('"') || text.starts_with("Some(") || (ty.present() != ty && text.eq_ignore_ascii_case("none"));
    if is_word && !is_ron { Ok(Node::unquoted(value)) } else { data::parse_setting(value) }
}

impl Instance {
    /// If that fails, nothing changes.
    pub(crate) fn apply(&mut self, change: &Setting) -> Result<()> {
        let (path, inside) = path::to_input_or_member(self.sheet.program(), self.sheet.name(), &change.path)?;
        if let Some(inside) = inside {
            let inner = Setting { path: inside, ..change.clone() };
            return self.change_member(path, &change.path, &change.value, |member| member.apply(&inner));
        }
        if change.operator != Operator::Set {
            return self.adjust(path, change);
        }
        let node = setting(&self.sheet, &change.value, &path.declared.ty)?;
        self.set_node(&change.path, &node)
    }

    pub(crate) fn set_text(&mut self, written: &Span, value: &Span) -> Result<()> {
        self.apply(&Setting { path: written.clone(), operator: Operator::Set, value: value.clone() })
    }

    pub(crate) fn set_node(&mut self, written: &Span, node: &Node) -> Result<()> {
        let (path, inside) = path::to_input_or_member(self.sheet.program(), self.sheet.name(), written)?;
        if let Some(inside) = inside {
            return self.change_member(path, written, &node.span, |member| member.set_node(&inside, node));
        }
        self.change(&path, written, &node.span, |instance, gathering| instance.read(node, &path.declared, gathering))
    }

    /// Sets a value that is known to be of the path's type and in its domain.
    pub(crate) fn store(&mut self, path: &Path<usize>, value: Value, written: &Span) -> Result<()> {
        if self.sheet.identity().held.is_empty() {
            return self.store_at(path, value, written);
        }
        // The path may lead into a member, whose sheet has types of its own.
        let value = self.sheet.program().types.typed(&path.declared.ty, &value);
        let (written, value) = super::assignment(written.text(), &format!("{value:#}"))?;
        self.set_text(&written, &value)
    }

    fn read(&self, node: &Node, declared: &Declared, gathering: &mut Gathering<'_>) -> Result<Value> {
        let mut errors = Errors::default();
        let value = Reader::new(&self.sheet.program().types, &mut errors).holding(gathering).declared(node, declared);
        errors.or_some(value)
    }

    fn change_member(
        &mut self,
        path: Path<usize>,
        written: &Span,
        text: &Span,
        change: impl FnOnce(&mut Instance) -> Result<()>,
    ) -> Result<()> {
        let current = self.value_at(&path, written)?;
        let (Some(member), &Type::Named(record)) = (self.member(&current), path.declared.ty.present()) else {
            return Err(nothing_at(written).into());
        };
        let mut member = member.clone();
        change(&mut member)?;
        let member = Arc::new(Member::evaluate(member)?);
        self.change(&path, written, text, |holder, gathering| {
            gathering.add(&holder.sheet.program().types, record, &member, written)
        })
    }

    /// `+=` and `-=`.
    fn adjust(&mut self, path: Path<usize>, change: &Setting) -> Result<()> {
        let current = self.value_at(&path, &change.path).ok().filter(|current| !current.is_none());
        let current = current.ok_or_else(|| {
            Diagnostic::new(Code::BadPath, format!("there is nothing at `{}` to change", change.path.text()))
                .label(&change.path, "not there")
                .help("set it with `=`; a key that ends in a sign goes in quotes, as in `map[\"C++\"]=1`")
        })?;
        self.change(&path, &change.path, &change.value, |instance, gathering| {
            let (types, ty) = (&instance.sheet.program().types, path.declared.ty.present());
            let mut read = |declared: Declared| {
                instance.read(&setting(&instance.sheet, &change.value, &declared.ty)?, &declared, gathering)
            };
            let whole = Declared { ty: ty.clone(), domain: path.declared.domain.clone() };
            let adjusted = match ty {
                Type::List(_) | Type::Set(_) if change.value.text().trim_start().starts_with('[') => {
                    adjusted_items(ty, &current, change.operator, read(whole)?.items())
                }
                Type::List(item) | Type::Set(item) => {
                    let item = read(Declared { ty: Type::clone(item), domain: whole.domain.item() })?;
                    adjusted_items(ty, &current, change.operator, &[item])
                }
                Type::Map(..) if change.operator == Operator::Add => Ok(data::merge(types, ty, &current, read(whole)?)),
                Type::Int | Type::Num | Type::Real | Type::Dice => {
                    adjusted_number(&current, change.operator, &read(ty.clone().into())?, &whole.domain)
                }
                Type::Bool
                | Type::Text
                | Type::Odds(_)
                | Type::Named(_)
                | Type::Map(..)
                | Type::Optional(_)
                | Type::Never
                | Type::Unknown => {
                    Err((Code::TypeMismatch, format!("it is `{}`, which is no number, dice or list", types.show(ty))))
                }
            };
            Ok(adjusted.map_err(|(code, reason)| {
                Diagnostic::new(code, format!("`{}` cannot be changed so: {reason}", change.path.text()))
                    .label(&change.path.to(&change.value), "this change")
                    .help("give the new value with `=`")
            })?)
        })
    }

    /// Sets the value that `make` gives, with any members that it reads. `text` is where that was written.
    fn change(
        &mut self,
        path: &Path<usize>,
        written: &Span,
        text: &Span,
        make: impl FnOnce(&Self, &mut Gathering<'_>) -> Result<Value>,
    ) -> Result<()> {
        let sheet = self.sheet.clone();
        let finder = sheet.link()?.member_finder();
        let mut gathering = Gathering::new(&sheet.identity().held, &*finder);
        let value = make(self, &mut gathering)?;
        if sheet.identity().held.is_empty() {
            self.store_at(path, value, written)?;
        } else {
            let mut changed = sheet.with_rows(gathering.rows)?.carry_over(self);
            changed.store_at(path, value, written)?;
            changed.count_members(&gathering.members, written)?;
            *self = changed;
        }
        let settings = &mut Arc::make_mut(&mut self.layers).settings;
        settings.retain(|(earlier, _)| earlier.root != path.root || !earlier.parts.starts_with(&path.parts));
        settings.push((path.clone(), text.clone()));
        Ok(())
    }

    /// Keeps the members that the inputs hold now, of those that it had and those that are `new`.
    pub(super) fn count_members(&mut self, new: &Members, at: &Span) -> Result<()> {
        if self.sheet.identity().held.is_empty() {
            return Ok(());
        }
        let (program, mut members) = (self.sheet.program(), Members::default());
        for (input, value) in program.inputs.all.iter().zip(&self.inputs.values) {
            members.add_those_in(program.types.typed(&input.declared.ty, value), &[new, &self.layers.members], at)?;
        }
        Arc::make_mut(&mut self.layers).members = members;
        Ok(())
    }

    fn store_at(&mut self, path: &Path<usize>, value: Value, written: &Span) -> Result<()> {
        let whole = match &path.parts[..] {
            [] => value,
            parts => self.with_part(path.root, parts, value, written)?,
        };
        Arc::make_mut(&mut self.inputs).store(&self.sheet.0.layout, path.root, whole, true);
        Ok(())
    }

    fn with_part(&self, input: usize, parts: &[Part], value: Value, written: &Span) -> Result<Value> {
        Ok(self.given_or_default(input, written)?.with(parts, value).ok_or_else(|| nothing_at(written))?)
    }

    fn value_at(&self, path: &Path<usize>, written: &Span) -> Result<Value> {
        let whole = self.given_or_default(path.root, written)?;
        Ok(whole.at(&path.parts).cloned().ok_or_else(|| nothing_at(written))?)
    }

    fn given_or_default(&self, input: usize, written: &Span) -> Result<Value> {
        let program = self.sheet.program();
        if self.is_given(input) || program.inputs.all[input].default.is_some() || program.is_required(input) {
            return Ok(self.inputs.values[input].clone());
        }
        self.refuse_missing_inputs(program.input_rules[input], written)?;
        self.sheet.call(self, program.input_rules[input], None)
    }
}

fn nothing_at(written: &Span) -> Diagnostic {
    Diagnostic::new(Code::BadPath, format!("there is nothing at `{}` to set", written.text()))
        .label(written, "not there")
        .help("set the whole value instead")
}

/// Or else the kind of problem, and the reason.
type Adjusted = std::result::Result<Value, (Code, String)>;

fn adjusted_items(ty: &Type, current: &Value, operator: Operator, others: &[Value]) -> Adjusted {
    let mut items = current.items().to_vec();
    if operator == Operator::Add {
        items.extend_from_slice(others);
    } else {
        for other in others {
            let position = items.iter().position(|item| item == other);
            items.remove(position.ok_or((Code::MissingItem, "it does not hold that".to_owned()))?);
        }
    }
    Ok(if matches!(ty, Type::Set(_)) { Value::set(items) } else { Value::list(items) })
}

fn adjusted_number(current: &Value, operator: Operator, amount: &Value, domain: &Domain) -> Adjusted {
    let adds = operator == Operator::Add;
    let result = match (current, amount) {
        (Value::Int(a), Value::Int(b)) => if adds { a.checked_add(*b) } else { a.checked_sub(*b) }.map(Value::Int),
        (Value::Num(a), Value::Num(b)) => if adds { a.add(b) } else { a.sub(b) }.ok().map(Value::Num),
        (Value::Dice(a), Value::Dice(b)) => if adds { a.add(b) } else { a.sub(b) }.ok().map(Value::Dice),
        (Value::Real(a), Value::Real(b)) => {
            let real = if adds { a + b } else { a - b };
            real.is_finite().then_some(Value::Real(real + 0.0))
        }
        _ => None,
    };
    let result = result.ok_or((Code::Overflow, "the result is too large".to_owned()))?;
    match domain.breach(&result) {
        Some((_, bounds)) => Err((Code::OutOfDomain, format!("it must stay {}", bounds.in_words()))),
        None => Ok(result),
    }
}
