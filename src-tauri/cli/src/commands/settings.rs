//! `settings`: the preferences of the whole workspace.

use clap::Args;
use vouch_engine::Result;
use vouch_engine::view::Preferences;

use crate::answer::Answer;
use crate::context::Context;
use crate::text::{count, facts};

#[derive(Args)]
pub struct Settings {
    /// A change of pay is a finding when it is above this percentage and the amount
    #[arg(long, value_name = "PERCENT")]
    pay_change_percent: Option<String>,
    /// A change of pay is a finding when it is above this amount and the percentage
    #[arg(long, value_name = "AMOUNT")]
    pay_change_amount: Option<String>,
    /// How long reports say to keep the history
    #[arg(long, value_name = "YEARS")]
    retention_years: Option<u32>,
    /// Show audit times in this IANA zone, such as America/Los_Angeles; "" for the zone of each entry
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
}

impl Settings {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        let saved = workspace.preferences()?;
        let Preferences { pay_change_percent, pay_change_amount, retention_years, time_zone, .. } = saved.clone();
        let wanted = Preferences {
            pay_change_percent: self.pay_change_percent.unwrap_or(pay_change_percent),
            pay_change_amount: self.pay_change_amount.unwrap_or(pay_change_amount),
            retention_years: self.retention_years.unwrap_or(retention_years),
            time_zone: self.time_zone.or(time_zone),
            ..saved.clone()
        };
        if wanted != saved {
            workspace.set_preferences(&wanted)?;
        }
        let now = workspace.preferences()?;
        let (dir, encrypted) = (workspace.dir().display().to_string(), workspace.is_encrypted());
        let text = facts([
            ("Workspace", dir.clone()),
            ("Encrypted", if encrypted { "yes" } else { "no" }.to_owned()),
            ("Pay change", format!("above {}% and above {}", now.pay_change_percent, now.pay_change_amount)),
            ("Keep history for", count(now.retention_years.into(), "year")),
            ("Time zone", now.time_zone.clone().unwrap_or_else(|| "that of each entry".to_owned())),
        ]);
        Ok(Answer::ok(text).with("workspace", dir).with("encrypted", encrypted).with("settings", now))
    }
}
