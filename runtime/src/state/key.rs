//! Keys whose byte order is the order of their values.

use std::ops::Bound;

use crate::value::{Address, DocumentCid, Symbol, Text};

/// A part of a key. No part's bytes are a prefix of another's of the same type, so a scan never meets a neighbour.
pub trait KeyPart {
    fn write_key(&self, key: &mut Vec<u8>);
}

macro_rules! big_endian {
    ($($number:ty),*) => {$(
        impl KeyPart for $number {
            fn write_key(&self, key: &mut Vec<u8>) {
                key.extend(self.to_be_bytes());
            }
        }
    )*};
}

big_endian!(u8, u16, u32, u64);

macro_rules! in_turn {
    ($($part:ident . $position:tt),*) => {
        impl<$($part: KeyPart),*> KeyPart for ($($part,)*) {
            fn write_key(&self, key: &mut Vec<u8>) {
                $(self.$position.write_key(key);)*
            }
        }
    };
}

in_turn!(A.0, B.1);
in_turn!(A.0, B.1, C.2);

impl KeyPart for () {
    fn write_key(&self, _: &mut Vec<u8>) {}
}

impl<T: KeyPart + ?Sized> KeyPart for &T {
    fn write_key(&self, key: &mut Vec<u8>) {
        (**self).write_key(key);
    }
}

impl<const MAX: usize> KeyPart for Text<MAX> {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.bytes().chain([0]));
    }
}

impl KeyPart for Symbol {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.as_str().bytes().chain([0]));
    }
}

impl KeyPart for Address {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.0);
    }
}

impl KeyPart for DocumentCid {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.0);
    }
}

pub(super) fn key_under(first: u8, rest: &impl KeyPart) -> Vec<u8> {
    let mut key = Vec::with_capacity(64);
    key.push(first);
    rest.write_key(&mut key);
    key
}

/// The keys from `start` up to, but not including, `end`, and the direction to read them in.
#[derive(Clone, Debug)]
pub struct Span {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
    pub descending: bool,
}

impl Span {
    /// Every key that starts with `prefix`, whose first byte must be below 0xff.
    pub fn under(prefix: Vec<u8>) -> Self {
        let mut end = prefix.clone();
        while end.pop_if(|byte| *byte == u8::MAX).is_some() {}
        match end.last_mut() {
            Some(last) => *last += 1,
            None => end.push(u8::MAX),
        }
        Self { start: prefix, end, descending: false }
    }

    /// What is left from the keys that go on with `part` after the span's prefix.
    pub fn starting_at(mut self, part: &impl KeyPart) -> Self {
        part.write_key(&mut self.start);
        self
    }

    pub fn reversed(self) -> Self {
        Self { descending: !self.descending, ..self }
    }

    /// What is left once `key` has been read. A key from elsewhere can narrow the span but never widen it.
    pub fn after(mut self, key: &[u8]) -> Self {
        if self.descending {
            self.end = key.to_vec().clamp(self.start.clone(), self.end);
        } else {
            self.start = [key, &[0]].concat().clamp(self.start, self.end.clone());
        }
        self
    }

    /// Reads this span of an ordered map.
    pub(super) fn over<'a, V>(
        &self,
        map: &'a std::collections::BTreeMap<Vec<u8>, V>,
    ) -> Box<dyn Iterator<Item = (&'a Vec<u8>, &'a V)> + 'a> {
        let range = map.range::<[u8], _>((Bound::Included(&self.start[..]), Bound::Excluded(&self.end[..])));
        if self.descending { Box::new(range.rev()) } else { Box::new(range) }
    }
}
