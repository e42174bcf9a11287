//! One placeholder, such as `attacks[Bite].to_hit|signed`: a path into the results, and a filter.

use std::collections::HashMap;
use std::ops::Range;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{escape, filters};
use crate::language::data::path;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{self, folded};
use crate::language::limits::grouped;
use crate::language::sheet::argument;
use crate::language::source::Span;

const FILTERS: [&str; 7] = ["signed", "thousands", "words", "lower", "upper", "capitalize", "list"];

/// A placeholder's value as text, and its path with every list item by position.
pub(super) struct Filled {
    pub(super) text: String,
    pub(super) path: String,
}

/// What is wrong with a part of a placeholder.
pub(super) struct Mistake {
    pub(super) message: String,
    pub(super) within: Range<usize>,
    pub(super) advice: Advice,
}

pub(super) enum Advice {
    Say(&'static str),
    /// One of these was meant. They are listed only if the mistake is shown.
    PartsOf(Value),
    Filters,
}

impl Advice {
    pub(super) fn choices(&self) -> Vec<String> {
        match self {
            Self::Say(_) => Vec::new(),
            Self::PartsOf(whole) => names(whole).map(|(name, _)| name).collect(),
            Self::Filters => FILTERS.map(str::to_owned).into(),
        }
    }
}

/// Looks placeholders up in one instance's results.
pub(super) struct Resolver<'a> {
    results: &'a Value,
    /// For each list or map reached, by its path: the keys that each folded name may mean.
    indexes: HashMap<String, HashMap<String, Vec<Value>>>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(results: &'a Value) -> Self {
        Self { results, indexes: HashMap::new() }
    }

    /// `written` is what stands between the braces.
    pub(super) fn fill(&mut self, written: &str) -> Result<Filled, Mistake> {
        let (steps, filter) = split(written)?;
        let (mut value, mut path) = (self.results.clone(), String::new());
        for step in &steps {
            let key = self.key(&value, &path, written, step)?;
            path += &match key.as_str() {
                Some(name) if path.is_empty() => name.to_owned(),
                Some(name) if name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => {
                    format!(".{name}")
                }
                _ => path::bracketed(&key.to_string()),
            };
            value = value.get_item(&key).unwrap_or_default();
        }
        let within = 0..steps.last().map_or(0, |step| step.end + usize::from(written[step.end..].starts_with(']')));
        let refuse = |reason: &str, advice| {
            Err(Mistake { message: format!("`{}` {reason}", &written[within.clone()]), within: within.clone(), advice })
        };
        let is_listed = filter.clone().is_some_and(|filter| written[filter].eq_ignore_ascii_case("list"));
        let text = match value.kind() {
            ValueKind::None => {
                return refuse("has no value here", Advice::Say("give it one, or leave it out of the text"));
            }
            ValueKind::Seq if is_listed && let Some(items) = plain_items(&value) => items.join(", "),
            ValueKind::Seq => return refuse("is a list", Advice::Say("choose an item, with `[0]` or `[Its Name]`")),
            ValueKind::Map => return refuse("has several parts, so name one after a `.`", Advice::PartsOf(value)),
            _ => escape::as_text(&value).into_owned(),
        };
        Ok(Filled { text: filter.map_or_else(|| Ok(text.clone()), |filter| apply(&text, written, filter))?, path })
    }

