//! Reads, audits and imports printed blocks, in Markdown, plain text or JSON.

#![no_main]

use rulec_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for error in rulec::fuzzing::audit_and_import(text) {
        accepted::<()>(Err(error));
    }
});
