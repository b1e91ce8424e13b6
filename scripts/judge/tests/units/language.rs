//! The small rules of `language`.
