//! Reads a node as a value of a declared type. It goes on after an error, and so reports them all.

use super::ron::{self, Node, Shape};
use super::scalar;
use crate::language::diagnostic::{Code, Diagnostic, Errors, Result, wording};
use crate::language::limits::{DATA_VALUES, grouped};
use crate::language::source::{Source, Span};
use crate::language::value::mistakes::{repeated, unknown_field};
use crate::language::value::{Budget, Declared, Domain, Field, Fields, Kind, Named, Type, TypeId, Types, Value};

pub(crate) struct Reader<'a> {
    pub(crate) types: &'a Types,
    pub(crate) errors: &'a mut Errors,
    pub(crate) room: Room,
    /// Whether the file extends another. There a map's `None` is refused, as leaving the entry out would inherit it.
    pub(super) has_parent: bool,
    /// Without it, a member is read as the record that its holder sees.
    members: Option<&'a mut dyn MemberReader>,
    /// How many values the one being read lies within.
    depth: usize,
}

/// Gives the record of a member, from its file's name or from its text in place.
pub(crate) trait MemberReader {
    fn member(&mut self, types: &Types, record: TypeId, node: &Node, depth: usize) -> Result<Value>;
}

/// What a record or a sheet allows among its fields.
pub(super) struct FieldRules<'a> {
    pub(super) owner: &'a str,
    pub(super) is_required: &'a dyn Fn(usize) -> bool,
    pub(super) unknown: &'a dyn Fn(&Span) -> Diagnostic,
    /// For a name that is no field.
    pub(super) is_passed_over: fn(&str) -> bool,
}

/// How much more the values may grow, until they have outgrown it. A short file can stand for huge ones, by way of defaults.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    values: Option<u64>,
    /// For working out odds.
    pub(super) odds: Budget,
}

impl Default for Room {
    fn default() -> Self {
        Self { values: Some(DATA_VALUES), odds: Budget::FULL }
    }
}