    /// The key or the position that a step names in `whole`.
    fn key(&mut self, whole: &Value, path: &str, written: &str, step: &Range<usize>) -> Result<Value, Mistake> {
        let (name, owner) = (&written[step.clone()], written[..step.start].trim_end_matches(['.', '[', ' ', '"']));
        let mistake = |message: String, advice| Mistake { message, within: step.clone(), advice };
        match (whole.kind(), name.parse::<usize>()) {
            (ValueKind::Seq, Ok(position)) if Some(position) < whole.len() => return Ok(position.into()),
            (ValueKind::Seq, Ok(_)) => {
                let items = wording::counted(whole.len().unwrap_or(0), "item");
                return Err(mistake(format!("`{owner}` has {items}"), Advice::Say("positions count from 0")));
            }
            (ValueKind::Map, _) if whole.get_attr(name).is_ok_and(|part| !part.is_undefined()) => {
                return Ok(name.into());
            }
            (ValueKind::Seq | ValueKind::Map, _) => {}
            (ValueKind::None, _) => {
                let advice = Advice::Say("give it one, or leave it out of the text");
                return Err(mistake(format!("`{owner}` has no value here"), advice));
            }
            _ => {
                return Err(mistake(format!("`{owner}` has no parts"), Advice::Say("end the placeholder before this")));
            }
        }
        let index = self.indexes.entry(path.to_owned()).or_insert_with(|| {
            let mut index: HashMap<String, Vec<Value>> = HashMap::new();
            names(whole).for_each(|(name, key)| index.entry(folded(&name)).or_default().push(key));
            index
        });
        match index.get(&folded(name)).map_or(&[][..], Vec::as_slice) {
            [key] => Ok(key.clone()),
            [] if path.is_empty() => {
                Err(mistake(format!("there is no value `{name}`"), Advice::PartsOf(whole.clone())))
            }
            [] => Err(mistake(format!("`{owner}` has no `{name}`"), Advice::PartsOf(whole.clone()))),
            several => {
                let message = format!("`{owner}` has {} called `{name}`", wording::counted(several.len(), "item"));
                Err(mistake(message, Advice::Say("choose one by its position, counted from 0")))
            }
        }
    }
}

/// The keys of a map, or the `name` of each item of a list, with what reaches each.
fn names(whole: &Value) -> impl Iterator<Item = (String, Value)> {
    let is_list = whole.kind() == ValueKind::Seq;
    whole.try_iter().into_iter().flatten().enumerate().filter_map(move |(position, item)| {
        let (name, key) = if is_list { (item.get_attr("name").ok()?, position.into()) } else { (item.clone(), item) };
        Some((name.as_str()?.to_owned(), key))
    })
}

/// The items of a list as text, unless they have parts.
fn plain_items(list: &Value) -> Option<Vec<String>> {
    let plain = |item: Value| {
        let has_parts = matches!(item.kind(), ValueKind::Seq | ValueKind::Map);
        (!has_parts).then(|| escape::as_text(&item).into_owned())
    };
    list.try_iter().ok()?.map(plain).collect()
}

type Steps = Vec<Range<usize>>;

/// Each step of the path, and the filter. Inside square brackets, `.` and `|` are part of a name.
fn split(written: &str) -> Result<(Steps, Option<Range<usize>>), Mistake> {
    let malformed = |within| Mistake {
        message: format!("`{{{written}}}` is not a placeholder"),
        within,
        advice: Advice::Say("write a path such as `{list[Name].field|signed}`, or `{{` and `}}` for plain braces"),
    };
    let past_brackets = written.rfind(']').unwrap_or(0);
    let bar = written[past_brackets..].find('|').map(|length| past_brackets + length);
    let filter = bar.map(|bar| written.len() - written[bar + 1..].trim_start().len()..written.trim_end().len());
    let path = written[..bar.unwrap_or(written.len())].trim_end();
    let (name, parts) = path::split(&argument("path", path)).map_err(|error| {
        let label = error.diagnostics().iter().flat_map(Diagnostic::labels).next();
        malformed(label.map_or(0..path.len(), |label| label.span.range()))
    })?;
    let steps: Steps = [name].iter().chain(&parts).map(Span::range).collect();
    if steps.iter().chain(&filter).any(Range::is_empty) {
        Err(malformed(0..written.len()))
    } else {
        Ok((steps, filter))
    }
}

fn apply(text: &str, written: &str, filter: Range<usize>) -> Result<String, Mistake> {
    let name = &written[filter.clone()];
    let is_number = text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let mistake = |message, advice| Err(Mistake { message, within: filter.clone(), advice });
    match name.to_lowercase().as_str() {
        "signed" if is_number => Ok(filters::signed(text)),
        "thousands" if let Ok(number) = text.parse::<i64>() => Ok(grouped(number)),
        "signed" | "thousands" => {
            let message = format!("`{name}` cannot be applied to `{}`", wording::brief(text, 40));
            mistake(message, Advice::Say("`signed` is for numbers, and `thousands` for whole ones"))
        }
        "words" => Ok(wording::words(text)),
        "lower" => Ok(text.to_lowercase()),
        "upper" => Ok(text.to_uppercase()),
        "capitalize" => Ok(text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()),
        "list" => Ok(text.to_owned()),
        _ => mistake(format!("there is no filter `{name}` for a placeholder"), Advice::Filters),
    }
}
