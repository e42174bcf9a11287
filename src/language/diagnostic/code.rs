//! The kinds of problem. Their names are released for good, and `docs/diagnostics.md` says what each means.

macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(
            not(all(feature = "cli", feature = "lsp")),
            allow(dead_code, reason = "one list serves every feature")
        )]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    // Syntax
    Syntax = "syntax",
    PastedCharacter = "pasted_character",
    SecondHeader = "second_header",
    ChainedComparison = "chained_comparison",
    AmbiguousOperators = "ambiguous_operators",
    EmptyRange = "empty_range",

    // Names
    UnknownName = "unknown_name",
    UnknownType = "unknown_type",
    UnknownCase = "unknown_case",
    UnknownField = "unknown_field",
    UnknownSheet = "unknown_sheet",
    AmbiguousCase = "ambiguous_case",
    RepeatedName = "repeated_name",
    Cycle = "cycle",
    RecursiveType = "recursive_type",

    // Types
    TypeMismatch = "type_mismatch",
    MayBeNone = "may_be_none",
    MissingType = "missing_type",
    MissingField = "missing_field",
    WrongArguments = "wrong_arguments",
    NotAValue = "not_a_value",
    NotAFunction = "not_a_function",
    NotARecord = "not_a_record",
    NotASequence = "not_a_sequence",
    NotALiteral = "not_a_literal",
    NotAnInput = "not_an_input",
    BadDomain = "bad_domain",
    BadKey = "bad_key",
    OptionalNone = "optional_none",
    IncompleteMatch = "incomplete_match",
    UnreachableArm = "unreachable_arm",
    BadPattern = "bad_pattern",
    FractionInRange = "fraction_in_range",

    // House rules
    MissingTarget = "missing_target",
    NothingInherited = "nothing_inherited",
    ChangedType = "changed_type",
    OverrideConflict = "override_conflict",
    PrivateName = "private_name",
    HiddenName = "hidden_name",
    NotAHouseRule = "not_a_house_rule",
    IdleHouseRule = "idle_house_rule",

    // Data
    DataSyntax = "data_syntax",
    NeedsQuotes = "needs_quotes",
    DerivedField = "derived_field",
    OutOfDomain = "out_of_domain",
    WrongSheet = "wrong_sheet",
    NotATable = "not_a_table",
    BadRowName = "bad_row_name",

    // Evaluation
    Requirement = "requirement",
    Warning = "warning",
    FailedTest = "failed_test",
    Failed = "failed",
    Overflow = "overflow",
    DivisionByZero = "division_by_zero",
    NotReal = "not_real",
    MissingKey = "missing_key",
    RepeatedKey = "repeated_key",
    MissingItem = "missing_item",
    EmptyList = "empty_list",
    NoOutcome = "no_outcome",
    BadArgument = "bad_argument",
    BadDice = "bad_dice",
    Limit = "limit",
    Internal = "internal",

    // Files
    MissingFile = "missing_file",
    AmbiguousFile = "ambiguous_file",
    UnreadableFile = "unreadable_file",
    NotText = "not_text",
    OutsideProject = "outside_project",
    BadUse = "bad_use",
    BadGlob = "bad_glob",
    UnwritableFile = "unwritable_file",
    OverwritesInput = "overwrites_input",
    AlreadyExists = "already_exists",

    // The lock
    Mismatch = "mismatch",
    Unanswered = "unanswered",
    StaleErratum = "stale_erratum",
    BadExpected = "bad_expected",
    NothingLocked = "nothing_locked",

    // Commands and the library
    NeedsData = "needs_data",
    BadPath = "bad_path",
    BadSweep = "bad_sweep",
    Template = "template",
    BadPlaceholder = "bad_placeholder",
    UnusedFile = "unused_file",
    DivisionComment = "division_comment",
    NotFormatted = "not_formatted",
    NoShutdown = "no_shutdown",
    HostType = "host_type",
    WrongEvaluator = "wrong_evaluator",
    NotRequested = "not_requested",

    // Audit and import
    Finding = "finding",
    Unusual = "unusual",
    Unread = "unread",
    NoBlocks = "no_blocks",
    InvalidJson = "invalid_json",
    NotImported = "not_imported",

    // Never shown
    ClosedPipe = "closed_pipe",
    AlreadyTold = "already_told",
}
