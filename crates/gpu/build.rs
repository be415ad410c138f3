//! Publishes the fingerprint that cache keys use.

fn main() -> std::io::Result<()> {
    rbfnet_fingerprint::publish()
}
