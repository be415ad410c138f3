//! End-to-end tests of the `rbfnet` binary.

mod beliefs;
mod caching;
mod cluster;
mod compare;
mod faults;
mod gpu;
mod limits;
mod mistakes;
mod own_data;
mod recordings;
mod sandbox;
mod series;
mod starter;
mod tutorials;
