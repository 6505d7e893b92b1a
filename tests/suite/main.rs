//! One test program, so that the library is linked once.

mod api;
mod cases;
mod client;
mod commands;
mod corpus;
mod definitions;
mod editing;
mod exports;
mod files;
mod helpers;
mod layers;
mod manual;
mod outside_programs;
mod papers;
mod properties;
mod protocol;
mod server;
mod snapshots;
mod versions;
