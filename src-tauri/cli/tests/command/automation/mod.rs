//! The commands for unattended work, against servers of the tests' own on loopback.

mod cluster;
mod publishing;
#[path = "../../../../engine/src/automation/alert/receiver.rs"]
mod receiver;
// Only OpenSSL can be told in a variable whom to trust.
#[cfg(target_os = "linux")]
mod secure_webhook;
mod watching;
