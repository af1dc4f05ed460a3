//! The commands for unattended work, against servers of the tests' own on loopback.

mod cluster;
mod publishing;
#[path = "../../../../engine/src/alert/receiver.rs"]
mod receiver;
mod watching;
