//! SQLite, on a thread of its own. Jobs that wait together share one synced commit, and none is answered before it.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use daucus_runtime::value::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};
use tokio::sync::{mpsc, oneshot};

use crate::failure::Outcome;
use crate::secret::Secret;

const FORMAT: u32 = 1;
const JOBS_PER_COMMIT: usize = 256;

/// An open database, and the key to its encrypted columns.
pub struct Tables {
    sql: Connection,
    pub secret: Secret,
}

impl Tables {
    pub fn create(path: &Path, secret: Secret) -> anyhow::Result<Self> {
        let schema = format!("BEGIN; {} PRAGMA user_version = {FORMAT}; COMMIT;", include_str!("schema.sql"));
        Connection::open(path)?.execute_batch(&schema)?;
        Self::open(path, secret)
    }

    pub fn open(path: &Path, secret: Secret) -> anyhow::Result<Self> {
        let sql = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
        sql.busy_timeout(Duration::from_secs(30))?;
        let format: u32 = sql.pragma_query_value(None, "user_version", |row| row.get(0))?;
        ensure!(format == FORMAT, "it has format {format}, and this release reads format {FORMAT}");
        sql.set_prepared_statement_cache_capacity(100);
        sql.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")?;
        Ok(Self { sql, secret })
    }

    /// Returns how many rows it changed.
    pub fn change(&self, sql: &str, params: impl Params) -> rusqlite::Result<usize> {
        self.sql.prepare_cached(sql)?.execute(params)
    }

    pub fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Option<T>> {
        self.sql.prepare_cached(sql)?.query_row(params, read).optional()
    }

    pub fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Vec<T>> {
        self.sql.prepare_cached(sql)?.query_map(params, read)?.collect()
    }

    pub fn count(&self, sql: &str, params: impl Params) -> rusqlite::Result<i64> {
        self.sql.prepare_cached(sql)?.query_row(params, |row| row.get(0))
    }

    /// Writes a copy of the database as of one moment.
    pub fn copy_to(&self, path: &Path) -> anyhow::Result<()> {
        self.sql.execute("VACUUM INTO ?", [path.to_str().context("the folder's name is not UTF-8")?])?;
        Ok(std::fs::File::open(path)?.sync_all()?)
    }

    /// Does all of `work`, or none.
    fn atomically<T, E: From<rusqlite::Error>>(&self, work: impl FnOnce(&Self) -> Result<T, E>) -> Result<T, E> {
        self.change("SAVEPOINT job", [])?;
        let outcome = work(self);
        if outcome.is_err() {
            self.change("ROLLBACK TO job", [])?;
        }
        self.change("RELEASE job", [])?;
        outcome
    }

    /// Empties the write-ahead log, which would otherwise hold on to what has been erased.
    fn forget_erased(&self) -> rusqlite::Result<()> {
        self.sql.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
    }
}

/// A column that holds one of the ledger's values as text.
pub fn parsed<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
    row: &Row,
    column: usize,
) -> rusqlite::Result<T> {
    let text: String = row.get(column)?;
    text.parse().map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, Box::new(error)))
}

pub fn time(row: &Row, column: usize) -> rusqlite::Result<Timestamp> {
    Ok(Timestamp::from_ms(row.get::<_, i64>(column)?.unsigned_abs()))
}

/// A time as a column holds it.
pub fn stored(time: Timestamp) -> i64 {
    time.ms().cast_signed()
}

/// Tells a job's caller how it went, once it is known whether the commit did.
type Answer = Box<dyn FnOnce(&rusqlite::Result<()>)>;

struct Job {
    work: Box<dyn FnOnce(&Tables) -> Answer + Send>,
    erases: bool,
}

pub struct Database(mpsc::Sender<Job>);

impl Database {
    pub fn start(tables: Tables) -> std::io::Result<Self> {
        let (jobs, mut waiting) = mpsc::channel(JOBS_PER_COMMIT);
        std::thread::Builder::new().name("database".into()).spawn(move || {
            let mut group = Vec::new();
            while waiting.blocking_recv_many(&mut group, JOBS_PER_COMMIT) > 0 {
                commit(&tables, std::mem::take(&mut group));
            }
        })?;
        Ok(Self(jobs))
    }

    /// Does all of `work` or none of it. What it has written is on the disk when this returns.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Tables) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        self.queue(work, false).await
    }

    /// As [`Database::run`], leaving no trace in the files of what `work` deletes.
    pub async fn erase(&self, work: impl FnOnce(&Tables) -> Outcome<()> + Send + 'static) -> Outcome<()> {
        self.queue(work, true).await
    }

    async fn queue<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Tables) -> Outcome<T> + Send + 'static,
        erases: bool,
    ) -> Outcome<T> {
        let (reply, replied) = oneshot::channel();
        let work = Box::new(move |tables: &Tables| -> Answer {
            let outcome = tables.atomically(work);
            Box::new(move |committed| {
                let committed = committed.as_ref().map_err(|error| anyhow!("cannot commit: {error}").into());
                reply.send(committed.and(outcome)).ok();
            })
        });
        self.0.send(Job { work, erases }).await.map_err(|_| anyhow!("the database has stopped"))?;
        replied.await.context("the database is locked")?
    }
}

fn commit(tables: &Tables, jobs: Vec<Job>) {
    if let Err(error) = tables.change("BEGIN IMMEDIATE", []) {
        return tracing::error!("cannot use the database: {error}");
    }
    let erases = jobs.iter().any(|job| job.erases);
    let answers: Vec<_> = jobs.into_iter().map(|job| (job.work)(tables)).collect();
    let mut committed = tables.change("COMMIT", []).map(drop);
    if committed.is_err() {
        tables.change("ROLLBACK", []).ok();
    } else if erases {
        committed = tables.forget_erased();
    }
    answers.into_iter().for_each(|answer| answer(&committed));
}
