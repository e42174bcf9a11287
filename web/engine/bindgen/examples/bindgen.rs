//! Writes the JavaScript and the types for a compiled module: `bindgen MODULE FOLDER`.
//!
//! The `wasm-bindgen` command does the same, but takes minutes to build, and no lock file keeps its version in step.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("rulec")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .reset_state_function(true)
        .generate(folder)?;
    Ok(())
}
