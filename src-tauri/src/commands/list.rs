// Every command, by its file. `mod.rs` registers this list, and `build.rs` permits the page to call it.
commands! {
    app: status, unlock, cancel, codes, samples, open_sample, pending_files;
    automation: automation, save_watched_folder, remove_watched_folder, retry_inbox_item, dismiss_inbox_item,
        save_expected_file, remove_expected_file, save_channel, remove_channel, test_channel, save_postgres,
        remove_postgres, test_postgres, publish;
    desktop: pick_files, pick_folder, pick_save, default_export_folder, reveal;
    exports: export, export_period, bundle, vendor_note, layouts, save_layout, remove_layout, preview_layout;
    fixing: try_fix, fix, undo_fix, replay, corrections, apply_corrections, preview, undo;
    history: loads, load, rows, search, trace, check_finding;
    import: stage, commit, discard;
    inspect: inspect, column_values, draft_type;
    keeping: sources, rename_source, update_source, export_source, import_source, types, save_type, import_type,
        tables, import_table, table_rows, export_table, rule_at, preferences, set_preferences, audit, verify,
        set_passphrase, backup, restore;
}
