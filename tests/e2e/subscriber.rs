//! A subscription to every block, by hand: a client library would go on reading the socket while the test does not.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

pub struct Subscriber(BufReader<TcpStream>);

impl Subscriber {
    pub fn new(url: &str) -> Self {
        let mut this = Self::connect(url);
        this.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": "chain_subscribeBlocks", "params": { "from": 0 } }));
        assert!(this.message().get("result").is_some());
        this
    }

    /// A WebSocket that has not subscribed yet.
    pub fn connect(url: &str) -> Self {
        let mut stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
        let upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13";
        write!(
            stream,
            "GET / HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\nSec-WebSocket-Key: {}==\r\n\r\n",
            "A".repeat(22)
        )
        .unwrap();
        let mut this = Self(BufReader::new(stream));
        let head: Vec<_> = (&mut this.0).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        assert!(head[0].starts_with("HTTP/1.1 101"), "{head:?}");
        this
    }

    /// Sends a short message.
    pub fn send(&mut self, call: &Value) {
        let call = call.to_string();
        // One text frame, masked with zeros.
        let frame = [&[0x81, 0x80 | u8::try_from(call.len()).unwrap(), 0, 0, 0, 0], call.as_bytes()].concat();
        self.0.get_mut().write_all(&frame).unwrap();
    }

    /// The next text frame.
    pub fn message(&mut self) -> Value {
        let mut read = |count: usize| {
            let mut bytes = vec![0; count];
            self.0.read_exact(&mut bytes).unwrap();
            bytes
        };
        loop {
            let head = read(2);
            let length = match head[1] {
                126 => read(2),
                127 => read(8),
                short => vec![short],
            };
            let payload = read(length.into_iter().fold(0, |sum, byte| sum << 8 | usize::from(byte)));
            if head[0] == 0x81 {
                return serde_json::from_slice(&payload).unwrap();
            }
        }
    }
}
