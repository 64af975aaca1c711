//! The paths that a source file names, in `use` declarations, in code and in macros.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path, or of a module from its crate's root.
pub type Path = Vec<String>;

/// Each path of a file with the module that it stands in. `a::{b, c}` is two paths.
pub fn paths(source: &str, module: &Path) -> Vec<(Path, Path)> {
    let mut found = Vec::new();
    scan(
        source.parse().expect("the source is Rust"),
        module,
        &mut found,
    );
    found
}

fn scan(stream: TokenStream, module: &Path, found: &mut Vec<(Path, Path)>) {
    let tokens: Vec<_> = stream.into_iter().collect();
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        rest = match rest {
            [
                TokenTree::Ident(keyword),
                TokenTree::Ident(name),
                TokenTree::Group(body),
                after @ ..,
            ] if keyword == "mod" => {
                scan(
                    body.stream(),
                    &[&module[..], &[name.to_string()]].concat(),
                    found,
                );
                after
            }
            [TokenTree::Ident(_), after @ ..] if after_colons(after).is_some() => {
                let mut own = Vec::new();
                let after = tree(rest, Path::new(), &mut own);
                found.extend(own.into_iter().map(|path| (module.clone(), path)));
                after
            }
            _ => {
                if let TokenTree::Group(group) = first {
                    scan(group.stream(), module, found);
                }
                &rest[1..]
            }
        };
    }
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(a), TokenTree::Punct(b), after @ ..]
            if a.as_char() == ':' && b.as_char() == ':' =>
        {
            Some(after)
        }
        _ => None,
    }
}

/// Reads the paths that go on from `start`, and gives the tokens after them.
fn tree<'a>(tokens: &'a [TokenTree], mut start: Path, found: &mut Vec<Path>) -> &'a [TokenTree] {
    let is_comma =
        |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ',');
    match tokens {
        [TokenTree::Ident(name), after @ ..] => {
            start.push(name.to_string());
            if let Some(more) = after_colons(after) {
                return tree(more, start, found);
            }
            found.push(start);
            after
        }
        [TokenTree::Group(list), after @ ..] if list.delimiter() == Delimiter::Brace => {
            let inside: Vec<_> = list.stream().into_iter().collect();
            for item in inside.split(is_comma).filter(|item| !item.is_empty()) {
                tree(item, start.clone(), found);
            }
            after
        }
        _ => {
            found.push(start);
            tokens
        }
    }
}
