//! The sheets for preparing a fight, against arithmetic, the book, and a simulator that rolls the dice.

mod arithmetic;
mod bestiary;
mod reports;
mod simulator;
mod support;
