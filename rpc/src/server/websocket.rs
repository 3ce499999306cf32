//! JSON-RPC over a WebSocket.
//!
//! Nothing is queued. A call is read only when one of a few turns is free, and keeps its turn until its reply is
//! written. So a client that does not read is not read from, and costs a few replies at most.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{self, Poll, ready};
use std::time::Duration;

use futures::io::{AsyncRead, AsyncWrite, BufReader, BufWriter};
use http::StatusCode;
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use jsonrpsee::types::Id;
use jsonrpsee::types::error::{reject_too_big_request, reject_too_many_subscriptions};
use serde_json::value::RawValue;
use soketto::connection::{Error, Receiver, Sender};
use soketto::data::{ByteSlice125, Incoming};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::compat::{Compat, TokioAsyncReadCompatExt};

use super::budget::Charge;
use super::calls::{self, Served, json};
use super::listener::{Answer, Request};
use super::seats::Seat;
use super::{Activity, Context, Page, blocks};
use crate::api::SubscribeBlocks;
use crate::limits;

/// Replies that may be in the making, or unwritten, at once.
const TURNS: usize = 4;
/// Calls in progress at once, counting those that have stepped aside to wait for a block.
const CALLS: usize = 128;
/// Subscriptions at once, counting those that have been ended and are still writing a block.
const FEEDS: usize = 2 * limits::SUBSCRIPTIONS_PER_CONNECTION as usize;
const PING_EVERY: Duration = Duration::from_secs(30);
/// A client that answers no ping for this long has gone.
const SILENCE: Duration = Duration::from_secs(150);

type Wire = Metered<BufReader<BufWriter<Compat<TokioIo<Upgraded>>>>>;

pub(super) fn accept(context: Context, request: Request, seat: Arc<Seat>) -> Answer {
    let mut handshake = soketto::handshake::http::Server::new();
    let response = match handshake.receive_request(&request) {
        Ok(response) => response.map(|()| Default::default()),
        Err(error) => return Page::text(StatusCode::BAD_REQUEST, error).into_response().into(),
    };
    seat.note_progress();
    let sequel = async move {
        let Ok(upgraded) = hyper::upgrade::on(request).await else { return };
        let meter = Arc::new(Mutex::new(Meter { bytes: 0, charge: context.arriving.nothing(Some(&seat)) }));
        let stream = BufReader::new(BufWriter::new(TokioIo::new(upgraded).compat()));
        let mut builder = handshake.into_builder(Metered(stream, meter.clone()));
        builder.set_max_message_size(limits::REQUEST_BYTES as usize);
        let (sender, receiver) = builder.finish();
        let session = Arc::new(Session {
            context,
            seat,
            sender: sender.into(),
            subscriptions: Mutex::default(),
            subscribed: AtomicU64::new(0),
            feeds: Arc::new(Semaphore::new(FEEDS)),
        });
        tokio::select! {
            _ = session.listen(receiver, &meter) => {}
            _ = session.ping() => {}
        }
    };
    Answer { response, sequel: Some(Box::pin(sequel)) }
}

struct Session {
    context: Context,
    seat: Arc<Seat>,
    sender: tokio::sync::Mutex<Sender<Wire>>,
    /// Each ends when its entry is dropped.
    subscriptions: Mutex<HashMap<u64, oneshot::Sender<()>>>,
    subscribed: AtomicU64,
    feeds: Arc<Semaphore>,
}

impl Session {
    async fn listen(self: &Arc<Self>, mut receiver: Receiver<Wire>, meter: &Mutex<Meter>) -> Option<()> {
        let turns = Arc::new(Semaphore::new(TURNS));
        let calls = Arc::new(Semaphore::new(CALLS));
        let mut tasks = JoinSet::new();
        loop {
            let call = calls.clone().acquire_owned().await.ok()?;
            let permit = turns.clone().acquire_owned().await.ok()?;
            let mut message = Vec::new();
            let Ok(received) = timeout(SILENCE, receiver.receive(&mut message)).await else {
                self.context.backend.note(Activity::Dropped("idle"));
                return None;
            };
            match received {
                Ok(Incoming::Data(_)) => {}
                // After a pong between the parts of a message, soketto cannot go on with that message.
                Ok(Incoming::Pong(_)) if message.is_empty() => {}
                Err(Error::MessageTooLarge { .. }) => {
                    message.clear();
                    self.send(calls::failure(&Id::Null, reject_too_big_request(limits::REQUEST_BYTES))).await.ok()?;
                }
                _ => return None,
            }
            let fresh = Meter { bytes: 0, charge: self.context.arriving.nothing(Some(&self.seat)) };
            let Meter { charge, .. } = std::mem::replace(&mut *super::lock(meter), fresh);
            while tasks.try_join_next().is_some() {}
            if !message.is_empty() {
                let turn = Turn { session: self.clone(), permit: Some(permit), feeds: Vec::new() };
                tasks.spawn(turn.answer(message, charge, call));
            }
        }
    }

