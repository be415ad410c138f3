//! Rebuilds when a file joins the starter project that `rbfnet init` embeds.

fn main() {
    println!("cargo::rerun-if-changed=starter");
}
