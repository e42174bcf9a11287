//! The grammar's own tree, which keeps every bracket and comma. The formatter prints from it.

use std::ops::Range;

use pest::Parser;

use super::build::Pair;
use super::{Grammar, Rule, error, parse_file, split, token};
use crate::language::diagnostic::{Errors, Result};
use crate::language::source::Source;

pub(crate) struct Tree {
    /// `None` for a sign that the grammar does not name, such as `->`.
    pub(crate) rule: Option<Rule>,
    /// From its first token to its last.
    pub(crate) range: Range<usize>,
    /// A token has none. A text is one token, holes and all.
    pub(crate) children: Vec<Tree>,
}

/// The tree of each declaration, unless the file has a syntax error.
pub(crate) fn concrete_trees(source: &Source) -> Result<impl Iterator<Item = Result<Tree>>> {
    let mut errors = Errors::default();
    parse_file(source, &mut errors);
    errors.or(split::declarations(source.text()).map(|tokens| {
        let range = token::extent(&tokens);
        let mut pairs = Grammar::parse(Rule::declaration, &source.text()[range.clone()])
            .map_err(|failure| error::explain(&failure, source, &tokens))?;
        let declaration = pairs.next().and_then(|pair| pair.into_inner().next());
        Errors::default().or_some(declaration.map(|pair| Tree::of(pair, source.text(), range.start)))
    }))
}

impl Tree {
    fn of(pair: Pair<'_>, text: &str, offset: usize) -> Self {
        let (rule, span) = (pair.as_rule(), pair.as_span());
        let (mut at, mut children) = (offset + span.start(), Vec::new());
        for inner in pair.into_inner().filter(|_| rule != Rule::text) {
            let signs = token::scan(&text[at..offset + inner.as_span().start()]).filter(|sign| !sign.is_comment());
            for sign in signs {
                children.push(Self { rule: None, range: at + sign.range.start..at + sign.range.end, children: vec![] });
            }
            let child = Self::of(inner, text, offset);
            at = child.range.end;
            children.push(child);
        }
        let end = if children.is_empty() { offset + span.end() } else { at };
        Self { rule: Some(rule), range: offset + span.start()..end, children }
    }

    pub(crate) fn is(&self, rule: Rule) -> bool {
        self.rule == Some(rule)
    }
}
