//! Cuts a generated program down for as long as it still shows a fault.

use super::generator::Generated;

/// `fails` must be false of a program that does not check.
pub(super) fn shrink(mut smallest: Generated, fails: impl Fn(&Generated) -> bool) -> Generated {
    let mut position = 0;
    let mut fruitless = 0;
    loop {
        let cuts = cuts(&smallest);
        if fruitless >= cuts.len() {
            return smallest;
        }
        position %= cuts.len();
        let candidate = cuts[position].apply(&smallest);
        if fails(&candidate) {
            (smallest, fruitless) = (candidate, 0);
        } else {
            (position, fruitless) = (position + 1, fruitless + 1);
        }
    }
}

enum Cut<'a> {
    Request(usize),
    Instances(std::ops::Range<usize>),
    /// In a file, a stretch of text and what replaces it.
    Text(usize, std::ops::Range<usize>, &'a str),
}

impl Cut<'_> {
    fn apply(&self, whole: &Generated) -> Generated {
        let mut cut = whole.clone();
        match self {
            Self::Request(request) => _ = cut.requests.remove(*request),
            Self::Instances(range) => _ = cut.instances.drain(range.clone()),
            Self::Text(file, range, text) => cut.files[*file].1.replace_range(range.clone(), text),
        }
        cut
    }
}

fn cuts(program: &Generated) -> Vec<Cut<'_>> {
    let mut cuts: Vec<Cut<'_>> = (0..program.requests.len()).map(Cut::Request).collect();
    let count = program.instances.len();
    cuts.extend([0..count / 2, count / 2..count].into_iter().filter(|half| !half.is_empty()).map(Cut::Instances));
    cuts.extend((0..count).map(|instance| Cut::Instances(instance..instance + 1)));
    for (file, (_, text)) in program.files.iter().enumerate().filter(|(_, (path, _))| path.starts_with("rules/")) {
        for (start, _) in text.rmatch_indices('\n') {
            let end = text[start + 1..].find('\n').map_or(text.len(), |length| start + 1 + length);
            cuts.push(Cut::Text(file, start..end, ""));
        }
        let groups = groups(text);
        for outer in &groups {
            let inner = groups.iter().filter(|inner| outer.start < inner.start && inner.end < outer.end).take(8);
            let simpler = ["1", "true", "0.5"].into_iter().chain(inner.map(|inner| &text[inner.clone()]));
            cuts.extend(
                simpler.filter(|text| text.len() < outer.len()).map(|text| Cut::Text(file, outer.clone(), text)),
            );
        }
    }
    cuts
}

/// Each pair of brackets, with the name that it follows. The outer come first.
fn groups(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut open, mut groups) = (Vec::new(), Vec::new());
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' => open.push(text[..at].trim_end_matches(char::is_alphanumeric).len()),
            ')' | ']' => groups.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    groups.sort_by_key(|group| group.start);
    groups
}
