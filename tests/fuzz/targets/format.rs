//! Formats a text as rules and as data. Only spaces and commas may change, and nothing may change the second time.

#![no_main]

use rulec::Workspace;
use rulec_fuzz::accepted;

fn format(file: &str, text: &str) -> rulec::Result<String> {
    Workspace::from_sources([(file, text)])?.format(file)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_layout = |character: char| character.is_whitespace() || ",\u{feff}\u{200e}\u{200f}".contains(character);
    for file in ["a.rules", "a.ron"] {
        if let Some(formatted) = accepted(format(file, text)) {
            assert_eq!(formatted.replace(is_layout, ""), text.replace(is_layout, ""));
            assert_eq!(format(file, &formatted).unwrap(), formatted);
        }
    }
});
