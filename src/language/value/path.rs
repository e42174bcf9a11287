//! Steps into a value, as in `list[0].field` or `map.Key`.

use super::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// A record's field or a list's item, by position.
    At(usize),
    /// A map's entry.
    Key(Value),
}

impl Part {
    pub(crate) fn of<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        match self {
            Self::At(position) => value.items().get(*position),
            Self::Key(key) => value.get(key),
        }
    }
}

impl Value {
    pub(crate) fn at(&self, path: &[Part]) -> Option<&Value> {
        path.iter().try_fold(self, |value, part| part.of(value))
    }

    /// A copy with `new` at `path`. The last step may add a key to a map; every other must exist.
    pub(crate) fn with(&self, path: &[Part], new: Value) -> Option<Value> {
        let Some((part, rest)) = path.split_first() else { return Some(new) };
        self.tag()?;
        let new = if rest.is_empty() { new } else { part.of(self)?.with(rest, new)? };
        let mut items = self.items().to_vec();
        match part {
            Part::At(position) => *items.get_mut(*position)? = new,
            Part::Key(key) => match self.entries().binary_search_by(|[other, _]| other.cmp(key)) {
                Ok(entry) => items[2 * entry + 1] = new,
                Err(entry) => drop(items.splice(2 * entry..2 * entry, [key.clone(), new])),
            },
        }
        Some(Self::list(items))
    }
}
