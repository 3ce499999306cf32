//! Keys whose byte order is the order of their values.

use super::{Address, Country, DocumentCid, Symbol, Text};

/// A part of a key. No part's bytes are a prefix of another's of the same type, so a scan never meets a neighbour.
pub trait KeyPart {
    /// Adds this part's bytes to the end of `key`.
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
in_turn!(A.0, B.1, C.2, D.3);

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

impl KeyPart for Country {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.code().bytes());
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

pub(crate) fn key_under(first: u8, rest: &impl KeyPart) -> Vec<u8> {
    let mut key = Vec::with_capacity(64);
    key.push(first);
    rest.write_key(&mut key);
    key
}
