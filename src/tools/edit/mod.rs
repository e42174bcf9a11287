//! Sets or removes one path of a data file, and leaves the rest of its text alone.
//!
//! Invariant: only the text is changed. Defaults and parents play no part, and the value's type is not checked.

mod brackets;
mod holder;

use crate::language::data::{self, Node, path};
use crate::language::diagnostic::{Errors, Result, file_too_large, too_deep};
use crate::language::limits::{FILE_BYTES, NESTING};
use crate::language::sheet::Sheet;
use crate::language::source::{Source, Span};
use brackets::Brackets;
use holder::Holder;

/// Finds the sheet that some data is for.
type SheetOf<'a> = &'a dyn Fn(&Node) -> Result<Sheet>;

enum Progress {
    Done(Source),
    /// A place on the way has been made, and the path must be followed again.
    Prepared(Source),
}

/// The text of `source` with `value` at `path`, or with nothing there.
pub(crate) fn edit(source: &Source, path: &Span, value: Option<&Source>, sheet_of: SheetOf<'_>) -> Result<String> {
    let (first, mut steps) = path::split(path)?;
    steps.insert(0, first);
    if let Some(step) = steps.get(NESTING) {
        return Err(too_deep(step).into());
    }
    value.map(parse).transpose()?;
    let mut source = source.clone();
    loop {
        match follow(&parse(&source)?, &mut steps, value, sheet_of)? {
            Progress::Prepared(next) => source = next,
            Progress::Done(last) => return parse(&last).map(|_| last.text().to_owned()),
        }
    }
}

fn parse(source: &Source) -> Result<Node> {
    if source.text().len() > FILE_BYTES {
        return Err(file_too_large(source.name(), FILE_BYTES).into());
    }
    let mut errors = Errors::default();
    let node = data::parse(source, &mut errors);
    errors.or_some(node)
}

/// Goes down the path as far as the text allows, and makes one change there.
fn follow(root: &Node, steps: &mut [Span], value: Option<&Source>, sheet_of: SheetOf<'_>) -> Result<Progress> {
    let source = root.span.source();
    let (mut node, mut holder) = (root, Holder::of_file(root, sheet_of));
    let mut steps = steps.iter_mut().peekable();
    while let Some(step) = steps.next() {
        let Some(brackets) = Brackets::of(node) else {
            if value.is_none() && !holder.is_list() {
                break;
            }
            let opened = holder.opened(node, step)?;
            return Ok(Progress::Prepared(brackets::spliced(source, vec![(node.span.range(), opened)])));
        };
        let part = holder.part(node, step)?;
        match (part.written, value, steps.peek()) {
            (Some((_, inner)), _, Some(_)) => (node, holder) = (inner, part.holder.at(inner, sheet_of)),
            (Some((position, _)), Some(value), None) => return Ok(Progress::Done(brackets.replace(position, value))),
            (Some((position, _)), None, None) => return Ok(Progress::Done(brackets.remove(position))),
            (None, None, _) => break,
            (None, Some(value), None) => return Ok(Progress::Done(brackets.append(&part.label?, value))),
            (None, Some(_), Some(next)) => {
                let (label, empty) = (part.label?, part.holder.empty(source, next)?);
                if label.is_empty() {
                    // Next time round, `[]` must mean the item that is added now.
                    *step = Source::made_up("path", brackets.count().to_string()).whole();
                }
                return Ok(Progress::Prepared(brackets.append(&label, &Source::made_up("value", empty))));
            }
        }
    }
    Ok(Progress::Done(source.clone()))
}
