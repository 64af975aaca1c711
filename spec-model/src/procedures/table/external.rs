//! The procedures of chapter 13, generalized requests and statuses.

crate::standard::parts::part! {
    $ external:
}
