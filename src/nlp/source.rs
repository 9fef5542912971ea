//! Where a run's inputs come from. Knows nothing of what they are tested for.

use std::path::Path;

use anyhow::Result;

use super::effort::Effort;
use crate::system::data::{self, Column, Table};

pub enum DataSource {
    File(data::File),
    /// Texts that the user tries.
    Texts(Vec<String>),
}

impl DataSource {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(file) => Some(&file.path),
            Self::Texts(_) => None,
        }
    }

    pub fn has_chosen_columns(&self) -> bool {
        matches!(self, Self::File(file) if !file.options.choices.is_empty())
    }

    /// As the user gave it.
    pub fn name(&self) -> String {
        self.path().map_or("--text".into(), |path| path.display().to_string())
    }

    /// Every row, for a command whose inputs are not its rows.
    pub fn read_all(&self, columns: &[Column]) -> Result<Table> {
        match self {
            Self::File(file) => file.read(columns),
            Self::Texts(texts) => Ok(Table::of_texts(texts)),
        }
    }

    /// The rows that `--limit` leaves.
    pub fn read(&self, columns: &[Column], effort: &Effort) -> Result<Table> {
        let mut table = self.read_all(columns)?;
        table.drop_damaged();
        let all = table.rows.len();
        table.rows = effort.sample(table.rows);
        if table.rows.len() < all {
            table.notes.push(format!("--limit chose {} of {all} rows", table.rows.len()));
        }
        Ok(table)
    }
}
