//! Getting proved actions into as few transactions as hold them.

use std::ops::AddAssign;

use daucus_runtime::action::Action;
use daucus_runtime::chain::Failure;
use daucus_runtime::limits;
use daucus_runtime::link::UpdateLink;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::encode;

use super::{End, Round};

/// What a transaction needs beside its actions.
const ENVELOPE_BYTES: usize = 4_096;

/// What has been proved to one end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Carried {
    /// The other's packets, those that bounced included.
    pub packets: u64,
    /// The arrivals of its own.
    pub acknowledgements: u64,
    /// Its own that never arrived.
    pub timeouts: u64,
    /// The other's certificates, or their revisions.
    pub passports: u64,
    /// Headers that travelled alone.
    pub headers: u64,
}

impl Carried {
    /// Each count, under its name.
    pub fn counts(self) -> [(&'static str, u64); 5] {
        let Self { packets, acknowledgements, timeouts, passports, headers } = self;
        [
            ("packet", packets),
            ("acknowledgement", acknowledgements),
            ("timeout", timeouts),
            ("passport", passports),
            ("header", headers),
        ]
    }

    fn count(&mut self, action: &Action) {
        *match action {
            Action::ReceivePacket(_) => &mut self.packets,
            Action::AcknowledgePacket(_) => &mut self.acknowledgements,
            Action::TimeOutPacket(_) => &mut self.timeouts,
            _ => &mut self.passports,
        } += 1;
    }
}

impl AddAssign for Carried {
    fn add_assign(&mut self, more: Self) {
        self.packets += more.packets;
        self.acknowledgements += more.acknowledgements;
        self.timeouts += more.timeouts;
        self.passports += more.passports;
        self.headers += more.headers;
    }
}

/// Each transaction starts with `update`, which changes nothing once it is known. An action that is refused for good is
/// passed over, so that it holds up no other.
pub(super) async fn carry(
    to: &impl End,
    update: UpdateLink,
    mut left: &[Action],
    round: &mut Round,
) -> anyhow::Result<()> {
    let update = Action::from(update);
    let room = limits::TRANSACTION_BYTES.saturating_sub(ENVELOPE_BYTES + encode(&update).len());
    while !left.is_empty() {
        let sizes = left.iter().scan(0, |bytes, action| {
            *bytes += encode(action).len();
            Some(*bytes)
        });
        let mut count = sizes.take_while(|bytes| *bytes <= room).count().max(1);
        let mut actions = [std::slice::from_ref(&update), &left[..count]].concat();

        let mut failure = to.rehearse(&actions).await?;
        if let Some(good) = failure.as_ref().map(before_it).filter(|good| (1..count).contains(good)) {
            (count, failure) = (good, None);
            actions.truncate(1 + count);
        }
        if failure.is_none() {
            failure = to.send(actions).await?;
        }
        match failure {
            None => left[..count].iter().for_each(|action| round.carried.count(action)),
            Some(
                Failure {
                    refusal: why @ (Refusal::Paused { .. } | Refusal::Frozen { .. } | Refusal::LinkFrozen { .. }),
                    ..
                }
                | Failure { action: None | Some(0), refusal: why },
            ) => return Err(why.into()),
            Some(failure) if before_it(&failure) > 0 || is_overtaken(&failure.refusal) => {
                round.was_overtaken = true;
                break;
            }
            Some(Failure { refusal, .. }) => {
                round.stuck.push(format!("{} is refused: {refusal}", subject(&left[0])));
                count = 1;
            }
        }
        left = &left[count..];
    }
    Ok(())
}

/// Sends an action alone, unless it would be refused.
pub(super) async fn send_one(to: &impl End, action: impl Into<Action>) -> anyhow::Result<()> {
    let actions = vec![action.into()];
    let failure = match to.rehearse(&actions).await? {
        None => to.send(actions).await?,
        failure => failure,
    };
    failure.map_or(Ok(()), |failure| Err(failure.refusal.into()))
}

/// How many actions after the update had succeeded.
fn before_it(failure: &Failure) -> usize {
    failure.action.map_or(0, |index| usize::try_from(index).unwrap_or_default().saturating_sub(1))
}

fn is_overtaken(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::AlreadyExists { .. } | Refusal::Closed { .. } | Refusal::PacketExpired { .. })
}

fn subject(action: &Action) -> String {
    match action {
        Action::ReceivePacket(it) => format!("packet {}", it.packet.sequence),
        Action::AcknowledgePacket(it) => format!("the acknowledgement of packet {}", it.arrival.sequence),
        Action::TimeOutPacket(it) => format!("the timeout of packet {}", it.sequence),
        Action::ShowPassport(it) => format!("the passport of certificate {}", it.passport.certificate),
        _ => "an action".into(),
    }
}
