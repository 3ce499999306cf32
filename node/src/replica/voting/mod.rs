//! A validator's voting state: the mark of what it last signed, and the log of what led it to.
//!
//! The two are one unit, kept apart from the database, and no reset or restore may touch them. The mark alone would
//! stop a second signature in one round, but only the log brings back the lock that keeps later rounds safe.

mod log;
mod mark;

use daucus_runtime::value::{Hash, PublicKey, Signature, Signer};
use log::Log;
pub(super) use log::{Deadline, Entry};
use mark::{Mark, MarkFile, Signed};
pub(super) use mark::{Position, Step};

use super::ports::VotingHeight;
use super::{File, Halt};

/// A validator's key, and the two files of its voting state.
pub struct VoterParts {
    /// Signs votes and proposals with the consensus key.
    pub signer: Box<dyn Signer>,
    /// Holds the height, round and step of the last signature.
    pub mark: Box<dyn File>,
    /// Holds the current height's consensus inputs, to replay after a restart.
    pub log: Box<dyn File>,
}

/// Starts a voting state afresh, for a key that has signed nothing at `height` or above.
pub fn create_voting_state(
    key: PublicKey,
    height: u64,
    mark: Box<dyn File>,
    log: &mut dyn File,
) -> std::io::Result<()> {
    log.truncate(0)?;
    log.sync()?;
    MarkFile::open(mark)?.0.write(&Mark { key, height, signed: None, log_bytes: 0, suspended: false })
}

/// The height that a voting state has reached, if it can be read.
pub fn voting_state_height(mark: Box<dyn File>) -> std::io::Result<Option<u64>> {
    Ok(MarkFile::open(mark)?.1.map(|mark| mark.height))
}

/// How many entries of this height a voting log starts with. Like a restart, it cuts off whatever follows them.
#[doc(hidden)]
pub fn recover_voting_log(log: Box<dyn File>, height: u64) -> Result<usize, Halt> {
    Ok(Log::new(log).recover(height, 0)?.len())
}

pub(super) struct Voter {
    signer: Box<dyn Signer>,
    mark: Mark,
    mark_file: MarkFile,
    log: Log,
}

impl Voter {
    /// `seen` is what the database remembers of the voting state, which tells an old backup from the real thing.
    pub fn open(parts: VoterParts, seen: Option<VotingHeight>) -> Result<Self, Halt> {
        let key = parts.signer.public_key();
        let (mark_file, mark) = MarkFile::open(parts.mark)?;
        let lost = Mark { key, height: 0, signed: None, log_bytes: 0, suspended: true };
        let mark = mark.filter(|mark| mark.key == key).unwrap_or(lost);
        let mut voter = Self { signer: parts.signer, mark, mark_file, log: Log::new(parts.log) };
        if mark.suspended {
            complain("is missing, is another key's, or was found to be out of date");
        } else if seen.is_some_and(|(seen_key, height)| seen_key == key && height > mark.height) {
            voter.suspend("is older than the database")?;
        }
        Ok(voter)
    }

    pub fn key(&self) -> PublicKey {
        self.mark.key
    }

    pub fn is_suspended(&self) -> bool {
        self.mark.suspended
    }

    pub fn voting_height(&self) -> Option<VotingHeight> {
        (!self.mark.suspended).then_some((self.mark.key, self.mark.height))
    }

    /// The height of the last signature, if it was at the latest height that was started.
    pub fn signed_height(&self) -> Option<u64> {
        self.mark.signed.map(|_| self.mark.height)
    }

    /// A height below the mark has lost its log, so it is never started again.
    pub fn may_start(&self, height: u64) -> bool {
        !self.mark.suspended && height >= self.mark.height
    }

    /// Whether it had signed at `height` before it was last stopped, and so must take that height up at once.
    pub fn is_midway(&self, height: u64) -> bool {
        self.mark.height == height && self.mark.signed.is_some()
    }

    /// Whether a signature of ours at `position` would be news to the mark.
    pub fn never_signed(&self, position: Position) -> bool {
        let reached = self.mark.signed.map(|signed| (signed.round, signed.step));
        !self.mark.suspended && (position.height, Some((position.round, position.step))) > (self.mark.height, reached)
    }

    pub fn suspend(&mut self, because: &str) -> Result<(), Halt> {
        complain(because);
        self.set_mark(Mark { suspended: true, ..self.mark })
    }

    /// Turns the log to `height`, and returns what it already holds of it. Every earlier height must be committed.
    pub fn start(&mut self, height: u64) -> Result<Vec<Entry>, Halt> {
        if height == self.mark.height {
            return self.log.recover(height, self.mark.log_bytes);
        }
        self.set_mark(Mark { height, signed: None, log_bytes: 0, ..self.mark })?;
        self.log.clear()?;
        Ok(Vec::new())
    }

    pub fn append(&mut self, entry: &Entry) -> Result<(), Halt> {
        Ok(self.log.append(self.mark.height, entry)?)
    }

    pub fn sync(&mut self) -> Result<(), Halt> {
        Ok(self.log.sync()?)
    }

