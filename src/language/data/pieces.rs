//! Hands RON to its parser a piece at a time.
//!
//! ron2's tree takes up to a thousand times the memory of its text, and after a mistake it recovers in quadratic time and to
//! any depth. So it never sees much at once: a bracket that grows heavy is parsed early, and one token then stands for it.
//! The tokens come from ron2's own lexer, so the two cannot disagree about what is inside a string.

use std::ops::Range;

use super::build::{self, Token};
use super::{Node, Shape, syntax_error};
use crate::language::diagnostic::{Code, Diagnostic, pasted, too_deep};
use crate::language::limits::NESTING;
use crate::language::source::Source;
use crate::language::value::{Dice, Num};

/// A bracket's tokens are parsed at the first chance once they weigh this much.
const HEAVY: usize = 256;
/// Sound data has a comma or a closing bracket before it weighs this much.
const TOO_HEAVY: usize = 4 * HEAVY;
/// What an opening bracket weighs, where another token weighs 1. This bounds the parser's recursion.
const OPENING: usize = 32;

/// A mistake whose meaning is plain, so that reading can go on after it is reported.
pub(super) enum Slip {
    /// A fraction or dice.
    Unquoted(Range<usize>),
    /// After a value that ends its line.
    MissingComma(usize),
}

/// The place of each token in a stretch of text, passing over white space and comments.
pub(crate) fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let start = range.start;
    // Without trivia, the lexer recurses once for each comment.
    let tokens = ron2::__internal::Lexer::new(&text[range]).with_trivia(true).filter(|token| !token.kind.is_trivia());
    tokens.map(move |token| start + token.span.start_offset..start + token.span.end_offset).filter(|at| !at.is_empty())
}

/// The value in a stretch of a source, and the slips in it.
pub(super) fn parse(source: &Source, range: Range<usize>) -> Result<(Node, Vec<Slip>), Diagnostic> {
    let whole = Bracket { start: 0, body: 0, closer: "", weight: 0, earlier: None };
    let mut pieces = Pieces { source, tokens: Vec::new(), outer: Vec::new(), inner: whole };
    let (text, mut slips) = (&source.text()[..range.end], Vec::new());
    let (mut read, mut follows_name, mut follows_value) = (range.start, false, false);
    for at in tokens(text, range.clone()) {
        if at.end <= read {
            continue;
        }
        let token = &text[at.clone()];
        let is_word = token.starts_with(|first: char| first.is_alphanumeric() || first == '"');
        if follows_value && is_word && !pieces.outer.is_empty() && text[read.min(at.start)..at.start].contains('\n') {
            slips.push(Slip::MissingComma(read));
            pieces.take(read..read, ",", false)?;
        }
        read = at.end;
        if let Some(length) = needs_quotes(&text[at.start..], token) {
            read = at.start + length;
            slips.push(Slip::Unquoted(at.start..read));
            pieces.add(Token::of(Node { span: source.span(at.start..read), name: None, shape: Shape::Number }), 1)?;
        } else {
            pieces.take(at, token, follows_name)?;
        }
        follows_name = token.starts_with(|first: char| first.is_alphabetic() || first == '_');
        follows_value = is_word || matches!(token, ")" | "]" | "}");
    }
    if !pieces.outer.is_empty() {
        return Err(pieces.first_error(range.end));
    }
    let node = build::parse(source, &mut pieces.tokens, "", range.end)?;
    Ok((node.ok_or_else(|| syntax_error::empty(&source.span(range)))?, slips))
}

struct Pieces<'a> {
    source: &'a Source,
    /// Those not yet parsed.
    tokens: Vec<Token>,
    /// The open brackets around the innermost, after one that stands for the whole text.
    outer: Vec<Bracket>,
    inner: Bracket,
}

struct Bracket {
    /// The positions among the tokens of its name or else its opening, and of its first item.
    start: usize,
    body: usize,
    closer: &'static str,
    weight: usize,
    /// The items that have been parsed already.
    earlier: Option<Shape>,
}

