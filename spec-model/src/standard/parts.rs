//! Lets a list that a macro reads, such as the table of procedures, stand in one file for each
//! chapter.

/// Defines a part of a list. The `$` is handed in because a macro cannot write one by itself.
macro_rules! part {
    ($d:tt $name:ident: $($entries:tt)*) => {
        macro_rules! $name {
            ($d then:ident $d later:tt $d ($d earlier:tt)*) => {
                crate::standard::parts::join! { $d then $d later $d ($d earlier)* $($entries)* }
            };
        }
        pub(crate) use $name;
    };
}

/// Hands the entries of all parts, in order, to the macro `then`.
macro_rules! join {
    ($then:ident () $($entries:tt)*) => {
        $then! { $($entries)* }
    };
    ($then:ident ([$($part:tt)*] $($later:tt)*) $($entries:tt)*) => {
        $($part)*! { $then ($($later)*) $($entries)* }
    };
}

pub(crate) use {join, part};
