//! Watches the saved folders and sends alerts for as long as the window is open.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use notify_rust::Notification;
use tauri::{AppHandle, Emitter, Manager};
use vouch_engine::view::{WatchEvent, WatchOptions};
use vouch_engine::{Code, Job, Problem, Result};

use crate::engine::Engine;

const UNTIL_UNLOCKED: Duration = Duration::from_secs(1);
const AFTER_A_FAULT: Duration = Duration::from_secs(60);

/// Nothing stops it at exit: a watcher may be killed at any moment, and the next one finishes its work.
pub fn start(app: AppHandle) {
    std::thread::spawn(move || {
        // A file that joins the inbox need not add to the audit chain, which is all that `changes` looks at.
        let tell = |event| {
            if let WatchEvent::Waiting { .. } = event {
                let _ = app.emit("workspace-changed", ());
            }
        };
        let show = |title: &str, text: &str| notify(&app, title, text);
        loop {
            let Ok(workspace) = app.state::<Engine>().workspace() else {
                std::thread::sleep(UNTIL_UNLOCKED);
                continue;
            };
            let watch = || workspace.watch(&WatchOptions::default(), Some(&show), &tell, &Job::default());
            let _ = catch_unwind(AssertUnwindSafe(watch));
            std::thread::sleep(AFTER_A_FAULT);
        }
    });
}

/// Shows a desktop notification. Tauri's own plugin would not say if it failed.
pub fn notify(app: &AppHandle, title: &str, text: &str) -> Result<()> {
    let mut notification = Notification::new();
    notification.appname(&app.package_info().name).summary(title).body(text).auto_icon();
    #[cfg(windows)]
    notification.app_id(&app.config().identifier);
    #[cfg(target_os = "macos")]
    let _ = notify_rust::set_application(&app.config().identifier);
    notification.show().map(drop).map_err(|_| {
        Problem::new(Code::Io, "This desktop would not show a notification. Check its notification settings.")
    })
}