impl Room {
    /// A step of work on odds counts as a value.
    pub(crate) fn used(self) -> u64 {
        DATA_VALUES - self.values.unwrap_or(0) + self.odds.spent_since(&Budget::FULL).0
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(types: &'a Types, errors: &'a mut Errors) -> Self {
        Self { types, errors, room: Room::default(), has_parent: false, members: None, depth: 0 }
    }

    pub(crate) fn holding(self, members: &'a mut dyn MemberReader) -> Self {
        Self { members: Some(members), ..self }
    }

    pub(crate) fn declared(&mut self, node: &Node, declared: &Declared) -> Option<Value> {
        self.value(node, &declared.ty, &declared.domain)
    }

    pub(crate) fn value(&mut self, node: &Node, ty: &Type, domain: &Domain) -> Option<Value> {
        self.grow(1, node)?;
        self.depth += 1;
        let value = self.value_of_type(node, ty, domain);
        self.depth -= 1;
        value
    }

    fn value_of_type(&mut self, node: &Node, ty: &Type, domain: &Domain) -> Option<Value> {
        match (ty, &node.shape) {
            (Type::Unknown, _) => None,
            (Type::Optional(inner), _) => {
                if self.is_none(node, inner) {
                    Some(Value::None)
                } else {
                    self.value(node, inner, domain)
                }
            }
            (Type::List(item), Shape::List(items) | Shape::Tuple(items)) if node.name.is_none() => {
                all(items.iter().map(|node| self.value(node, item, &domain.item()))).map(Value::list)
            }
            (Type::Set(member), Shape::List(members) | Shape::Tuple(members)) if node.name.is_none() => {
                all(members.iter().map(|node| self.value(node, member, &domain.item()))).map(Value::set)
            }
            (Type::Map(key, value), _) => self
                .map(node, key, value, domain)
                .map(|entries| Value::map(entries.into_iter().map(|(key, value, _)| (key, value)))),
            (Type::Named(id), _) if self.types[*id].is_sheet && self.members.is_some() => self.member(node, *id),
            (Type::Named(id), _) if self.types[*id].kind == Kind::Record => {
                self.record(node, &self.types[*id]).map(Value::list)
            }
            (Type::Named(id), _) => self.case(node, &self.types[*id], ty),
            (Type::Odds(outcome), _) => self.odds(node, outcome, domain),
            (Type::Int | Type::Num | Type::Real | Type::Bool | Type::Text | Type::Dice, _)
            | (Type::List(_) | Type::Set(_) | Type::Never, _) => {
                let Some(value) = self.errors.take(scalar::read(node, ty))? else { return self.mismatch(node, ty) };
                self.grow(value.size() - 1, node)?;
                self.within(value, node, domain)
            }
        }
    }

    fn member(&mut self, node: &Node, record: TypeId) -> Option<Value> {
        let member = self.members.as_mut()?.member(self.types, record, node, self.depth);
        // A member with errors may be named many times.
        let value = self.errors.take_new(member)?;
        self.grow(value.size(), node)?;
        Some(value)
    }

    fn mismatch<T>(&mut self, node: &Node, ty: &Type) -> Option<T> {
        self.errors.push_with(|| scalar::mismatch(self.types, node, ty));
        None
    }

    /// JSON's keys are strings, so a list, a record or a case with a payload comes spelt out in one.
    fn key(&mut self, node: &Node, ty: &Type, domain: &Domain) -> Option<Value> {
        if let Shape::Text(text) = &node.shape
            && text.ends_with([')', ']'])
            && (ty.item().is_some() || self.types.named(ty).is_some_and(|named| !named.is_plain()))
            && let Ok(spelt) = ron::parse_setting(&Source::made_up("key", &**text).whole())
        {
            return self.value(&spelt, ty, domain);
        }
        self.value(node, ty, domain)
    }

    fn is_none(&self, node: &Node, inner: &Type) -> bool {
        let is_case = |word: &str| self.types.named(inner).is_some_and(|named| named.tag(word).is_some());
        matches!(node.shape, Shape::Bare)
            && node.word().is_some_and(|word| (word.eq_ignore_ascii_case("none") || word == "null") && !is_case(word))
    }

    fn within(&mut self, value: Value, node: &Node, domain: &Domain) -> Option<Value> {
        let Some((_, bounds)) = domain.breach(&value) else { return Some(value) };
        self.errors.push_with(|| {
            Diagnostic::new(
                Code::OutOfDomain,
                format!("this must be {}, but is {}", bounds.in_words(), node.span.text()),
            )
            .label(&node.span, "outside the domain")
            .label(&bounds.span, "the domain")
            .help("correct the number, or widen the domain in the rules")
        });
        None
    }

    /// A map's entries, sorted, each with the place of its key.
    pub(super) fn map(
        &mut self,
        node: &Node,
        key: &Type,
        value: &Type,
        domain: &Domain,
    ) -> Option<Vec<(Value, Value, Span)>> {
        let Some(entries) = node.entries() else {
            return self.mismatch(node, &Type::Map(key.clone().into(), value.clone().into()));
        };
        let (key_domain, value_domain) = (domain.key(), domain.item());
        let mut read: Vec<(Value, Option<Value>, Span)> = Vec::with_capacity(entries.len());
        let mut sound = true;
        for (key_node, value_node) in &entries {
            let key = self.key(key_node.node(), key, &key_domain);
            let is_absent = *value == Type::Int && !self.has_parent && self.is_none(value_node, value);
            let value = if is_absent { Some(Value::None) } else { self.value(value_node, value, &value_domain) };
            sound &= key.is_some();
            read.extend(key.map(|key| (key, value, key_node.node().span.clone())));
        }
        read.sort_by(|a, b| a.0.cmp(&b.0));
        for pair in read.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.errors.push_with(|| repeated("key", &pair[1].2, &pair[0].2));
            sound = false;
        }
        // A number that is `None` is no entry, as a dash in a printed table is none.
        read.retain(|(_, read, _)| *value != Type::Int || *read != Some(Value::None));
        let whole: Option<Vec<_>> = read.into_iter().map(|(key, value, span)| Some((key, value?, span))).collect();
        whole.filter(|_| sound)
    }

    pub(super) fn record(&mut self, node: &Node, named: &Named) -> Option<Vec<Value>> {
        let owner = named.name.text();
        if let Some(name) = node
            .name
            .as_ref()
            .filter(|name| wording::folded(name.text()) != wording::folded(owner) && node.fields().is_some())
        {
            let error = Diagnostic::new(
                Code::TypeMismatch,
                format!("expected `{owner}`, found `{}`", wording::brief(name.text(), 60)),
            )
            .label(name, "another name");
            return self.refuse(error.help(format!("write `{owner}(...)`, or just `(...)`")).fix(name, owner));
        }
        let rules = FieldRules {
            owner,
            is_required: &|position| named.fields.all[position].default.is_none(),
            unknown: &|name| named.fields.advise(name, unknown_field(owner, name, named.fields.names())),
            is_passed_over: |_| false,
        };
        let given = self.fields(node, &named.fields, &rules)?;
        let values: Vec<Value> = given
            .into_iter()
            .zip(&named.fields.all)
            .filter_map(|(given, field)| given.or_else(|| field.default.clone()))
            .collect();
        self.grow(named.fields.all.iter().filter_map(|field| field.default.as_ref()).map(Value::size).sum(), node)?;
        Some(values)
    }

