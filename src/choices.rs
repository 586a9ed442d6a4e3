//! Enums whose values people choose by name.

/// Declares an enum with the name that each value has on the command line and in files.
macro_rules! choices {
    (
        $(#[$enum_attribute:meta])*
        pub enum $enum:ident { $($(#[$attribute:meta])* $variant:ident = $name:literal,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $(#[$enum_attribute])*
        pub enum $enum {
            $(
                $(#[$attribute])*
                #[strum(serialize = $name)]
                #[cfg_attr(feature = "serde", serde(rename = $name))]
                $variant,
            )*
        }
    };
}

pub(crate) use choices;
