//! The one pipeline: inspect, filter, stage, reconcile totals, gate, commit.

pub(crate) mod prepare;
