//! Writes exhaustive matches.

use super::types::{ANY, Field, Type};
use super::{Generator, commas};

/// A pattern, and the names that it binds.
type Arm = (String, Vec<(String, Type)>);

impl Generator {
    pub(super) fn match_on(&mut self, ty: &Type, depth: usize) -> String {
        // Left to chance, a payload is matched in too few programs.
        let has_payload = |id: &usize| self.named[*id].cases.iter().any(|(_, payload)| !payload.is_empty());
        let with_payloads = (0..self.named.len()).filter(has_payload).collect();
        let subject_type = match self.random.pick_any(with_payloads) {
            Some(id) if self.random.percent(50) => Type::Named(id),
            _ => self.some_type(),
        };
        let subject = self.exact(&subject_type, depth);
        let mut arms: Vec<Arm> = Vec::new();
        for _ in 0..self.random.below(4) {
            let arm = self.arm(|generator| generator.refutable(&subject_type, true));
            arms.extend(arm);
        }
        arms.extend(self.cover(&subject_type));
        let mut seen = std::collections::HashSet::new();
        arms.retain(|(pattern, _)| seen.insert(pattern.clone()));

        let (mark, decider) = (self.names.len(), self.random.below(arms.len()));
        let written = commas(arms.into_iter().enumerate().map(|(position, (pattern, names))| {
            self.names.extend(names);
            let body = if position == decider { self.exact(ty, depth) } else { self.other_branch(ty, depth / 2) };
            self.names.truncate(mark);
            format!("{pattern} => {body}")
        }));
        format!("(match {subject} {{ {written} }})")
    }

    fn arm(&mut self, write: impl FnOnce(&mut Self) -> Option<String>) -> Option<Arm> {
        let mark = self.names.len();
        let pattern = write(self);
        let names = self.names.split_off(mark);
        Some((pattern?, names))
    }

    /// Arms that between them match every value.
    fn cover(&mut self, ty: &Type) -> Vec<Arm> {
        let plain = |pattern: String| (pattern, Vec::new());
        match ty {
            _ if self.random.percent(25) => vec![plain("_".to_owned())],
            Type::Bool => ["true", "false"].map(|truth| plain(truth.to_owned())).into(),
            Type::Int | Type::Num | Type::Real if self.random.percent(50) => {
                let split = self.random.between(-3, 9);
                vec![plain(format!("..={split}")), plain(format!("{}..", split + i64::from(*ty == Type::Int)))]
            }
            Type::Optional(inner) => {
                let mut arms = self.cover(inner);
                let last = arms.len() - usize::from(arms.last().is_some_and(|(pattern, _)| pattern == "_"));
                arms.insert(self.random.below(last + 1), plain("none".to_owned()));
                arms
            }
            Type::Named(id) if self.named[*id].fields.is_empty() && self.named[*id].cases.len() < 10 => {
                let mut cases = self.named[*id].cases.clone();
                self.random.shuffle(&mut cases);
                let bind = |generator: &mut Self, ty: &Type| generator.irrefutable(ty);
                cases.iter().filter_map(|case| self.arm(|generator| Some(generator.case_pattern(case, bind)))).collect()
            }
            _ => self.arm(|generator| Some(generator.irrefutable(ty))).into_iter().collect(),
        }
    }

    /// A name does not match `none`.
    fn irrefutable(&mut self, ty: &Type) -> String {
        if matches!(ty, Type::Optional(_)) || self.random.percent(15) {
            "_".to_owned()
        } else {
            self.bind_new(ty.clone())
        }
    }

    fn case_pattern(
        &mut self,
        (case, payload): &(String, Vec<Field>),
        mut part: impl FnMut(&mut Self, &Type) -> String,
    ) -> String {
        if payload.is_empty() {
            return case.clone();
        }
        format!("{case}({})", commas(payload.iter().map(|field| part(self, &field.ty))))
    }

    /// A pattern that some values miss, if the type has any.
    fn refutable(&mut self, ty: &Type, may_bind: bool) -> Option<String> {
        if self.random.percent(15) {
            return Some(format!("{} | {}", self.refutable(ty, false)?, self.refutable(ty, false)?));
        }
        Some(match ty {
            Type::Bool => self.random.percent(50).to_string(),
            Type::Text => self.text(),
            Type::Dice => self.random.pick(&["1d6", "2d6", "1d1"]).to_owned(),
            Type::Int | Type::Num | Type::Real => {
                let (a, b) = (self.integer(ANY), self.integer(ANY));
                let over = if *ty == Type::Int { "" } else { self.random.pick(&["", "/2", "/3"]) };
                let (low, high) = (format!("{}{over}", a.min(b)), format!("{}{over}", a.max(b)));
                self.random.pick(&[low.clone(), format!("{low}..={high}"), format!("{high}.."), format!("..={low}")])
            }
            Type::Optional(_) if self.random.percent(30) => "none".to_owned(),
            Type::Optional(inner) => self.refutable(inner, may_bind)?,
            Type::Named(id) => {
                let case = self.some_case(*id)?;
                let qualifier =
                    if self.random.percent(20) { format!("{}.", self.named[*id].name) } else { String::new() };
                let part = |generator: &mut Self, ty: &Type| match (generator.random.below(3), ty) {
                    (0, _) => generator.refutable(ty, may_bind).unwrap_or("_".to_owned()),
                    (1, Type::Optional(inner)) if may_bind => generator.bind_new(*inner.clone()),
                    _ if may_bind => generator.irrefutable(ty),
                    _ => "_".to_owned(),
                };
                qualifier + &self.case_pattern(&case, part)
            }
            Type::List(_) | Type::Set(_) | Type::Map(..) => return None,
        })
    }
}
