//! What loads refer to: sources, record types, reference tables and settings.

pub(crate) mod reference;
mod settings;
pub(super) mod sources;
mod types;

pub(crate) use self::settings::UNAUDITED_SETTING;
