//! Publishes the fingerprint that cache keys use, and links the system's LAPACK when asked.

fn main() -> std::io::Result<()> {
    if cfg!(feature = "lapack") {
        println!("cargo::rustc-link-lib=lapack");
    }
    rbfnet_fingerprint::publish()
}
