//! The methods, one struct of named parameters each, and what they reply.

/// A type that is sent as JSON.
macro_rules! on_the_wire {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $item
    };
}

/// Types in replies, to which later releases may add.
macro_rules! reply {
    ($($item:item)*) => {$(
        on_the_wire! {
            #[non_exhaustive]
            $item
        }
    )*};
}

/// Declares a method: its name, its parameters and its reply.
macro_rules! method {
    ($(#[$meta:meta])* $name:literal $params:ident { $($fields:tt)* } -> $reply:ty) => {
        on_the_wire! {
            $(#[$meta])*
            #[serde(deny_unknown_fields)]
            pub struct $params { $($fields)* }
        }

        impl $crate::api::Method for $params {
            const NAME: &str = $name;
            type Reply = $reply;
        }
    };
}

/// Declares a method that pages through a list. Each filter is optional.
macro_rules! listing {
    ($(#[$meta:meta])* $name:literal $params:ident { $($(#[$doc:meta])* $filter:ident: $kind:ty),* $(,)? } -> $item:ty) => {
        method! {
            $(#[$meta])*
            #[derive(Default)]
            $name $params {
                $($(#[$doc])* pub $filter: Option<$kind>,)*
                /// The `next` of the page before.
                pub cursor: Option<daucus_runtime::value::Bytes>,
                /// At most 1,000; 100 if absent.
                pub limit: Option<usize>,
                /// Last first.
                #[serde(default)]
                pub descending: bool,
            } -> $crate::api::Page<$item>
        }

        impl $crate::api::Listing for $params {
            type Item = $item;

            fn paging(&self) -> $crate::api::Paging {
                $crate::api::Paging { cursor: self.cursor.clone(), limit: self.limit, descending: self.descending }
            }

            fn with_paging(mut self, paging: $crate::api::Paging) -> Self {
                $crate::api::Paging { cursor: self.cursor, limit: self.limit, descending: self.descending } = paging;
                self
            }
        }
    };
}

mod chain;
mod records;
mod registry;
mod state;
mod tx;

pub use chain::*;
use daucus_runtime::value::Bytes;
pub use records::*;
pub use registry::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use state::*;
pub use tx::*;

pub trait Method: Serialize + DeserializeOwned + JsonSchema + Clone + Send + Sync + 'static {
    const NAME: &str;
    type Reply: Serialize + DeserializeOwned + JsonSchema + Clone + Send + 'static;
}

/// A method whose reply is one page of a list.
pub trait Listing: Method<Reply = Page<Self::Item>> {
    type Item;

    fn paging(&self) -> Paging;

    #[must_use]
    fn with_paging(self, paging: Paging) -> Self;
}

#[derive(Clone, Debug, Default)]
pub struct Paging {
    pub cursor: Option<Bytes>,
    pub limit: Option<usize>,
    pub descending: bool,
}

reply! {
    /// A record as of one height, or its absence.
    #[schemars(rename = "Found{R}")]
    pub struct Found<R> {
        pub height: u64,
        pub record: Option<R>,
    }

    /// Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive.
    #[schemars(rename = "PageOf{T}")]
    pub struct Page<T> {
        pub height: u64,
        pub items: Vec<T>,
        /// Set if there may be more, even after a short or empty page.
        pub next: Option<Bytes>,
    }
}
