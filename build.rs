//! The built-in project is compiled in, so a file added to it must cause a rebuild.

fn main() {
    for folder in ["rules", "data", "expected"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