    /// Signs anything later than the mark, or the very same message again, and nothing else. The log and then the mark
    /// are durable before a signature leaves.
    pub fn sign(&mut self, position: Position, digest: Hash) -> Result<Option<Signature>, Halt> {
        let signed = Some(Signed { round: position.round, step: position.step, digest });
        if position.height != self.mark.height || !(self.never_signed(position) || signed == self.mark.signed) {
            return Ok(None);
        }
        self.sync()?;
        self.set_mark(Mark { signed, log_bytes: self.log.len(), ..self.mark })?;
        Ok(Some(self.signer.try_sign(&digest)?))
    }

    fn set_mark(&mut self, mark: Mark) -> Result<(), Halt> {
        self.mark_file.write(&mark)?;
        self.mark = mark;
        Ok(())
    }
}

fn complain(because: &str) {
    tracing::error!(
        "this validator's voting state {because}, so it follows the chain but does not vote. The safe mend is a new \
         key; see `daucus voting resume --help`"
    );
}

/// What tells a whole write from a torn or rotten one.
fn checksum(bytes: &[u8]) -> [u8; 16] {
    Hash::of_bytes("daucus/voting-state", bytes).shortened()
}

#[cfg(test)]
mod tests {
    use daucus_genesis::sandbox::seeded_key;
    use tempfile::NamedTempFile;

    use super::*;

    struct Files(NamedTempFile, NamedTempFile);

    impl Files {
        fn new() -> Self {
            let files = Self(NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
            let VoterParts { signer, mark, mut log } = files.parts();
            create_voting_state(signer.public_key(), 1, mark, &mut *log).unwrap();
            files
        }

        fn parts(&self) -> VoterParts {
            let open = |file: &NamedTempFile| Box::new(file.reopen().unwrap());
            VoterParts { signer: Box::new(seeded_key("v")), mark: open(&self.0), log: open(&self.1) }
        }

        fn open(&self) -> Voter {
            Voter::open(self.parts(), None).unwrap()
        }

        /// Logs two entries, signs, and logs a third.
        fn with_a_vote(self) -> Self {
            let mut voter = self.open();
            voter.start(5).unwrap();
            voter.append(&entry(0)).unwrap();
            voter.append(&entry(1)).unwrap();
            voter.sign(at(1, Step::Prevote), Hash([1; 32])).unwrap().unwrap();
            voter.append(&entry(2)).unwrap();
            self
        }

        fn damage(&self, file: fn(&Self) -> &NamedTempFile, change: impl FnOnce(&mut Vec<u8>)) {
            let mut bytes = std::fs::read(file(self)).unwrap();
            change(&mut bytes);
            std::fs::write(file(self), bytes).unwrap();
        }
    }

    fn entry(round: u32) -> Entry {
        Entry::Timeout(Deadline::Propose, round)
    }

    fn at(round: u32, step: Step) -> Position {
        Position { height: 5, round, step }
    }

    #[test]
    fn after_a_restart_it_signs_only_later_or_identical_messages() {
        let mut voter = Files::new().with_a_vote().open();
        assert_eq!(voter.start(5).unwrap(), [entry(0), entry(1), entry(2)]);
        let mut signs = |position, digest| voter.sign(position, Hash([digest; 32])).unwrap().is_some();
        assert!(!signs(at(1, Step::Prevote), 2));
        assert!(!signs(at(1, Step::Proposal), 1));
        assert!(!signs(at(0, Step::Precommit), 1));
        assert!(signs(at(1, Step::Prevote), 1));
        assert!(signs(at(1, Step::Precommit), 2));
        assert!(!voter.may_start(4));
    }

    #[test]
    fn a_torn_tail_is_dropped_and_the_log_goes_on() {
        let files = Files::new().with_a_vote();
        files.damage(|files| &files.1, |log| log.truncate(log.len() - 3));
        let mut voter = files.open();
        assert_eq!(voter.start(5).unwrap(), [entry(0), entry(1)]);
        voter.append(&entry(3)).unwrap();
        assert_eq!(files.open().start(5).unwrap(), [entry(0), entry(1), entry(3)]);
    }

    #[test]
    fn damage_to_any_byte_that_a_signature_rests_on_stops_the_node() {
        let signed_bytes = std::fs::read(&Files::new().with_a_vote().1).unwrap().len() * 2 / 3;
        for position in 0..signed_bytes {
            let files = Files::new().with_a_vote();
            files.damage(|files| &files.1, |log| log[position] ^= 0x40);
            assert!(matches!(files.open().start(5), Err(Halt::CorruptLog { height: 5 })), "byte {position}");
        }
    }

    #[test]
    fn a_lost_or_outdated_state_suspends_voting() {
        let files = Files::new().with_a_vote();
        let key = files.open().key();
        assert!(!Voter::open(files.parts(), Some((key, 5))).unwrap().is_suspended());
        assert!(Voter::open(files.parts(), Some((key, 6))).unwrap().is_suspended());
        assert!(files.open().is_suspended(), "a restart does not lift it");

        let files = Files::new().with_a_vote();
        files.damage(|files| &files.0, Vec::clear);
        assert!(!files.open().may_start(9));
    }
}
