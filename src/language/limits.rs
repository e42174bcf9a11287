//! Every bound on what a rules or data file may ask for. `docs/limits.md` lists them.
//!
//! A limit may rise in a later release, and never falls.

/// The size of a rules or data file.
pub(crate) const FILE_BYTES: usize = 8 << 20;

/// The size of all the rules and tables that one sheet reads, counting a file each time that it is read.
pub(crate) const SHEET_BYTES: usize = 16 << 20;

/// The files that one sheet names by `use`, `from` and `extends`, counting each time, and each match of a `*`.
pub(crate) const SHEET_FILES: usize = 10_000;

/// The size of all of `rules/*.rules`, which are read to find a sheet.
pub(crate) const CATALOGUE_BYTES: usize = 64 << 20;

/// The words and symbols in a sheet's rules, and in one declaration. Each takes a few hundred bytes to compile.
pub(crate) const SHEET_TOKENS: usize = 3_000_000;
pub(crate) const DECLARATION_TOKENS: usize = 1_000_000;

/// The size of one message from an editor. JSON can take six bytes for one of a file's.
#[cfg(feature = "lsp")]
pub(crate) const MESSAGE_BYTES: u64 = 64 << 20;

/// Nesting of expressions, types and RON. Every recursion in the engine is bounded by it.
pub(crate) const NESTING: usize = 128;

/// The size of a file of printed stat blocks.
#[cfg(feature = "statblocks")]
pub(crate) const PRINTED_FILE_BYTES: usize = 64 << 20;

/// The pieces of such a file: in text, its line ends and the stretches between its markup; in JSON, its commas and opening brackets.
#[cfg(feature = "statblocks")]
pub(crate) const PRINTED_PIECES: usize = 8_000_000;

/// The blocks of such a file.
#[cfg(feature = "statblocks")]
pub(crate) const PRINTED_BLOCKS: usize = 100_000;

/// The size of one printed block.
#[cfg(feature = "statblocks")]
pub(crate) const BLOCK_BYTES: usize = 256 << 10;

/// Nesting in a block of YAML.
#[cfg(feature = "statblocks")]
pub(crate) const YAML_NESTING: usize = 32;

/// Nesting of 5etools' entries, and of its tags. What lies deeper is kept as it is written.
#[cfg(feature = "statblocks")]
pub(crate) const ENTRY_NESTING: usize = 8;

/// The diagnostics that an audit draws. Its JSON and its counts leave none out.
#[cfg(feature = "cli")]
pub(crate) const AUDIT_DIAGNOSTICS: usize = 1000;

/// The length of a name. Results repeat names, so a long one would multiply their size.
pub(crate) const NAME_BYTES: usize = 256;

/// The length of a sheet's tape.
pub(crate) const INSTRUCTIONS: usize = 1_000_000;

/// Typed expressions outnumber instructions by less than this, so past it the tape is sure to be too long.
pub(crate) const EXPRESSIONS: usize = 3 * INSTRUCTIONS;

/// The size of one data file's values, or of all of a sheet's tables, with every default filled in.
pub(crate) const DATA_VALUES: u64 = 8_000_000;

/// The files above one data file, each extended by the one below.
pub(crate) const PARENTS: usize = 64;

/// The members of one instance, with their own. One that is named twice counts twice.
pub(crate) const MEMBERS: usize = 10_000;

/// The work of evaluating all of those. A whole bestiary must fit.
pub(crate) const MEMBER_STEPS: u64 = 100_000_000;

/// Members within members, and sheets that hold sheets.
pub(crate) const MEMBER_LEVELS: usize = 16;

/// The size of all the parents, members and house rules that one data file names, counting each once.
pub(crate) const NAMED_FILE_BYTES: usize = 16 << 20;

/// The sheets that one data file or holder needs, counting each list of house rules; and the size of their rules and tables.
pub(crate) const DATA_SHEETS: usize = 100;
pub(crate) const DATA_SHEET_BYTES: usize = 32 << 20;

/// The size of a fraction's numerator, and of its denominator; and of the ways that odds count.
pub(crate) const NUM_BITS: usize = 16_384;

/// The work of one evaluation.
pub(crate) const STEPS: u64 = 10_000_000;

/// What one evaluation may allocate, in total.
pub(crate) const EVALUATION_BYTES: u64 = 64 << 20;

/// The dice in one roll.
pub(crate) const ROLLED_DICE: u64 = 1_000_000;

/// The outcomes of one value of odds.
pub(crate) const ODDS_OUTCOMES: u64 = 100_000;

/// Arithmetic on odds is much quicker than a formula's steps: this many multiplications of words count as one.
pub(crate) const ODDS_WORK_PER_STEP: u64 = 128;

/// What one evaluation may allocate if all of it goes to odds.
pub(crate) const ODDS_BYTES: u64 = 256 << 20;

/// The rows of one `rulec table`.
#[cfg(feature = "tools")]
pub(crate) const TABLE_ROWS: usize = 10_000_000;

/// The work of one explanation: about 100 for each step, and 1 for each byte of its text. Later steps are left unopened.
#[cfg(feature = "tools")]
pub(crate) const EXPLANATION_WORK: u64 = 100_000_000;

/// The errors kept from one job. Later ones are only counted.
pub(crate) const REPORTED_ERRORS: usize = 100;

/// Past this many errors, parsing and checking look for no more.
pub(crate) const COUNTED_ERRORS: usize = 10_000;

/// The instructions that a template may run for one instance.
#[cfg(feature = "tools")]
pub(crate) const TEMPLATE_FUEL: u64 = 2_000_000;

/// What each further instance of a document adds to that.
#[cfg(feature = "tools")]
pub(crate) const TEMPLATE_FUEL_EACH: u64 = 200_000;

/// What the placeholders in one instance's prose may fill in.
#[cfg(feature = "tools")]
pub(crate) const PROSE_BYTES: usize = 8 << 20;

/// What one rendering of a template may write.
#[cfg(feature = "tools")]
pub(crate) const TEMPLATE_BYTES: usize = 64 << 20;

/// Writes a limit as the docs do: `10,000,000`.
pub(crate) fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        text.push(digit);
        let left = digits.len() - index - 1;
        if left > 0 && left.is_multiple_of(3) && digit.is_ascii_digit() {
            text.push(',');
        }
    }
    text
}
