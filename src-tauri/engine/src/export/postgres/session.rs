//! One connection to PostgreSQL, used from ordinary code. Every wait can be cancelled, and has an end.

use std::error::Error as _;
use std::io::{self, ErrorKind};
use std::pin::{Pin, pin};
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::SinkExt;
use postgres_native_tls::MakeTlsConnector;
use sha2::{Digest, Sha256};
use tokio::runtime::Runtime;
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, CopyInSink, Error, Row};

use super::Address;
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};

const CONNECTING: Duration = Duration::from_secs(15);
/// Long enough for one statement over many millions of rows.
const ANSWERING: Duration = Duration::from_secs(30 * 60);
const LOST: &str = "the connection was lost";

/// Dropping it closes the connection, and the server then rolls back whatever was not committed.
pub(super) struct Session<'a> {
    client: Client,
    runtime: Runtime,
    database: String,
    pub job: &'a Job,
}

/// A `COPY` in progress.
pub(super) type Sink = Pin<Box<CopyInSink<Bytes>>>;

impl<'a> Session<'a> {
    pub fn open(address: &Address, job: &'a Job) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let database = address.shown();
        let mut config = address.config.clone();
        // A server that vanishes without a word is noticed in minutes, not hours.
        config.keepalives_idle(config.get_keepalives_idle().min(Duration::from_secs(60)));
        let patience =
            config.get_connect_timeout().map_or(CONNECTING, |each| *each * config.get_hosts().len().max(1) as u32);
        let connecting = config.connect(MakeTlsConnector::new(address.tls()?));
        let (client, connection) = wait(&runtime, job, &database, patience, connecting)?;
        runtime.spawn(connection);
        Ok(Self { client, runtime, database, job })
    }

    fn wait<T>(&self, work: impl Future<Output = Result<T, Error>>) -> Result<T> {
        wait(&self.runtime, self.job, &self.database, ANSWERING, work)
    }

    pub fn batch(&self, sql: &str) -> Result<()> {
        self.wait(self.client.batch_execute(sql))
    }

    /// Returns how many rows it changed.
    pub fn execute(&self, sql: &str) -> Result<u64> {
        self.wait(self.client.execute(sql, &[]))
    }

    pub fn query(&self, sql: &str) -> Result<Vec<Row>> {
        self.wait(self.client.query(sql, &[]))
    }

    /// Waits until no other transaction has taken this name.
    pub fn lock(&self, name: &str) -> Result<()> {
        let key =
            Sha256::digest(format!("vouch:{name}")).iter().take(7).fold(0, |key, &byte| key << 8 | i64::from(byte));
        self.batch(&format!("SELECT pg_advisory_xact_lock({key})"))
    }

    /// The first schema on the role's search path, where the tables go.
    pub fn schema(&self) -> Result<String> {
        let rows = self.query("SELECT current_schema()::text")?;
        rows.first().and_then(|row| row.try_get(0).ok()).ok_or_else(|| {
            Problem::new(Code::Publish, format!("{} has no schema that this role may use.", self.database))
        })
    }

    /// It cannot be cancelled, since "Nothing was changed" might then be untrue.
    pub fn commit(&self) -> Result<()> {
        wait(&self.runtime, &Job::default(), &self.database, ANSWERING, self.client.batch_execute("COMMIT"))
    }

    pub fn begin_copy(&self, sql: &str) -> Result<Sink> {
        self.wait(self.client.copy_in(sql)).map(Box::pin)
    }

    pub fn send(&self, sink: &mut Sink, lines: Vec<u8>) -> Result<()> {
        self.wait(sink.send(lines.into()))
    }

    /// Returns how many rows the server took.
    pub fn end_copy(&self, mut sink: Sink) -> Result<u64> {
        self.wait(sink.as_mut().finish())
    }
}

fn wait<T>(
    runtime: &Runtime,
    job: &Job,
    database: &str,
    patience: Duration,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T> {
    let begun = Instant::now();
    runtime.block_on(async {
        let mut work = pin!(work);
        while begun.elapsed() < patience {
            job.check()?;
            if let Ok(outcome) = tokio::time::timeout(Duration::from_millis(100), &mut work).await {
                return outcome.map_err(|error| explain(database, &error));
            }
        }
        Err(Problem::new(Code::Network, format!("The database {database} did not answer in time.")))
    })
}

/// Leaves out the server's details, which can quote a row.
fn explain(database: &str, error: &Error) -> Problem {
    let Some(refusal) = error.as_db_error() else {
        let cause = error.source();
        let why = match cause.and_then(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind) {
            Some(ErrorKind::ConnectionRefused) => "no database is running at that address".into(),
            Some(ErrorKind::TimedOut) => "it did not answer in time".into(),
            Some(ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof) => LOST.into(),
            _ if error.is_closed() => LOST.into(),
            _ => cause.map_or_else(|| error.to_string(), |cause| format!("{error} ({cause})")),
        };
        return Problem::new(Code::Network, format!("Vouch could not publish to {database}: {why}."));
    };
    let why = match refusal.code() {
        &SqlState::INVALID_PASSWORD => "the user name or password is wrong".to_owned(),
        // These quote the value.
        code if code.code().starts_with("22") => format!("a value does not fit its column (SQLSTATE {})", code.code()),
        _ => refusal.message().to_owned(),
    };
    Problem::new(Code::Publish, format!("The database {database} refused: {why}."))
}
