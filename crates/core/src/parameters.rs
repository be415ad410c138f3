//! Checked parameters: declared once, then set from text, listed for users and hashed into keys.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A type that a parameter can have. `Display` gives its one canonical spelling.
pub trait Value: Display + Sized {
    /// Reads a value as a user writes it.
    fn read(text: &str) -> Result<Self, String>;
    /// What a valid value looks like.
    fn kind() -> String;
}

macro_rules! value {
    ($($type:ty: $kind:literal),+) => {$(
        impl Value for $type {
            fn read(text: &str) -> Result<Self, String> {
                text.trim().parse().map_err(|_| format!("`{text}` is not {}", $kind))
            }

            fn kind() -> String {
                $kind.into()
            }
        }
    )+};
}
value!(usize: "a whole number", u64: "a whole number", f64: "a number", bool: "true or false", String: "text");

/// A value that may be left for the method to choose, by writing `auto`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Auto<T>(pub Option<T>);

impl<T: Display> Display for Auto<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.pad("auto"),
        }
    }
}

/// A parameter that takes numbers of type `T` from a range.
pub trait Ranged<T>: Sized {
    /// Reads a value, and checks it.
    fn read_within(text: &str, range: RangeInclusive<T>) -> Result<Self, String>;
    /// What a valid value looks like.
    fn accepts(range: RangeInclusive<T>) -> String;
}

impl<T: Value + PartialOrd> Ranged<T> for T {
    fn read_within(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
        let value = T::read(text)?;
        if range.contains(&value) {
            Ok(value)
        } else {
            Err(format!("{text} is out of range; use {}", T::accepts(range)))
        }
    }

    fn accepts(range: RangeInclusive<T>) -> String {
        format!("{} to {}", range.start(), range.end())
    }
}

impl<T: Value + PartialOrd> Ranged<T> for Auto<T> {
    fn read_within(text: &str, range: RangeInclusive<T>) -> Result<Self, String> {
        let is_given = !text.trim().eq_ignore_ascii_case("auto");
        is_given.then(|| T::read_within(text, range)).transpose().map(Self)
    }

    fn accepts(range: RangeInclusive<T>) -> String {
        format!("auto, or {}", T::accepts(range))
    }
}

/// One parameter with its current value.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// The name that users write.
    pub name: &'static str,
    /// The value, canonically spelt.
    pub value: String,
    /// The values that it accepts.
    pub accepts: String,
    /// What it does.
    pub about: &'static str,
}

/// A set of parameters that only ever holds valid values. Declare one with [`parameters!`](crate::parameters!).
pub trait Parameters {
    /// Changes one parameter, or says what is wrong with the name or the value.
    fn set(&mut self, name: &str, text: &str) -> Result<(), String>;

    /// Every parameter, in the order declared.
    fn parameters(&self) -> Vec<Parameter>;

    /// [`set`](Self::set), for chaining.
    fn with(mut self, name: &str, value: impl Display) -> Result<Self, String>
    where
        Self: Sized,
    {
        self.set(name, &value.to_string()).map(|()| self)
    }
}

/// Declares a struct of parameters, each as `name: Type = default, in range;` under its description.
#[macro_export]
macro_rules! parameters {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $about:literal])+ $field:ident: $type:ty = $default:expr $(, in $range:expr)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $about])+ pub(crate) $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::parameters::Parameters for $name {
            fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
                $(if name == stringify!($field) {
                    let value = $crate::parameters!(@read $type, text $(, $range)?);
                    return value.map(|value| self.$field = value).map_err(|cause| format!("{name}: {cause}"));
                })*
                let _ = text;
                Err($crate::names::unknown("parameter", name, self.parameters().iter().map(|known| known.name)))
            }

            fn parameters(&self) -> Vec<$crate::parameters::Parameter> {
                vec![$($crate::parameters::Parameter {
                    name: stringify!($field),
                    value: self.$field.to_string(),
                    accepts: $crate::parameters!(@accepts $type $(, $range)?),
                    about: concat!($($about),+).trim(),
                }),*]
            }
        }
    };
    (@read $type:ty, $text:ident) => { <$type as $crate::parameters::Value>::read($text) };
    (@read $type:ty, $text:ident, $range:expr) => { <$type as $crate::parameters::Ranged<_>>::read_within($text, $range) };
    (@accepts $type:ty) => { <$type as $crate::parameters::Value>::kind() };
    (@accepts $type:ty, $range:expr) => { <$type as $crate::parameters::Ranged<_>>::accepts($range) };
}
