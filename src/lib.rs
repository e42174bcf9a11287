//! A rules language for tabletop games.
