//! Guesses what an author meant where parsing stopped: most slips are habits from Python, JavaScript, Rust, a spreadsheet or a book.

use super::Rule;
use super::error::Stop;
use super::stray::shape;
use super::token::{DECLARATION_KEYWORDS, Kind};
use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::source::Span;

const CHOICE: &str = "a choice is written `if a then b else c`";
const COMMA: &str = "put a comma between items";
const RANGE: &str = "a range includes its end, and is written `1..=20`, `5..` or `..=4`";
const DICE: &str = "dice are written `2d6`, or `dice(count, 6)` when the count is worked out";
pub(crate) const FOLD: &str =
    "a fold names its start, and then gives a step: `fold(total = 0, total + x for x in list)`";
const COMPREHENSION: &str = "go through a list with `[f(x) for x in list if p(x)]`";

impl Stop<'_> {
    pub(super) fn advise(&self, error: Diagnostic) -> Diagnostic {
        if let Some((span, ours)) = self.respelling() {
            let not_ours = || {
                Diagnostic::new(Code::Syntax, format!("there is no operator `{}`", span.text()))
                    .label(&span, "unexpected")
            };
            let error = if span == self.span { error } else { not_ours() };
            let help = match ours.trim() {
                "" => format!("delete the `{}`", span.text()),
                ours => format!("write `{ours}` in place of `{}`", span.text()),
            };
            return error.help(help).fix(&span, ours);
        }
        if let Some(help) = self.override_of_a_part() {
            return error.help(help);
        }
        if let Some((hole, escaped)) = self.placeholder() {
            let help = format!(
                "braces in a rule's text hold a formula, which has no filters; to keep them as text, write `{escaped}`"
            );
            return error.help(help).fix(&hole, escaped);
        }
        let help = self.habit().or_else(|| self.naming()).unwrap_or_else(|| self.general());
        match self.before.last().map(|last| self.source.span(last.range.clone())) {
            Some(last) if help == COMMA => {
                error.label(&last, "no comma after this").help(help).fix(&last, format!("{},", last.text()))
            }
            _ => error.help(help),
        }
    }

    /// What this language writes for a symbol or a word of another, and the text that it replaces.
    fn respelling(&self) -> Option<(Span, String)> {
        let (found, previous) = (self.found?.range.clone(), self.before.last().map(|token| token.range.clone()));
        // A symbol that we lack may be cut in two.
        let joined = [previous.map(|previous| previous.start..found.end), Some(found.start..found.end + 1)];
        let pair = joined.into_iter().flatten().map(|range| self.source.span(range)).find_map(|span| {
            let ours = match span.text() {
                "===" => "==",
                "!==" | "<>" | "~=" | "/=" => "!=",
                "=<" => "<=",
                _ => return None,
            };
            Some((span, ours.to_owned()))
        });
        let (word, after_value) = (self.word(0), self.tried(Rule::infix));
        let ours = match word {
            _ if pair.is_some() => return pair,
            "|" if self.is_in_hole() => return None,
            "&&" => "and",
            "||" | "|" if after_value => "or",
            "!" if !after_value => "not ",
            "::" => ".",
            "**" => "^",
            "is" if after_value && self.word(1) != "not" => "==",
            "=" | "->" | ":" if self.tried(Rule::arrow) => "=>",
            "else" | "*" if self.wants_pattern() => "_",
            "=" if self.tried(Rule::colon) && !self.tried(Rule::equals) && self.innermost() == "{" => ":",
            "=" if after_value && !self.tried(Rule::comma) => "==",
            "=>" if after_value && self.tried(Rule::kw_then) => ">=",
            "+" if self.word(-1) == "%" => return None,
            "=" | "+" | "return" if self.wants_value() => "",
            "let" | "output" | "fn" | "input" | "table" if self.word(-1) == "override" => "",
            ";" if self.innermost() == "(" || self.innermost() == "[" => ",",
            ";" if !self.tried(Rule::kw_then) && !self.tried(Rule::kw_else) && !self.wants_value() => "",
            "x" if after_value && !self.starts_line() => "*",
            "elif" | "elseif" | "elsif" => "else if",
            "mod" | "MOD" if after_value => "%",
            _ if after_value && ["and", "or", "then", "else", "in"].contains(&&*word.to_lowercase()) => {
                return Some((self.span.clone(), word.to_lowercase())).filter(|(_, ours)| ours != word);
            }
            _ if self.wants_type() => wording::foreign_type(word)?,
            _ => return None,
        };
        Some((self.span.clone(), ours.to_owned()))
    }

    fn is_in_hole(&self) -> bool {
        self.innermost() == "{" && self.bracket_follows_text()
    }

    /// A placeholder of prose, such as `{name|lower}`, and the same with its braces escaped.
    fn placeholder(&self) -> Option<(Span, String)> {
        let start = self.open_bracket().filter(|_| self.word(0) == "|" && self.is_in_hole())?.range.start;
        let length = self.source.text()[start..].lines().next()?.find('}')?;
        let hole = self.source.span(start..start + length + 1);
        let escaped = format!("\\{}\\}}", &hole.text()[..length]);
        Some((hole, escaped))
    }

    /// For `override map.Key = ...` and `override map[Key] = ...`.
    fn override_of_a_part(&self) -> Option<String> {
        let (name, part) = (self.word(-1), self.word(1));
        let is_part = self.word(-2) == "override" && matches!(self.word(0), "." | "[");
        let how = match (name.starts_with(char::is_uppercase), part.starts_with(char::is_lowercase)) {
            _ if !is_part => return None,
            (true, _) => format!("to change a row, give it again in `extend {name} from \"rows.ron\"`"),
            (_, true) => format!(
                "to change one field, write `override {name} = Record {{ ..base, {part}: ... }}` with the record's name"
            ),
            _ => format!(
                "to change one entry of a map, write `override {name} = {{ ..base, {part}: base[{part}] + 1 }}`"
            ),
        };
        Some(format!("an override replaces a whole value; {how}"))
    }

    fn habit(&self) -> Option<&'static str> {
        let (after_value, kind) = (self.tried(Rule::infix), self.found.map(|token| token.kind));
        let is_die = |word: &str| word.strip_prefix(['d', 'D']).is_some_and(|faces| faces.parse::<u64>().is_ok());
        let follows_number = self.before.last().is_some_and(|token| token.kind == Kind::Number);
        Some(match (self.word(-1), self.word(0)) {
            _ if self.found.is_none() && self.rest_of_line().starts_with("//") && !self.innermost().is_empty() => {
                "`//` starts a comment; to divide and round down, write `floor(a / b)`"
            }
            ("%", _) if self.word(-2).eq_ignore_ascii_case("d") => "dice need a count: write `1d%`",
            (_, "'" | "`") => "text goes in double quotes, with values in braces: `\"level {level}\"`",
            ("f", _) if kind == Some(Kind::Text) => "delete the `f`: all text may hold values in braces",
            ("{", "}") if self.word(-2).starts_with('"') => "put a value in the braces, or write a brace as `\\{`",
            (_, "&") if after_value => "join truths with `and`, and text with braces: `\"level {level}\"`",
            (_, "drop" | "keep") if follows_number => {
                "to keep the highest three write `4d6kh3`, and to drop the lowest `4d6dl1`"
            }
            (_, "?") if after_value => CHOICE,
            (name, "{") if name.starts_with(char::is_uppercase) && after_value && !self.tried(Rule::kw_then) => {
                "give each field as `name: value`, as in `Point { x: x, y: 0 }`"
            }
            (_, "if") if self.tried(Rule::arrow) => "an arm has no guard: match the value, and put the `if` after `=>`",
            (_, "if") if after_value => "the condition comes first: `if a then b else c`",
            (_, ",") if self.tried(Rule::close_paren) && self.before_bracket() == "if" => CHOICE,
            (_, "not") if self.word(1) == "in" => "put `not` first: `not x in list`",
            (_, "is") => "compare with `==` or `!=`, as in `x != none`",
            (_, "as") => {
                "`as` gives a label in quotes; numbers widen by themselves, and `floor`, `ceil` and `round` give an `Int`"
            }
            (_, "for" | ")" | ",") if self.before_bracket() == "fold" => FOLD,
            (_, "=>") if after_value && self.innermost() == "(" => COMPREHENSION,
            (_, "for") if self.innermost() == "(" => {
                "a comprehension needs its brackets, unless it is a call's only argument: `[f(x) for x in list]`"
            }
            (_, ",") if self.tried(Rule::kw_in) => "`for` takes one name: go through a map's keys, and read `map[key]`",
            (_, ":") if after_value && self.innermost() == "[" => "take part of a list with `[list[i] for i in 1..=2]`",
            (_, ":" | "=") if after_value && self.innermost() == "(" => {
                "arguments have no names; a record is made with braces, as in `Point { x: 1 }`"
            }
            (_, ",") if self.tried(Rule::arrow) => "join patterns with `|`, as in `1 | 2 => a`",
            (_, ",") if follows_number && self.word(1).len() == 3 && self.innermost().is_empty() => {
                "write a number without commas: `1000` or `1_000`"
            }
            (_, ",") if self.tried(Rule::colon) && self.innermost() == "{" => "lists and sets go in square brackets",
            (_, ",") if self.innermost() == "(" && after_value => "there are no tuples: use a list, or a `record`",
            (_, "}") if self.tried(Rule::colon) && after_value => {
                "group with `()`; braces hold a map, `{ key: value }`, or a block, `{ let a = 1; a + 1 }`"
            }
            (";", "}") => "a block ends with its value: `{ let a = 1; a + 1 }`",
            (_, "[") if self.tried(Rule::optional) => "a type's arguments go in angle brackets: `List<Int>`",
            (_, "??") if !after_value && !self.wants_value() => "one `?` makes a type optional",
            (_, "=") if self.keyword() == "input" && self.before.len() == 2 => {
                "an input needs its type, as in `input level: Int = 1`"
            }
            ("..=", _) | (_, "..=") if !after_value && !self.wants_value() => {
                "a bound is a number; to limit one value by another, use `require`"
            }
            (",", "..") if self.innermost() == "{" => "what is copied comes first: `{ ..original, key: value }`",
            (_, "..") | ("..", _) => RANGE,
            (_, "-") if follows_number && !after_value => RANGE,
            (_, "<" | "<=" | ">" | ">=") if self.wants_pattern() => RANGE,
            _ if self.tried(Rule::bounds) && self.word(-1) == "in" => RANGE,
            ("%", "") => "`%` is the remainder; write 50% as `0.5`",
            (_, ".") if self.wants_value() => "a number starts with a digit: `0.5`",
            ("mut", _) => "delete `mut`: a value never changes",
            (_, "⌊" | "⌈") => "round down with `floor(x)`, and up with `ceil(x)`",
            (_, word) if after_value && is_die(word) => DICE,
            (_, word) if kind == Some(Kind::Number) && self.wants_value() => {
                let letters = word.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
                if letters.starts_with('d') {
                    "dice are a count and faces, as in `2d6`, `4d6kh3`, `1d6!`, `1d%` or `4dF`"
                } else {
                    "write numbers as `12` or `0.5`, dice as `2d6`, and multiply with `*`"
                }
            }
            _ => return None,
        })
    }

    fn naming(&self) -> Option<&'static str> {
        let wants_name = self.tried(Rule::name) || self.tried(Rule::parameter);
        let follows_name = self.before.len() == 2 && matches!(self.keyword(), "input" | "let" | "output" | "fn");
        Some(match self.found?.kind {
            Kind::Keyword if wants_name => "this word is a keyword: choose another name",
            Kind::Keyword if DECLARATION_KEYWORDS.contains(&self.word(0)) && !self.tried(Rule::semicolon) => {
                "this word is a keyword, and can only start a declaration or name a field"
            }
            Kind::Capitalised if wants_name || self.tried(Rule::field) => {
                "start it with a small letter: only types and cases are capitalised"
            }
            Kind::Name if self.tried(Rule::capitalised) || self.wants_type() || self.tried(Rule::case) => {
                "types and cases start with a capital letter"
            }
            Kind::Number if wants_name => "a name starts with a letter",
            kind if follows_name && (kind == Kind::Name || self.word(0) == "-") => {
                "join the words of a name with `_`, as in `hit_points`"
            }
            _ => return None,
        })
    }

    /// From what the grammar wanted, when the text suggests nothing.
    fn general(&self) -> &'static str {
        let is_closer = matches!(self.word(0), ")" | "]" | "}");
        match () {
            () if self.tried(Rule::kw_then) => CHOICE,
            () if self.tried(Rule::kw_else) && matches!(self.keyword(), "require" | "warn") => shape(self.keyword()),
            () if self.tried(Rule::kw_else) => "every `if` has an `else`, since it must give a value either way",
            () if self.tried(Rule::semicolon) => "end each `let` of a block with `;`, as in `{ let a = 1; a + 1 }`",
            () if self.tried(Rule::arrow) || self.wants_pattern() => "a match is written `match x { 1 => a, _ => b }`",
            () if self.wants_value() => "a value is a number, dice, text, a name, a case or a bracketed formula",
            () if is_closer && self.innermost().is_empty() => "this closes nothing: delete it, or open it earlier",
            () if self.wants_closer() && (is_closer || self.found.is_none() || !self.tried(Rule::comma)) => {
                match self.innermost() {
                    "(" => "close it with `)`",
                    "[" => "close it with `]`",
                    _ => "close it with `}`",
                }
            }
            () if self.tried(Rule::comma) => COMMA,
            () if self.tried(Rule::infix) && self.tried(Rule::EOI) => {
                "an operator such as `+` or `*` may be missing before this"
            }
            () if self.tried(Rule::kw_in) => COMPREHENSION,
            () if self.tried(Rule::colon) && self.tried(Rule::infix) => "a map is written `{ key: value }`",
            () => shape(self.keyword()),
        }
    }

    fn wants_value(&self) -> bool {
        [Rule::expr, Rule::operand, Rule::lone_expr, Rule::entry, Rule::number].into_iter().any(|rule| self.tried(rule))
    }

    fn wants_pattern(&self) -> bool {
        self.tried(Rule::arm) || self.tried(Rule::pattern)
    }

    pub(super) fn wants_type(&self) -> bool {
        self.tried(Rule::ty) || (self.tried(Rule::capitalised) && matches!(self.word(-1), ":" | "->" | "<"))
    }

    fn keyword(&self) -> &str {
        self.before.first().map_or("", |token| token.text(self.source.text()))
    }

    fn starts_line(&self) -> bool {
        self.before.last().is_none_or(|last| self.source.line_of(last.range.start) + 1 < self.span.line())
    }

    fn rest_of_line(&self) -> &str {
        self.source.text()[self.span.range().end..].trim_start_matches(' ')
    }
}
