//! Headings in, mappings out.
