//! What one sheet may read in all. Without it, a short file could name a large one over and over.
//!
//! Invariant: once a limit is passed, everything more is refused with the same error.

use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::limits::{SHEET_BYTES, SHEET_FILES, SHEET_TOKENS, grouped};
use crate::language::source::{Source, Span};
use crate::language::syntax::token;

#[derive(Default)]
pub(super) struct Allowance {
    files: usize,
    bytes: usize,
    tokens: usize,
    /// Rules whose tokens are not yet counted. While a sheet has fewer bytes than it may have tokens, there is no need.
    uncounted: Vec<Source>,
    refusal: Option<Diagnostic>,
}

impl Allowance {
    /// Counts a file that is named at `at`.
    pub(super) fn name(&mut self, at: &Span) -> Result<(), Diagnostic> {
        self.files += 1;
        if self.files > SHEET_FILES {
            self.refuse(&format!("{} files", grouped(SHEET_FILES)), at, "merge some of them");
        }
        self.verdict()
    }

    pub(super) fn read(&mut self, source: &Source, at: &Span) -> Result<(), Diagnostic> {
        self.bytes += source.text().len();
        if self.bytes > SHEET_BYTES {
            self.refuse(&format!("{} MiB of rules and tables", SHEET_BYTES >> 20), at, "split it into several sheets");
        }
        self.verdict()
    }

    pub(super) fn read_rules(&mut self, source: &Source) -> Result<(), Diagnostic> {
        self.read(source, &source.span(0..0))?;
        self.uncounted.push(source.clone());
        while self.bytes > SHEET_TOKENS
            && let Some(source) = self.uncounted.pop()
        {
            for token in token::scan(source.text()).filter(|token| !token.is_comment()) {
                self.tokens += 1;
                if self.tokens > SHEET_TOKENS {
                    let limit = format!("{} words and symbols", grouped(SHEET_TOKENS));
                    self.refuse(&limit, &source.span(token.range), "move long lists of facts into data files");
                    return self.verdict();
                }
            }
        }
        Ok(())
    }

    pub(super) fn verdict(&self) -> Result<(), Diagnostic> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn refuse(&mut self, limit: &str, at: &Span, help: &str) {
        let error = Diagnostic::new(Code::Limit, format!("this sheet is past the limit of {limit}"));
        self.refusal.get_or_insert(error.label(at, "the limit is reached here").help(help));
    }
}
