//! End-to-end tests of the `rbfnet` binary.

mod beliefs;
mod caching;
mod faults;
mod mistakes;
mod own_data;
mod recordings;
mod sandbox;
mod series;
mod starter;
