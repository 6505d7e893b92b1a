//! One test program, so that the library is linked once.

mod client;
mod commands;
mod corpus;
mod editing;
mod files;
mod helpers;
mod layers;
mod manual;
mod outside_programs;
mod papers;
mod properties;
mod server;
