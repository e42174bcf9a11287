//! Compares a printed value, which may leave parts out, with a derived one.

use super::Lock;
use super::form::{fields, malformed};
use crate::language::check::RuleId;
use crate::language::data::{Node, Reader, Shape};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::sheet::Instance;
use crate::language::source::Span;
use crate::language::value::mistakes::unknown_field;
use crate::language::value::{Domain, Kind, Part, Type, Typed, Value};

/// The value that is being compared: a rule's, or a function's for some arguments.
pub(super) struct Subject<'a> {
    pub(super) instance: &'a Instance,
    pub(super) rule: RuleId,
    pub(super) arguments: Option<Vec<Value>>,
    pub(super) title: String,
    pub(super) name: String,
}

/// The steps from the subject down to the part being compared, each as it is written.
type Steps = Vec<(Part, Option<Span>)>;

/// The values that a printed node lists.
pub(super) fn leaves(node: &Node) -> usize {
    match &node.shape {
        _ if is_erratum(node) => 1,
        Shape::List(items) => items.iter().map(leaves).sum(),
        Shape::Map(entries) => entries.iter().map(|(_, value)| leaves(value)).sum(),
        Shape::Fields(fields) => fields.iter().map(|(_, value)| leaves(value)).sum(),
        _ => 1,
    }
}

fn is_erratum(node: &Node) -> bool {
    matches!(node.shape, Shape::Fields(_)) && node.word() == Some("Erratum")
}

impl Lock<'_> {
    pub(super) fn compare(&mut self, subject: &Subject<'_>, printed: &Node, value: &Value) {
        let program = subject.instance.sheet().program();
        self.part(subject, printed, program.types.typed(&program[subject.rule].ty, value), &mut Vec::new());
    }

    fn part(&mut self, subject: &Subject<'_>, printed: &Node, derived: Typed<'_>, steps: &mut Steps) {
        let (types, items) = (derived.types, derived.value.items());
        let record = types.named(derived.ty.present()).filter(|named| named.kind == Kind::Record);
        let mut parts: Vec<(Part, Option<Span>, &Node, &Type)> = Vec::new();
        match (derived.ty.present(), &printed.shape, record) {
            _ if is_erratum(printed) => return self.erratum(subject, printed, derived, steps),
            (_, Shape::List(_) | Shape::Map(_) | Shape::Fields(_), _) if derived.value.is_none() => {
                return self.mismatch(subject, printed, "none", steps);
            }
            (Type::List(_), Shape::List(nodes), _) if nodes.len() != items.len() => {
                return self.mismatch(
                    subject,
                    printed,
                    &format!("with {}, not {}", wording::counted(items.len(), "item"), nodes.len()),
                    steps,
                );
            }
            (Type::List(item), Shape::List(nodes), _) => {
                parts.extend(nodes.iter().enumerate().map(|(position, node)| (Part::At(position), None, node, &**item)))
            }
            (Type::Map(key, item), ..) if let Some(entries) = printed.entries() => {
                parts.extend(entries.into_iter().filter_map(|(name, node)| {
                    let name = name.node();
                    Some((Part::Key(self.read(name, derived, key)?), Some(name.span.clone()), node, &**item))
                }));
            }
            (_, Shape::Fields(_) | Shape::Map(_), Some(named)) if let Some(fields) = printed.fields() => {
                for (span, name, node) in fields {
                    match named.fields.find_as_typed(name) {
                        Some((position, field)) => {
                            parts.push((Part::At(position), Some(span.clone()), node, &field.declared.ty))
                        }
                        None => self.errors.push_with(|| unknown_field(named.name.text(), span, named.fields.names())),
                    }
                }
            }
            _ => return self.leaf(subject, printed, derived, steps),
        }
        for (part, name, node, ty) in parts {
            let value = part.of(derived.value);
            steps.push((part, name));
            match value {
                Some(value) => self.part(subject, node, types.typed(ty, value), steps),
                None => self.mismatch(subject, node, "not at all", steps),
            }
            steps.pop();
        }
    }

    fn leaf(&mut self, subject: &Subject<'_>, printed: &Node, derived: Typed<'_>, steps: &Steps) {
        match self.read(printed, derived, derived.ty) {
            Some(value) if value == *derived.value => self.agreed += leaves(printed),
            Some(_) => self.mismatch(subject, printed, &derived.brief(), steps),
            None => {}
        }
    }

    fn erratum(&mut self, subject: &Subject<'_>, erratum: &Node, derived: Typed<'_>, steps: &Steps) {
        let parts = fields(erratum, "Erratum", ["printed", "derived", "reason"]).and_then(|parts| match parts {
            [Some(printed), Some(recorded), Some(reason)]
                if reason.word().is_some_and(|reason| !reason.trim().is_empty()) =>
            {
                Ok([printed, recorded])
            }
            _ => Err(malformed(erratum, "`printed`, `derived` and a `reason`")
                .help(r#"write `Erratum(printed: 12, derived: 11, reason: "why the book is wrong")`"#)),
        });
        let Some(nodes) = self.errors.take(parts) else { return };
        let [Some(printed), Some(recorded)] = nodes.map(|node| self.read(node, derived, derived.ty)) else { return };
        if printed == *derived.value {
            let error =
                Diagnostic::new(Code::StaleErratum, format!("{} is now derived as printed", describe(subject, steps)))
                    .label(&erratum.span, "no longer differs");
            self.stale.push(error.help(format!("replace the erratum with `{}`", nodes[0].span.text())));
        } else if recorded == *derived.value {
            self.errata += 1;
        } else {
            self.mismatch(
                subject,
                nodes[0],
                &format!("{}, and its erratum says {}", derived.brief(), nodes[1].span.text()),
                steps,
            );
        }
    }

    fn read(&mut self, node: &Node, derived: Typed<'_>, ty: &Type) -> Option<Value> {
        Reader::new(derived.types, &mut self.errors).value(node, ty, &Domain::Any)
    }

    fn mismatch(&mut self, subject: &Subject<'_>, printed: &Node, derived: &str, steps: &Steps) {
        // An empty list holds no value to count, until it is wrong.
        self.checked += usize::from(leaves(printed) == 0);
        let path: Vec<Part> = steps.iter().map(|(part, _)| part.clone()).collect();
        let formula =
            subject.instance.sheet().formula_of(subject.instance, subject.rule, subject.arguments.clone(), &path);
        if let Some((.., others)) = self.mismatches.iter_mut().find(|(other, ..)| *other == formula) {
            *others += 1;
        } else if self.mismatches.len() < REPORTED_ERRORS {
            let is_leaf = matches!(printed.shape, Shape::Bare | Shape::Number | Shape::Text(_) | Shape::Tuple(_));
            let shown = if is_leaf { format!(" {}", wording::brief(printed.span.text(), 60)) } else { String::new() };
            let error = Diagnostic::new(
                Code::Mismatch,
                format!("{} is printed{shown}, but derived {derived}", describe(subject, steps)),
            );
            let error = error
                .label(&if is_leaf { printed.span.clone() } else { printed.head() }, "printed")
                .label(&formula, format!("derived {derived}"));
            self.mismatches.push((formula, error, 0));
        }
    }
}

fn describe(subject: &Subject<'_>, steps: &Steps) -> String {
    let step = |step: &(Part, Option<Span>)| match step {
        (Part::At(position), None) => format!("[{position}]"),
        (_, name) => format!(".{}", name.as_ref().map_or("", Span::text)),
    };
    format!("{}`{}{}`", subject.title, subject.name, steps.iter().map(step).collect::<String>())
}