    /// The value given for each field.
    pub(super) fn fields(
        &mut self,
        node: &Node,
        fields: &Fields,
        rules: &FieldRules<'_>,
    ) -> Option<Vec<Option<Value>>> {
        let FieldRules { owner, is_required, unknown, is_passed_over } = rules;
        let Some(written) = node.fields() else {
            let example = fields.names().next().unwrap_or("field");
            let error = Diagnostic::new(
                Code::TypeMismatch,
                format!("expected the fields of `{owner}`, found {}", node.describe()),
            );
            return self.refuse(
                error.label(&node.span, "has no fields").help(format!("name each value, as in `({example}: ...)`")),
            );
        };
        self.grow(fields.all.len() as u64 / 4, node)?;
        let (mut places, mut values, mut sound) = (vec![None; fields.all.len()], vec![None; fields.all.len()], true);
        let mut misspelt: Vec<&str> = Vec::new();
        for (span, name, value) in written {
            let Some((position, field)) = fields.find_as_typed(name) else {
                if is_passed_over(name) {
                    continue;
                }
                self.errors.push_with(|| unknown(span));
                if !self.errors.is_full() {
                    misspelt.extend(wording::closest(name, fields.names()));
                }
                sound = false;
                continue;
            };
            if let Some(first) = places[position].replace(span) {
                self.errors.push_with(|| repeated("field", span, first));
                sound = false;
            }
            values[position] = self.declared(value, &field.declared);
            sound &= values[position].is_some();
        }
        let is_missing = |&(position, field): &(usize, &Field)| {
            field.default.is_none()
                && places[position].is_none()
                && is_required(position)
                && !misspelt.contains(&field.name.text())
        };
        let missing: Vec<&Field> = fields.all.iter().enumerate().filter(is_missing).map(|(_, field)| field).collect();
        if !missing.is_empty() {
            self.errors.push_with(|| self.types.missing_fields(owner, &missing, &node.head()));
        }
        (sound && missing.is_empty()).then_some(values)
    }

    fn case(&mut self, node: &Node, named: &Named, ty: &Type) -> Option<Value> {
        let (name, parts): (&Node, &[Node]) = match &node.shape {
            Shape::Bare | Shape::Text(_) => (node, &[]),
            Shape::Tuple(parts) if node.name.is_some() => (node, parts),
            // JSON's form: `{"Base": [13, "Max2"]}`.
            Shape::Map(entries) if let [(name, Node { shape: Shape::List(parts), .. })] = &entries[..] => (name, parts),
            // And serde's, for a payload of one: `{"Bonus": 2}`.
            Shape::Map(entries) if let [(name, only)] = &entries[..] => (name, std::slice::from_ref(only)),
            _ => {
                self.errors.push_with(|| named.fields.advise_on_row(scalar::mismatch(self.types, node, ty)));
                return None;
            }
        };
        let Some(tag) = name.word().and_then(|word| named.tag_as_typed(word)) else {
            let written = name.name.as_ref().unwrap_or(&name.span);
            self.errors.push_with(|| named.fields.advise_on_row(named.unknown_case(written)));
            return None;
        };
        let case = &named.cases()[tag as usize];
        match case.payload.len() {
            count if count != parts.len() => {
                self.errors.push_with(|| self.types.wrong_payload(case, parts.len(), &node.span));
                None
            }
            0 => Some(Value::Case(tag)),
            _ => all(parts.iter().zip(&case.payload).map(|(part, declared)| self.declared(part, declared)))
                .map(|parts| Value::tagged(tag, parts)),
        }
    }

    pub(super) fn grow(&mut self, size: u64, node: &Node) -> Option<()> {
        self.room.values = self.room.values?.checked_sub(size);
        if self.room.values.is_some() {
            return Some(());
        }
        let error = Diagnostic::new(
            Code::Limit,
            format!("with its defaults, this data is past the limit of {} values", grouped(DATA_VALUES)),
        );
        self.refuse(error.label(&node.head(), "the limit is reached here").help("split the file"))
    }

    pub(super) fn refuse<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.errors.push(error);
        None
    }
}

/// Like collecting options, but it reads on after the first `None`.
fn all(values: impl ExactSizeIterator<Item = Option<Value>>) -> Option<Vec<Value>> {
    let wanted = values.len();
    let mut read = Vec::with_capacity(wanted);
    read.extend(values.flatten());
    (read.len() == wanted).then_some(read)
}
