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
mod links;
mod lookups;
mod markets;
mod records;
mod registry;
mod state;
mod tx;

pub use chain::*;
use daucus_runtime::value::Bytes;
pub use links::*;
pub use lookups::*;
pub use markets::*;
pub use records::*;
pub use registry::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use state::*;
pub use tx::*;

/// A JSON-RPC method. The struct's fields are its named parameters.
pub trait Method: Serialize + DeserializeOwned + JsonSchema + Clone + Send + Sync + 'static {
    /// What a request calls it, such as `chain_status`.
    const NAME: &str;
    /// What a call that succeeds has as its `result`.
    type Reply: Serialize + DeserializeOwned + JsonSchema + Clone + Send + 'static;
}

/// A method whose reply is one page of a list.
pub trait Listing: Method<Reply = Page<Self::Item>> {
    /// What the list is made of.
    type Item;

    /// The parameters that choose the page.
    fn paging(&self) -> Paging;

    /// The same call and filters, for another page.
    #[must_use]
    fn with_paging(self, paging: Paging) -> Self;
}

/// The parameters that every list takes.
#[derive(Clone, Debug, Default)]
pub struct Paging {
    /// The `next` of the page before; `None` for the first page.
    pub cursor: Option<Bytes>,
    /// The size of a page: at most 1,000, and 100 if `None`.
    pub limit: Option<usize>,
    /// Last first.
    pub descending: bool,
}

reply! {
    /// A record as of one height, or its absence.
    #[schemars(rename = "Found{R}")]
    pub struct Found<R> {
        /// The height of the block that this was read at.
        pub height: u64,
        /// Null if there is no record under that key.
        pub record: Option<R>,
    }

    /// Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive.
    #[schemars(rename = "PageOf{T}")]
    pub struct Page<T> {
        /// The height of the block that this page was read at.
        pub height: u64,
        /// Those that passed every filter, in the order asked for.
        pub items: Vec<T>,
        /// Set if there may be more, even after a short or empty page.
        pub next: Option<Bytes>,
    }
}
