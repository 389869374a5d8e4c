//! The routes that coach a player.

use serde::Deserialize;
use serde_json::json;

use super::puzzle::Game;
use crate::web::message::{Reply, Request};
use crate::{ErrorKind, Level, Result, Status, combinations, diagnose};

pub fn hint(request: &Request) -> Result<Reply> {
    let position = request.json::<Game>()?.position()?;
    let level = request.parameter("level")?.unwrap_or(Level::Where);
    let Some(hint) = crate::hint(&position, level, request.options) else {
        let record = diagnose(position, request.options)?;
        return Reply::json(
            &json!({"status": record.status, "text": record.cause(), "cells": record.cells_at_fault()}),
        );
    };
    let mut answer = json!(hint);
    answer["status"] = json!(Status::Unique);
    Reply::json(&answer)
}

pub fn combos(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Question {
        sum: i32,
        cells: usize,
        #[serde(default)]
        with: Vec<u8>,
    }
    let cage: Question = request.json()?;
    if cage.with.iter().any(|digit| !(1..=9).contains(digit)) {
        return Err(ErrorKind::Parse.because("digits run from 1 to 9"));
    }
    let sets = combinations(cage.sum.try_into().unwrap_or(u32::MAX), cage.cells, &cage.with, &[]);
    let spelled = |set: &Vec<u8>| set.iter().map(u8::to_string).collect::<String>();
    Reply::json(&json!({"sets": sets.iter().map(spelled).collect::<Vec<_>>()}))
}
