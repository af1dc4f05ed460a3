//! SQLite's errors, in the admin's words.

use rusqlite::{Error, ErrorCode, ffi};

use crate::model::problem::{Code, Problem};

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let failed = |code, why: &str| Problem::new(code, format!("Vouch could not use the workspace: {why}."));
        match &error {
            Error::SqliteFailure(failure, _) => match (failure.code, failure.extended_code) {
                (ErrorCode::DiskFull, _) => failed(Code::DiskFull, "the disk is full"),
                // A quota or a limit on a file's size comes back as a plain failure to write.
                (
                    _,
                    ffi::SQLITE_IOERR_WRITE
                    | ffi::SQLITE_IOERR_SHMOPEN
                    | ffi::SQLITE_IOERR_SHMSIZE
                    | ffi::SQLITE_IOERR_TRUNCATE,
                ) => failed(Code::DiskFull, "the disk is full, or would not take any more"),
                (ErrorCode::SystemIoFailure, _) => failed(Code::Io, "the disk reported a fault"),
                (ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _) => {
                    failed(Code::Io, "you do not have permission to change it")
                }
                (ErrorCode::CannotOpen, _) => failed(Code::Io, "its database cannot be opened"),
                (ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked, _) => {
                    failed(Code::Database, "another program has its database locked")
                }
                (ErrorCode::OutOfMemory, _) => failed(Code::Database, "the computer is out of memory"),
                (ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _) => {
                    Problem::damaged("its database cannot be read")
                }
                _ => failed(Code::Database, &error.to_string()),
            },
            Error::QueryReturnedNoRows => Problem::damaged("something that it refers to is missing"),
            Error::FromSqlConversionFailure(..)
            | Error::IntegralValueOutOfRange(..)
            | Error::InvalidColumnType(..)
            | Error::Utf8Error(..) => Problem::damaged("a stored value is not of the kind that was written"),
            _ => failed(Code::Database, &error.to_string()),
        }
    }
}