    async fn ping(&self) -> Result<(), Error> {
        loop {
            sleep(PING_EVERY).await;
            let mut sender = self.sender.lock().await;
            sender.send_ping(ByteSlice125::try_from(&[][..]).expect("it is empty")).await?;
            sender.flush().await?;
        }
    }

    async fn send(&self, text: String) -> Result<(), Error> {
        let mut sender = self.sender.lock().await;
        sender.send_text_owned(text).await?;
        sender.flush().await
    }

    /// Reads each block from disk once the last has been written, so a slow subscriber misses nothing.
    async fn feed(&self, Feed { id, request, mut ended, _running }: Feed) -> Result<(), Error> {
        let _working = self.seat.work();
        let notice = |field: &str, json: &str| {
            let method = SubscribeBlocks::NOTIFICATION;
            format!(r#"{{"jsonrpc":"2.0","method":"{method}","params":{{"subscription":{id},"{field}":{json}}}}}"#)
        };
        for height in request.from..=u64::MAX {
            let block = tokio::select! {
                biased;
                _ = &mut ended => break,
                block = blocks::when_made(&self.context, &self.seat, height, request.encoding) => block,
            };
            match block {
                Ok((block, _charge)) => self.send(notice("result", &{ block })).await?,
                Err(error) => {
                    super::lock(&self.subscriptions).remove(&id);
                    return self.send(notice("error", &json(&error.to_string()))).await;
                }
            }
        }
        Ok(())
    }
}

/// A subscription that has been granted.
struct Feed {
    id: u64,
    request: SubscribeBlocks,
    ended: oneshot::Receiver<()>,
    _running: OwnedSemaphorePermit,
}

/// One message's use of its WebSocket.
pub(super) struct Turn {
    session: Arc<Session>,
    permit: Option<OwnedSemaphorePermit>,
    /// They start once the reply that names them has been written.
    feeds: Vec<Feed>,
}

impl Turn {
    async fn answer(mut self, message: Vec<u8>, charge: Charge, call: OwnedSemaphorePermit) -> Result<(), Error> {
        let session = self.session.clone();
        let working = session.seat.work();
        let reply = calls::answer(&session.context, &session.seat, &{ message }, charge, Some(&mut self)).await;
        if let Some(reply) = reply {
            session.send(String::from_utf8(reply.bytes).map_err(|error| error.utf8_error())?).await?;
        }
        drop((working, call, self.permit));
        futures::future::try_join_all(self.feeds.into_iter().map(|feed| session.feed(feed))).await.map(drop)
    }

    /// Lets other calls go ahead of one that will wait for a block.
    pub fn step_aside(&mut self) {
        self.permit = None;
    }

    pub fn subscribe(&mut self, request: SubscribeBlocks) -> Served {
        let mut subscriptions = super::lock(&self.session.subscriptions);
        let has_room = subscriptions.len() < limits::SUBSCRIPTIONS_PER_CONNECTION as usize;
        let running = self.session.feeds.clone().try_acquire_owned().ok().filter(|_| has_room);
        let _running = running.ok_or_else(|| reject_too_many_subscriptions(limits::SUBSCRIPTIONS_PER_CONNECTION))?;
        let id = self.session.subscribed.fetch_add(1, Ordering::Relaxed) + 1;
        let (end, ended) = oneshot::channel();
        subscriptions.insert(id, end);
        self.feeds.push(Feed { id, request, ended, _running });
        Ok(json(&id))
    }

    /// Says whether there was such a subscription.
    pub fn unsubscribe(&mut self, params: Option<&RawValue>) -> bool {
        let id = params.and_then(|params| serde_json::from_str::<[u64; 1]>(params.get()).ok());
        id.is_some_and(|[id]| super::lock(&self.session.subscriptions).remove(&id).is_some())
    }
}

/// What the message that is arriving has taken so far.
struct Meter {
    bytes: usize,
    charge: Charge,
}

/// A stream that charges for a message as it arrives. Soketto makes room for a whole frame on its header's word, and
/// then asks for it all in one read.
struct Metered<Stream>(Stream, Arc<Mutex<Meter>>);

impl<Stream: AsyncRead + Unpin> AsyncRead for Metered<Stream> {
    fn poll_read(self: Pin<&mut Self>, task: &mut task::Context<'_>, room: &mut [u8]) -> Poll<std::io::Result<usize>> {
        let Self(stream, meter) = self.get_mut();
        let Meter { bytes, charge } = &mut *super::lock(meter);
        charge.raise_to(*bytes + room.len()).map_err(|_| ErrorKind::OutOfMemory)?;
        let read = ready!(Pin::new(stream).poll_read(task, room))?;
        *bytes += read;
        Poll::Ready(Ok(read))
    }
}

impl<Stream: AsyncWrite + Unpin> AsyncWrite for Metered<Stream> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        task: &mut task::Context<'_>,
        bytes: &[u8],
    ) -> Poll<std::io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(task, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(task)
    }

    fn poll_close(mut self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_close(task)
    }
}
