//! The routes, for both back ends.

use super::handlers::{coach, collection, export, generate, live, picture, publish, puzzle};
use super::message::{Reply, Request};
use crate::Result;
use crate::base::contained;

/// What a request carries, which sets its limits in the server.
#[derive(Clone, Copy)]
pub enum Load {
    Picture,
    Puzzle,
}

type Handler = fn(&Request) -> Result<Reply>;

pub const ROUTES: &[(&str, Load, Handler)] = &[
    ("scan", Load::Picture, picture::scan),
    ("overlay", Load::Picture, picture::overlay),
    ("list", Load::Picture, collection::list),
    ("straighten", Load::Picture, collection::straighten),
    ("amend", Load::Picture, collection::amend),
    ("proofread", Load::Picture, collection::proofread),
    ("report", Load::Picture, publish::report),
    ("archive", Load::Picture, publish::archive),
    ("booklet", Load::Picture, publish::booklet),
    ("frame", Load::Picture, live::frame),
    ("combine", Load::Picture, live::combine),
    ("solve", Load::Puzzle, puzzle::solve),
    ("check", Load::Puzzle, puzzle::check),
    ("walls", Load::Puzzle, puzzle::walls),
    ("export", Load::Puzzle, export::export),
    ("hint", Load::Puzzle, coach::hint),
    ("rule45", Load::Puzzle, coach::rule45),
    ("combos", Load::Puzzle, coach::combos),
    ("grade", Load::Puzzle, coach::grade),
    ("lesson", Load::Puzzle, coach::lesson),
    ("recipes", Load::Puzzle, generate::recipes),
    ("generate", Load::Puzzle, generate::generate),
];

pub fn answer(route: &str, request: &Request) -> Reply {
    match ROUTES.iter().find(|(name, ..)| *name == route) {
        Some((.., handler)) => contained(|| handler(request)).unwrap_or_else(Reply::from),
        None => Reply::no_such_route(),
    }
}
