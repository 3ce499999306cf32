//! Backing up and restoring a node's database. Neither ever touches its voting state.
//!
//! A running node takes requests on a socket in its own folder, so only whoever may write there can ask.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_runtime::chain::Header;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixListener;

use crate::Home;
use crate::store::Store;

const PATH_BYTES: u64 = 4_096;
const DONE: &str = "done";

/// Each connection sends a path, and gets back [`DONE`] or what went wrong.
pub(crate) fn serve(home: &Home, store: Store) -> std::io::Result<impl Future<Output = ()> + use<>> {
    // We hold the folder's lock, so one that is there was left by a crash.
    std::fs::remove_file(home.backup_socket()).ok();
    let listener = UnixListener::bind(home.backup_socket())?;
    std::fs::set_permissions(home.backup_socket(), std::fs::Permissions::from_mode(0o600))?;
    Ok(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let (mut path, store) = (String::new(), store.clone());
            let made = async {
                (&mut stream).take(PATH_BYTES).read_to_string(&mut path).await?;
                tokio::task::spawn_blocking(move || store.back_up(&PathBuf::from(path))).await?
            };
            let reply = made.await.map_or_else(|error| format!("{error:#}"), |()| DONE.into());
            stream.write_all(reply.as_bytes()).await.ok();
        }
    })
}

impl Home {
    /// Runs `work` on the database of a node that is stopped.
    pub fn with_store<T>(&self, work: impl FnOnce(&Store, &Genesis) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let (_lock, genesis) = (self.lock()?, Genesis::read(&self.genesis())?);
        ensure!(self.data().exists(), "{} has no database yet", self.path().display());
        work(&Store::open(&self.data(), &genesis)?, &genesis)
    }

    /// Writes a backup into the new folder `to`, whether or not the node is running.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let to = std::path::absolute(to)?;
        if !self.config().exists() || self.running_process()?.is_none() {
            return self.with_store(|store, _| store.back_up(&to));
        }
        let mut stream =
            UnixStream::connect(self.backup_socket()).context("the node takes no backup requests; see its log")?;
        stream.write_all(to.to_str().context("the backup's path must be UTF-8")?.as_bytes())?;
        stream.shutdown(std::net::Shutdown::Write)?;
        let reply = std::io::read_to_string(stream.take(4 * PATH_BYTES))?;
        ensure!(reply == DONE, "the node made no backup: {reply}");
        Ok(())
    }

    /// Checks a copy of the backup from genesis, and only then makes it this node's database.
    pub fn restore(&self, from: &Path) -> anyhow::Result<Header> {
        let (_lock, genesis) = (self.lock()?, Genesis::read(&self.genesis())?);
        ensure!(!self.data().exists(), "{} exists; move it away first, so that nothing is lost", self.data().display());
        ensure!(from.join("CURRENT").exists(), "{} is not a backup", from.display());
        let copy = tempfile::Builder::new().prefix("restoring-").tempdir_in(self.path())?;
        for entry in from.read_dir()? {
            let (source, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            let mut file = std::fs::File::create(copy.path().join(name))?;
            std::io::copy(&mut std::fs::File::open(source)?, &mut file)?;
            file.sync_all()?;
        }
        let tip = Store::open(copy.path(), &genesis)
            .and_then(|store| store.check(&genesis))
            .context("the backup cannot be used")?;
        std::fs::rename(copy.keep(), self.data())?;
        std::fs::File::open(self.path())?.sync_all()?;
        Ok(tip)
    }
}
