//! Records where libtorch is, so that the worker runs with no variables set.

fn main() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    // Where an archive from `make dist` has it.
    println!("cargo::rustc-link-arg=-Wl,-rpath,$ORIGIN/../lib/docoracle");
    if let Ok(folder) = std::env::var("LIBTORCH") {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}/lib");
    }
}
