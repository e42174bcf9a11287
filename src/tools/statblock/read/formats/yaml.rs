//! Writes YAML as JSON that keeps its places, so that one kind of node serves every format. Each scalar becomes a string.

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::language::limits::YAML_NESTING;
use crate::tools::statblock::block::Unread;
use crate::tools::statblock::read::passage::Passage;

/// An open list or map, and how many things it holds so far. In a map, keys and values count alike.
struct Open {
    is_map: bool,
    count: usize,
}

pub(super) fn to_json(yaml: &Passage) -> Result<Passage, Unread> {
    // The parser counts characters.
    let bytes: Vec<usize> = yaml.text().char_indices().map(|(at, _)| at).collect();
    let byte = |index: usize| bytes.get(index).copied().unwrap_or(yaml.len());
    let refuse = |reason: String, at: usize| Unread::new("block", reason, yaml.span(at..at));
    let (mut json, mut open) = (Passage::default(), Vec::<Open>::new());
    for event in Parser::new_from_str(yaml.text()) {
        let (event, span) =
            event.map_err(|error| refuse(format!("it is not YAML: {}", error.info()), byte(error.marker().index())))?;
        let written = byte(span.start.index())..byte(span.end.index()).max(byte(span.start.index()));
        let is_key = open.last().is_some_and(|outer| outer.is_map && outer.count.is_multiple_of(2));
        if matches!(event, Event::Scalar(..) | Event::SequenceStart(..) | Event::MappingStart(..))
            && let Some(outer) = open.last_mut()
        {
            json.add(if outer.is_map && !is_key {
                ":"
            } else if outer.count > 0 {
                ","
            } else {
                ""
            });
            outer.count += 1;
        }
        match event {
            Event::Scalar(text, ScalarStyle::Plain, ..) if !is_key && matches!(&*text, "" | "~" | "null") => {
                json.add("null")
            }
            Event::Scalar(text, ..) => add_string(&mut json, &text, &yaml.slice(written)),
            Event::SequenceStart(..) | Event::MappingStart(..) if is_key || open.len() >= YAML_NESTING => {
                let reason =
                    format!("a key is not plain text, or it is nested past the limit of {YAML_NESTING} levels");
                return Err(refuse(reason, written.start));
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                let is_map = matches!(event, Event::MappingStart(..));
                json.put(if is_map { "{" } else { "[" }, yaml.span(written.start..written.start));
                open.push(Open { is_map, count: 0 });
            }
            Event::SequenceEnd | Event::MappingEnd => {
                json.add(if open.pop().is_some_and(|ended| ended.is_map) { "}" } else { "]" })
            }
            Event::Alias(_) => {
                return Err(refuse("it repeats a value by an alias; write the value out".to_owned(), written.start));
            }
            Event::DocumentEnd => break,
            Event::Nothing | Event::StreamStart | Event::StreamEnd | Event::DocumentStart(_) => {}
        }
    }
    Ok(json)
}

/// A figure in text that was written just so can be pointed at. In any other, the whole text is.
fn add_string(json: &mut Passage, text: &str, written: &Passage) {
    let quoted = serde_json::Value::from(text).to_string();
    let inner = &quoted[1..quoted.len() - 1];
    json.put("\"", written.span(0..0));
    match [0, 1].into_iter().find(|&start| written.get(start..start + inner.len()) == inner) {
        Some(start) => json.copy(written, start..start + inner.len()),
        None => json.put(inner, written.whole_span()),
    }
    json.add("\"");
}
