//! A body of any JSON that does not nest deeply.
//!
//! What serde_json has only just parsed, it cannot parse again once it is stored inside a document. It also gives one
//! private key a meaning as an object's first, and refuses it only there, though storing may put any key first.

use std::fmt;

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::failure::{Failure, Outcome};
use crate::limits::JSON_LEVELS;

pub struct Shallow<T>(pub T);

impl<T: DeserializeOwned> Shallow<T> {
    fn read(json: &RawValue) -> Outcome<Self> {
        let checked = Levels(JSON_LEVELS).deserialize(json);
        checked
            .and_then(|()| T::deserialize(json))
            .map(Self)
            .map_err(|why| Failure::invalid(format_args!("{:.500}", why.to_string())))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Shallow<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let Json(json) =
            Json::<Box<RawValue>>::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        Self::read(&json).map_err(IntoResponse::into_response)
    }
}

/// Passes over a value, which may have this many levels of lists and objects.
#[derive(Clone, Copy)]
struct Levels(u8);

impl Levels {
    fn inner<E: Error>(self) -> Result<Self, E> {
        self.0
            .checked_sub(1)
            .map(Self)
            .ok_or_else(|| E::custom(format_args!("it nests over {JSON_LEVELS} levels deep")))
    }
}

impl<'de> DeserializeSeed<'de> for Levels {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E: Error>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Levels {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    pass_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inner = self.inner()?;
        while items.next_element_seed(inner)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let inner = self.inner()?;
        while let Some(key) = fields.next_key::<String>()? {
            if key.starts_with("$serde_json") {
                return Err(Error::custom("no key may start with $serde_json"));
            }
            fields.next_value_seed(inner)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn problem(json: String) -> Option<String> {
        Shallow::<Value>::read(&RawValue::from_string(json).unwrap()).err().map(|why| why.message().into())
    }

    #[test]
    fn depth_is_bounded_however_it_is_spelt() {
        let nested = |levels| format!("{}1.5{}", "[".repeat(levels), "]".repeat(levels));
        assert_eq!(problem(nested(32)), None);
        assert!(problem(nested(33)).unwrap().contains("32 levels"));
        assert!(problem(nested(100_000)).unwrap().contains("32 levels"));
        let second_key = r#"{"a": 1, "\u0024serde_json::private::RawValue": "[]"}"#;
        assert!(problem(second_key.into()).unwrap().contains("no key"));
    }
}
