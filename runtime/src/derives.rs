//! The traits that every type on the wire shares, written once.

/// Borsh for hashing and storage, JSON for people and programs, and a schema for the API's description.
macro_rules! data {
    ($item:item) => {
        #[derive(
            Clone,
            Debug,
            PartialEq,
            Eq,
            borsh::BorshSerialize,
            borsh::BorshDeserialize,
            borsh::BorshSchema,
            serde::Serialize,
            serde::Deserialize,
            schemars::JsonSchema,
        )]
        $item
    };
}

/// Data that people write by hand: a misspelt field is an error, never silently dropped.
macro_rules! input {
    ($item:item) => {
        data! {
            #[serde(deny_unknown_fields)]
            $item
        }
    };
}

/// An enum whose variants have fixed numbers in borsh, and a snake-case `type` in JSON. It only grows at the end.
macro_rules! tagged {
    ($(#[$meta:meta])* pub enum $name:ident {$(
        $(#[$variant_meta:meta])* $variant:ident
        $({ $($(#[$field_meta:meta])* $field:ident: $kind:ty),* $(,)? })? $(($wrapped:ty))? = $number:literal,
    )*}) => {
        data! {
            #[repr(u8)]
            #[borsh(use_discriminant = true)]
            #[serde(tag = "type", rename_all = "snake_case")]
            #[non_exhaustive]
            $(#[$meta])*
            pub enum $name {$(
                $(#[$variant_meta])* $variant
                $({$(
                    #[allow(missing_docs, reason = "a variant's own line says what its fields are")]
                    $(#[$field_meta])* $field: $kind,
                )*})? $(($wrapped))? = $number,
            )*}
        }
    };
}

/// An enum without fields: a fixed number in borsh, a snake-case word everywhere else. It only grows at the end.
macro_rules! word {
    ($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* }) => {
        data! {
            $(#[$meta])*
            #[derive(Copy, PartialOrd, Ord)]
            #[repr(u8)]
            #[borsh(use_discriminant = true)]
            #[serde(rename_all = "snake_case")]
            #[non_exhaustive]
            pub enum $name { $($body)* }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::value::BadValue;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let word = text.to_ascii_lowercase().replace(['-', ' '], "_");
                let word = serde::de::value::StrDeserializer::<serde::de::value::Error>::new(&word);
                serde::Deserialize::deserialize(word).map_err($crate::value::BadValue::new)
            }
        }

        impl $crate::value::KeyPart for $name {
            fn write_key(&self, key: &mut Vec<u8>) {
                key.push(*self as u8);
            }
        }
    };
}

/// Gives a type with `Display` and `FromStr` its JSON form: that same string.
macro_rules! json_string {
    ($name:ident, $description:literal) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description })
            }
        }
    };
}

/// A fixed number of bytes, written in hexadecimal.
macro_rules! hex_bytes {
    ($(#[$meta:meta])* $name:ident, $len:literal, $description:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize)]
        #[derive(borsh::BorshSchema)]
        pub struct $name(pub [u8; $len]);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(hex::Buffer::<$len>::new().format(&self.0))
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::value::BadValue;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let mut bytes = [0; $len];
                hex::decode_to_slice(text, &mut bytes).map_err(|_| Self::Err::expected(text, $description))?;
                Ok(Self(bytes))
            }
        }

        impl $crate::value::KeyPart for $name {
            fn write_key(&self, key: &mut Vec<u8>) {
                key.extend(self.0);
            }
        }

        json_string!($name, $description);
    };
}

/// The number of a record that the chain counts from 1.
macro_rules! serial_id {
    ($(#[$meta:meta])* $name:ident) => {
        data! {
            $(#[$meta])*
            #[derive(Copy, PartialOrd, Ord, Hash)]
            #[serde(transparent)]
            pub struct $name(pub u64);
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::value::BadValue;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self).map_err(|_| Self::Err::expected(text, "a whole number"))
            }
        }

        impl $crate::value::KeyPart for $name {
            fn write_key(&self, key: &mut Vec<u8>) {
                self.0.write_key(key);
            }
        }
    };
}
