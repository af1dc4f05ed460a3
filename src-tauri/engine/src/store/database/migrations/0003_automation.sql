-- Unattended runs. Times are seconds since 1970, UTC.

-- Tells this workspace's rows from others' in PostgreSQL. The salt never leaves the workspace, so that a published
-- record id cannot be used to guess a masked key.
CREATE TABLE publisher (
    id   BLOB NOT NULL,
    salt BLOB NOT NULL
) STRICT;
INSERT INTO publisher VALUES (randomblob(16), randomblob(16));

-- Every content that a watched folder has offered to a source.
CREATE TABLE arrivals (
    id     INTEGER PRIMARY KEY,
    source TEXT NOT NULL COLLATE NOCASE,
    sha256 TEXT NOT NULL,
    state  TEXT NOT NULL CHECK (state IN ('taking', 'waiting', 'done')),
    detail TEXT NOT NULL,
    UNIQUE (sha256, source)
) STRICT;
CREATE INDEX arrivals_open ON arrivals (id) WHERE state <> 'done';

-- What keeps a folder or the database from working, until it works again.
CREATE TABLE troubles (
    place   TEXT PRIMARY KEY,
    problem TEXT NOT NULL,
    since   INTEGER NOT NULL,
    alerted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- When each source and code last gave an alert.
CREATE TABLE last_alerts (
    source TEXT NOT NULL COLLATE NOCASE,
    code   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (source, code)
) STRICT;

-- Lines that wait for the next digest.
CREATE TABLE digest_lines (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL,
    held_back INTEGER NOT NULL, -- an alert that came in another's quiet time
    line      TEXT NOT NULL
) STRICT;

-- One alert for one channel.
CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY,
    channel   TEXT NOT NULL COLLATE NOCASE,
    alert     TEXT NOT NULL,
    state     TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'sent', 'dropped')),
    queued_at INTEGER NOT NULL,
    due_at    INTEGER NOT NULL,
    tried_at  INTEGER,
    attempts  INTEGER NOT NULL DEFAULT 0,
    error     TEXT
) STRICT;
CREATE INDEX outbox_by_channel ON outbox (channel, state);
