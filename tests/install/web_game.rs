//! A game for the browser, which `.ci/features` checks for WebAssembly.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub fn stat_block(creature: &str) -> Result<String, JsError> {
    Ok(rulec::Workspace::from_sources([("creature.ron", creature)])?.eval("creature.ron")?.to_string())
}
