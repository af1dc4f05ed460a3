//! Running unattended: watched folders, alerts and logs. Earlier layers know nothing of these.

pub(crate) mod alert;
pub(crate) mod log;
pub(crate) mod logged;
pub(crate) mod publishing;
pub(crate) mod setup;
pub(crate) mod watch;
