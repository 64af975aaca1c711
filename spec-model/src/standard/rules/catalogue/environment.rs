//! The rules of chapters 9 to 11: the environment, info objects, starting and ending.

crate::standard::parts::part! {
    $ environment:
    FINALIZE_PENDING "finalize.pending" "11.2.2" (1, 0)
        "Before a program ends, every request is completed or freed and every message received.";
}
