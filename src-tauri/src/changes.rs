//! Tells the page when the workspace has changed, as when the command or a watched folder loads a file.

use std::time::Duration;

use tauri::{AppHandle, Emitter, Manager};

use crate::engine::Engine;

const INTERVAL: Duration = Duration::from_secs(2);

/// Every change adds to the audit chain, so its head is all that needs watching.
pub fn announce(app: AppHandle) {
    tauri::async_runtime::spawn(async move {
        let mut seen = None;
        loop {
            let head = app.state::<Engine>().run(|w| Ok(w.audit(None, None, 1)?.pop().map(|entry| entry.hash))).await;
            if let Ok(head) = head
                && seen.replace(head.clone()).is_some_and(|before| before != head)
            {
                let _ = app.emit("workspace-changed", ());
            }
            tokio::time::sleep(INTERVAL).await;
        }
    });
}
