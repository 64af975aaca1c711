//! The written suite, the book of questions and the generators.
