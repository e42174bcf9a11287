//! The language's limits on nesting count on a native program's stack, which is eight times the default here.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
    println!("cargo::rerun-if-changed=build.rs");
}