impl Pieces<'_> {
    fn take(&mut self, at: Range<usize>, text: &str, follows_name: bool) -> Result<(), Diagnostic> {
        let (token, end) = (Token::at(at.clone()), at.end);
        match text {
            "(" | "[" | "{" if self.outer.len() == NESTING => {
                Err(too_deep(&self.source.span(at)).help("flatten the data"))
            }
            "(" => self.open(token, ")", follows_name),
            "[" => self.open(token, "]", false),
            "{" => self.open(token, "}", false),
            ")" | "]" | "}" => {
                self.tokens.push(token);
                if text == self.inner.closer { self.close(end) } else { Err(self.first_error(end)) }
            }
            "," if self.inner.weight >= HEAVY && !self.outer.is_empty() => {
                self.tokens.push(token);
                self.inner.earlier = Some(self.parse_inner(self.inner.closer, end)?.shape);
                self.tokens.truncate(self.inner.body);
                self.inner.weight = OPENING;
                Ok(())
            }
            _ if let Some(error) = pasted::thousands(Code::DataSyntax, self.source, &at) => Err(error),
            _ if text.starts_with(|first: char| first.is_ascii_graphic()) => self.add(token, 1),
            _ => pasted::character(&self.source.span(at)).map_or_else(|| self.add(token, 1), Err),
        }
    }

    fn add(&mut self, token: Token, weight: usize) -> Result<(), Diagnostic> {
        let end = token.range.end;
        self.tokens.push(token);
        self.inner.weight += weight;
        if self.inner.weight > TOO_HEAVY { Err(self.first_error(end)) } else { Ok(()) }
    }

    fn open(&mut self, token: Token, closer: &'static str, named: bool) -> Result<(), Diagnostic> {
        let (start, body) = (self.tokens.len() - usize::from(named), self.tokens.len() + 1);
        let bracket = Bracket { start, body, closer, weight: 0, earlier: None };
        self.outer.push(std::mem::replace(&mut self.inner, bracket));
        self.add(token, OPENING)
    }

    fn close(&mut self, end: usize) -> Result<(), Diagnostic> {
        let (mut last, mut weight) = (None, self.inner.weight);
        if weight >= HEAVY || self.inner.earlier.is_some() {
            let range = self.tokens[self.inner.start].range.start..end;
            (last, weight) = (Some(Token { range, ..Token::of(self.parse_inner("", end)?) }), 1);
            self.tokens.truncate(self.inner.start);
        }
        self.outer.pop().into_iter().for_each(|outer| self.inner = outer);
        last.or_else(|| self.tokens.pop()).map_or(Ok(()), |last| self.add(last, weight))
    }

    /// Parses the innermost bracket's tokens, then `closer`, and puts its earlier items in front.
    fn parse_inner(&mut self, closer: &str, end: usize) -> Result<Node, Diagnostic> {
        let node = build::parse(self.source, &mut self.tokens[self.inner.start..], closer, end);
        let node = node.map_err(|error| self.outer_error().unwrap_or(error))?;
        let Node { span, name, shape } = node.ok_or_else(|| syntax_error::unreadable(&self.source.span(end..end)))?;
        let shape = match self.inner.earlier.take() {
            Some(earlier) => joined(earlier, shape).ok_or_else(|| {
                syntax_error::half_named(&self.source.span(self.tokens[self.inner.body].range.clone()))
            })?,
            None => shape,
        };
        Ok(Node { span, name, shape })
    }

    /// For tokens that cannot be sound.
    fn first_error(&mut self, end: usize) -> Diagnostic {
        self.outer_error()
            .or_else(|| build::parse(self.source, &mut self.tokens[self.inner.start..], "", end).err())
            .unwrap_or_else(|| syntax_error::unreadable(&self.source.span(end..end)))
    }

    /// A mistake before the innermost bracket. It comes first, since it may be the cause of those after it.
    fn outer_error(&self) -> Option<Diagnostic> {
        let later = self.outer.iter().skip(1).chain([&self.inner]);
        self.outer
            .iter()
            .zip(later)
            .find_map(|(bracket, next)| build::error_in(self.source, &self.tokens[bracket.start..next.body]))
    }
}

/// `None` if one has fields and the other bare values.
fn joined(earlier: Shape, later: Shape) -> Option<Shape> {
    fn append<T>(mut earlier: Vec<T>, later: Vec<T>) -> Vec<T> {
        // Doubling would leave hundreds of megabytes idle in the longest lists.
        if earlier.len() + later.len() > earlier.capacity() {
            earlier.reserve_exact(later.len() + earlier.len() / 8);
        }
        earlier.extend(later);
        earlier
    }
    Some(match (earlier, later) {
        (earlier, Shape::Tuple(later)) if later.is_empty() => earlier,
        (Shape::List(earlier), Shape::List(later)) => Shape::List(append(earlier, later)),
        (Shape::Tuple(earlier), Shape::Tuple(later)) => Shape::Tuple(append(earlier, later)),
        (Shape::Map(earlier), Shape::Map(later)) => Shape::Map(append(earlier, later)),
        (Shape::Fields(earlier), Shape::Fields(later)) => Shape::Fields(append(earlier, later)),
        _ => return None,
    })
}

/// The length of a bare `1/8` or `2d6 + 1` at the start of `text`, whose first token is `token`.
fn needs_quotes(text: &str, token: &str) -> Option<usize> {
    let is_part = |byte: &u8| b"0123456789dD/+- ".contains(byte);
    let length = text.bytes().take(80).take_while(is_part).count();
    if length <= token.len() || !token.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return None;
    }
    let bare = text[..length].split("//").next()?.trim_end_matches([' ', '/']);
    let is_fraction = bare.contains('/') && Num::parse(bare).is_some();
    let is_dice = bare.contains(['d', 'D']) && Dice::parse(bare).is_some();
    (is_fraction || is_dice).then_some(bare.len())
}
