//! The procedures of chapters 9 to 11: the environment, info objects, starting and ending.

crate::standard::parts::part! {
    $ environment:
}
