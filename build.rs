//! What the build needs besides the source.

fn main() {
    // The built-in project is compiled in, so a file added to it must cause a rebuild.
    for folder in ["rules", "data", "expected"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // Windows gives the main thread 1 MiB of stack, and the deepest input that the limits allow may need 2.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
