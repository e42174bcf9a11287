//! Lets a page carry the derivation of every number in it.
//!
//! `derivation(instance, path)` numbers a request, and `derivations()` answers all those made so far, with one traced run for each
//! instance. Equal steps and equal texts are stored once, so a bestiary pays for "a score of 12 gives +1" one time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Arc;

use minijinja::value::Serde;
use minijinja::{Environment, Error, ErrorKind, State, Value};
use serde::Serialize;
use serde_json::json;

use super::sheet_view::SheetView;
use super::subject::Subject;
use crate::language::data::path;
use crate::language::sheet::argument;
use crate::language::source::Span;
use crate::tools::explain::{Explanation, Kind, Step};

/// What a template pays for each step explained.
const STEP_FUEL: u64 = 50;

type Requests = Vec<(Arc<Subject>, Span)>;

/// The first path to each member, by its subject's address.
type Places = HashMap<usize, String>;

pub(super) fn add(environment: &mut Environment<'_>) {
    environment.add_function("derivation", request);
    environment.add_function("derivations", answer);
    environment.add_function("explain_path", explain_path);
}

/// The path that `rulec explain` takes, for a page that asks for each derivation only when it is wanted.
/// A member's starts at the file that holds it: `foes[0].creature.ac`.
fn explain_path(state: &mut State, instance: &Value, path: &str) -> Result<Option<String>, Error> {
    let Some((subject, path)) = from_the_top(instance, path)? else { return Ok(None) };
    let top = state.lookup("instance").unwrap_or_default();
    let places = state.get_or_insert_extension_with(|| {
        let mut places = Places::new();
        find_places(&top, "", &mut places);
        places
    });
    let place = places.get(&Arc::as_ptr(&subject).addr()).map_or("", String::as_str);
    Ok(Some(format!("{place}.{}", path.text()).trim_start_matches('.').to_owned()))
}

fn find_places(value: &Value, place: &str, places: &mut Places) {
    if let Some(view) = SheetView::of(value) {
        let Entry::Vacant(entry) = places.entry(Arc::as_ptr(&view.subject).addr()) else { return };
        entry.insert(place.to_owned());
    }
    for (key, part) in value.as_object().and_then(|object| object.try_iter_pairs()).into_iter().flatten() {
        if part.as_object().is_some() {
            let step = match key.as_str() {
                Some(name) if name.chars().all(unicode_ident::is_xid_continue) => format!(".{name}"),
                _ => format!("[{}]", json!(key)),
            };
            find_places(&part, &format!("{place}{step}"), places);
        }
    }
}

fn request(state: &mut State, instance: &Value, path: &str) -> Result<Option<usize>, Error> {
    let Some(request) = from_the_top(instance, path)? else { return Ok(None) };
    let requests = state.get_or_insert_extension_with(Requests::new);
    requests.push(request);
    Ok(Some(requests.len() - 1))
}

/// `None` if the sheet has no such path.
fn from_the_top(instance: &Value, path: &str) -> Result<Option<(Arc<Subject>, Span)>, Error> {
    let not_an_instance = || Error::new(ErrorKind::InvalidOperation, "`derivation` takes an instance and a path");
    let view = SheetView::of(instance).ok_or_else(not_an_instance)?;
    let path = argument("path", &view.outer_path(path));
    let sheet = view.subject.instance.sheet();
    if path::to_value(sheet.program(), sheet.name(), &path).is_err() {
        return Ok(None);
    }
    Ok(Some((view.subject, path)))
}

fn answer(state: &mut State) -> Result<Value, Error> {
    let requests = state.get_extension_mut::<Requests>().map(std::mem::take).unwrap_or_default();
    let mut book = Book::default();
    for run in requests.chunk_by(|(one, _), (other, _)| Arc::ptr_eq(one, other)) {
        let paths: Vec<Span> = run.iter().map(|(_, path)| path.clone()).collect();
        let explanation = Explanation::new(&run[0].0.instance, &paths, usize::MAX)
            .map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))?;
        state.consume_fuel(STEP_FUEL * explanation.steps.len() as u64)?;
        book.add(&explanation);
    }
    Ok(Value::from(Serde(&book)))
}

#[derive(Default, Serialize)]
struct Book {
    /// For each request, its position in `steps`.
    roots: Vec<Option<usize>>,
    /// For each request whose value has labelled terms, its position in `sums`.
    root_sums: Vec<Option<usize>>,
    /// Each has a `title`, its `terms` with a `label` and a `value`, and all of it as one line of `text`.
    sums: Table<serde_json::Value>,
    steps: Table<Row>,
    texts: Table<String>,
    notes: Table<serde_json::Value>,
}

/// A step's name, value and filled formula in `texts`; its note; its reasons in `texts`; and the steps that it read.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Row(usize, usize, usize, usize, Vec<usize>, Vec<usize>);

impl Book {
    /// A step is stored after those that it read. The walk keeps its own stack, because the rules choose how long a chain is.
    fn add(&mut self, Explanation { roots, sums, steps }: &Explanation) {
        let (mut stored, mut seen) = (vec![None; steps.len()], vec![false; steps.len()]);
        let mut waiting: Vec<(usize, bool)> = roots.iter().flatten().map(|&root| (root, false)).collect();
        while let Some((index, is_ready)) = waiting.pop() {
            let step = &steps[index];
            if is_ready {
                stored[index] = Some(self.store(step, step.from.iter().filter_map(|&read| stored[read]).collect()));
            } else if !std::mem::replace(&mut seen[index], true) {
                waiting.push((index, true));
                waiting.extend(step.from.iter().map(|&read| (read, false)));
            }
        }
        self.roots.extend(roots.iter().map(|&root| stored[root?]));
        for sum in sums {
            let sum = sum.as_ref().filter(|sum| sum.is_labelled);
            let sum = sum.map(|sum| json!({ "title": sum.title, "terms": sum.terms, "text": sum.to_string() }));
            self.root_sums.push(sum.map(|sum| self.sums.position(sum)));
        }
    }

    fn store(&mut self, step: &Step, from: Vec<usize>) -> usize {
        // A page is published, so it names no folder of its author's. Without a data file's name, creatures also share steps.
        let place = step.place.as_ref().filter(|_| matches!(step.kind, Kind::Formula | Kind::Table));
        let place = place.and_then(|place| place.rsplit(['/', '\\']).next());
        let note = self.notes.position(json!({
            "kind": step.kind, "doc": step.doc, "formula": step.formula, "place": place,
            "changed_by": step.changed_by, "cut": step.cut,
        }));
        let because = step.because.iter().map(|reason| self.texts.position(reason.clone())).collect();
        let [name, shown, filled] = [&step.name, &step.shown, step.filled.as_deref().unwrap_or_default()]
            .map(|text| self.texts.position(text.to_owned()));
        self.steps.position(Row(name, shown, filled, note, because, from))
    }
}

/// Distinct items, in the order first met.
#[derive(Serialize)]
#[serde(transparent)]
struct Table<T> {
    items: Vec<T>,
    #[serde(skip)]
    positions: HashMap<T, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), positions: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Table<T> {
    fn position(&mut self, item: T) -> usize {
        *self.positions.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
