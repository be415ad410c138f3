//! Closed sets of names, and what to say when a name is not among them.

/// The complaint for a `name` that is not a valid `kind`, with the nearest name that is.
pub fn unknown<S: AsRef<str>>(
    kind: &str,
    name: &str,
    valid: impl IntoIterator<Item = S>,
) -> String {
    const MOST_LISTED: usize = 12;
    let valid: Vec<S> = valid.into_iter().collect();
    let valid: Vec<&str> = valid.iter().map(AsRef::as_ref).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    match valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => format!("unknown {kind} `{name}`; there is none to choose from"),
        Some(nearest) if likeness(nearest) < 0.7 && valid.len() <= MOST_LISTED => {
            format!("unknown {kind} `{name}`; choose from {}", valid.join(", "))
        }
        Some(nearest) => format!("unknown {kind} `{name}`; did you mean `{nearest}`?"),
    }
}

/// Declares an enum whose variants users write by name, in YAML, flags and parameters alike.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident: $kind:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every variant, in the order declared.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that users write.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> ::std::result::Result<Self, String> {
                let found = Self::ALL.iter().find(|choice| choice.name().eq_ignore_ascii_case(text));
                found.copied().ok_or_else(|| $crate::names::unknown($kind, text, [$($text),+]))
            }
        }

        impl $crate::parameters::Value for $name {
            fn read(text: &str) -> ::std::result::Result<Self, String> {
                text.parse()
            }

            fn kind() -> String {
                [$($text),+].join(" | ")
            }
        }
    };
}
