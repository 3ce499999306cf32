//! A machine's storage, which can lose power in the middle of any write.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use daucus_node::join::{Anchor, Change, Intake, OldBlock, Standing};
use daucus_node::replica::{File, Storage, VotingHeight};
use daucus_runtime::chain::{CertifiedBlock, Commit, Executed, Header};
use daucus_runtime::state::{Fault, MemoryState, State};
use daucus_runtime::value::{Hash, PublicKey, SecretKey, Signature, Signer, SignerError};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::database::Database;

#[derive(Clone)]
enum Write {
    At(usize, Vec<u8>),
    Truncate(usize),
}

impl Write {
    fn apply(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Truncate(length) => bytes.resize(*length, 0),
            Self::At(offset, written) => {
                bytes.resize(bytes.len().max(offset + written.len()), 0);
                bytes[*offset..][..written.len()].copy_from_slice(written);
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Contents {
    durable: Vec<u8>,
    unsynced: Vec<Write>,
}

pub struct Hardware {
    pub database: Database,
    /// The mark and the log.
    pub files: [Contents; 2],
    /// How many more steps there is power for, if it is about to fail.
    pub fuse: Option<u32>,
    /// Set if syncs do nothing: what the database will fall back to.
    pub last_really_synced: Option<Database>,
}

/// Shared by the machine, which outlives its crashes, and the ports of its replica, which do not.
#[derive(Clone)]
pub struct Disk(Arc<Mutex<Hardware>>);

impl Disk {
    pub fn new(database: Database) -> Self {
        Self(Arc::new(Mutex::new(Hardware {
            database,
            files: Default::default(),
            fuse: None,
            last_really_synced: None,
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Hardware> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Uses up one step of power. Once it has run out, every step fails.
    pub fn step(&self) -> io::Result<MutexGuard<'_, Hardware>> {
        let mut hardware = self.lock();
        hardware.fuse = hardware.fuse.map(|left| left.saturating_sub(1));
        if hardware.fuse == Some(0) { Err(io::Error::other("the power failed")) } else { Ok(hardware) }
    }

    pub fn has_failed(&self) -> bool {
        self.lock().fuse == Some(0)
    }

    /// Each write that was not synced is kept, lost or torn, whatever became of those before it. Returns how many tore.
    pub fn lose_power(&self, rng: &mut ChaCha8Rng) -> u64 {
        let hardware = &mut *self.lock();
        let mut torn = 0;
        for file in &mut hardware.files {
            for write in file.unsynced.drain(..).filter(|_| hardware.last_really_synced.is_none()) {
                match (rng.random_range(0..3), write) {
                    (0, whole) => whole.apply(&mut file.durable),
                    (1, Write::At(offset, mut bytes)) => {
                        bytes.truncate(rng.random_range(0..bytes.len()));
                        Write::At(offset, bytes).apply(&mut file.durable);
                        torn += 1;
                    }
                    _ => {}
                }
            }
        }
        hardware.database = hardware.last_really_synced.as_ref().unwrap_or(&hardware.database).clone();
        hardware.fuse = None;
        torn
    }

    pub fn file(&self, which: usize) -> Box<dyn File> {
        Box::new(FilePort(self.clone(), which))
    }

    pub fn storage(&self) -> Box<dyn Storage> {
        Box::new(StoragePort(self.clone(), self.lock().database.state.clone()))
    }

    pub fn signer(&self, key: SecretKey) -> Box<dyn Signer> {
        Box::new(SignerPort(self.clone(), key))
    }
}

struct FilePort(Disk, usize);

impl FilePort {
    fn write(&self, position: u64, write: impl FnOnce(usize) -> Write) -> io::Result<()> {
        self.0.step()?.files[self.1].unsynced.push(write(position.try_into().map_err(io::Error::other)?));
        Ok(())
    }
}

impl File for FilePort {
    fn read_all(&mut self) -> io::Result<Vec<u8>> {
        let Contents { mut durable, unsynced } = self.0.step()?.files[self.1].clone();
        for write in unsynced.iter() {
            write.apply(&mut durable);
        }
        Ok(durable)
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.write(offset, |offset| Write::At(offset, bytes.into()))
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.write(length, Write::Truncate)
    }

    fn sync(&mut self) -> io::Result<()> {
        let mut hardware = self.0.step()?;
        if hardware.last_really_synced.is_none() {
            let Contents { durable, unsynced } = &mut hardware.files[self.1];
            unsynced.drain(..).for_each(|write| write.apply(durable));
        }
        Ok(())
    }
}

struct StoragePort(Disk, Arc<MemoryState>);

impl Storage for StoragePort {
    fn state(&self) -> &dyn State {
        &*self.1
    }

    fn latest(&self) -> Result<Header, Fault> {
        Ok(self.0.lock().database.tip().clone())
    }

    fn block(&self, height: u64) -> Result<Option<CertifiedBlock>, Fault> {
        Ok(self.0.lock().database.blocks.get(&height).map(|it| it.0.clone()))
    }

    fn commit(
        &mut self,
        executed: &Executed,
        commit: &Commit,
        voting: Option<VotingHeight>,
        meanwhile: &mut dyn FnMut(&dyn State),
    ) -> Result<(), Fault> {
        meanwhile(&executed.over(&*self.1));
        let database = &mut self.0.step().map_err(Fault::new)?.database;
        // Letting go of the other handle first spares a copy of the whole state.
        database.state = Arc::default();
        Arc::make_mut(&mut self.1).apply(&executed.changes, &executed.tree);
        database.state = self.1.clone();
        database.voting = voting.or(database.voting);
        database.add_executed(executed, commit);
        Ok(())
    }

    fn voting_height(&self) -> Result<Option<VotingHeight>, Fault> {
        Ok(self.0.lock().database.voting)
    }

    fn intake(&mut self) -> Option<&mut dyn Intake> {
        Some(self)
    }
}

impl StoragePort {
    fn change(&self, change: impl FnOnce(&mut Database)) -> Result<(), Fault> {
        change(&mut self.0.step().map_err(Fault::new)?.database);
        Ok(())
    }
}

impl Intake for StoragePort {
    fn standing(&self) -> Standing {
        self.0.lock().database.standing
    }

    fn aim_at(&mut self, height: u64, is_mixed: bool) -> Result<(), Fault> {
        self.change(|database| database.standing = Standing::FetchingState { height, is_mixed })
    }

    fn inspect(&self, look: &mut dyn FnMut(&dyn State) -> Result<(), Fault>) -> Result<(), Fault> {
        look(&*self.0.lock().database.fetched)
    }

    fn add_state(&mut self, changes: Vec<Change>, nodes: Vec<(Vec<u8>, Vec<u8>)>) -> Result<(), Fault> {
        self.change(|database| {
            Arc::make_mut(&mut database.fetched).write(&changes.into_iter().collect());
            Arc::make_mut(&mut database.fetched).write_nodes(nodes);
        })
    }

    fn finish_state(&mut self, Anchor { header, commit, changes }: &Anchor) -> Result<(), Fault> {
        self.1 = self.0.lock().database.fetched.clone();
        let successors = self.state().expect(&())?;
        self.change(|database| {
            database.state = std::mem::take(&mut database.fetched);
            database.standing = Standing::lacking(header.height, header.hash());
            changes.iter().for_each(|(header, commit, set)| database.add_header(header, commit, Some(set.clone())));
            database.add_header(header, commit, (header.next_validators != header.validators).then_some(successors));
        })
    }

    fn abandon_state(&mut self) -> Result<(), Fault> {
        self.change(|database| (database.fetched, database.standing) = Default::default())
    }

    fn add_blocks(&mut self, blocks: &[OldBlock]) -> Result<(), Fault> {
        self.change(|database| {
            for block in blocks {
                database.add_block(block.certified.clone(), block.receipts.clone(), block.successors.clone());
                database.standing = Standing::lacking(block.header().height - 1, block.header().parent);
            }
        })
    }
}

/// A hardware module, which can go away between the mark and the signature.
struct SignerPort(Disk, SecretKey);

impl Signer for SignerPort {
    fn public_key(&self) -> PublicKey {
        self.1.public_key()
    }

    fn try_sign(&self, digest: &Hash) -> Result<Signature, SignerError> {
        self.0.step().map(|_| self.1.sign(digest)).map_err(|error| SignerError(error.to_string()))
    }
}
