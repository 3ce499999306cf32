//! The integrators' API. A document gathers events until it is a whole batch, and the outbox then keeps the chain up to
//! date with it.

pub mod attachments;
mod batch;
mod clients;
mod declared;
mod document;
pub mod openapi;
pub mod outbox;
pub mod requests;
mod shapes;
mod staging;
pub mod tokens;

pub use batch::{NO_PLATE, has_a_plate};
pub use clients::{Credentials, Enrolled};
pub use requests::failures;
