//! The product as its users meet it. One test binary, because linking each one takes a while.

mod book;
mod coach;
mod collections;
mod confirm;
mod convert;
mod corpus;
mod first_release;
mod generate;
mod inputs;
mod lessons;
mod library;
mod manners;
mod pages;
mod problems;
mod serve;
mod solve;
mod support;
mod used_paper;
mod validate;
