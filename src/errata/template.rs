//! A report's template. It is rendered a part at a time, so that the pictures are never all in memory.

use std::io::{self, Write};

use minijinja::{AutoEscape, Environment, Value, context};

pub const SIGNATURE: &str = "<meta name=\"generator\" content=\"cagescan\">";

pub struct Template<'a> {
    environment: Environment<'static>,
    out: &'a mut dyn Write,
}

impl<'a> Template<'a> {
    /// Writes the page's head.
    pub fn start(out: &'a mut dyn Write, body: &'static str, style: &str, title: &str) -> io::Result<Template<'a>> {
        let mut environment = Environment::new();
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment.set_trim_blocks(true);
        environment.set_lstrip_blocks(true);
        environment.add_template("head", include_str!("head.html")).map_err(io::Error::other)?;
        environment.add_template("body", body).map_err(io::Error::other)?;
        let mut template = Template { environment, out };
        template.render("head", context! { signature => SIGNATURE, style, title })?;
        Ok(template)
    }

    /// Writes the branch of the body that is named `part`.
    pub fn write(&mut self, part: &str, values: Value) -> io::Result<()> {
        self.render("body", context! { part, ..values })
    }

    fn render(&mut self, name: &str, values: Value) -> io::Result<()> {
        let text = self.environment.get_template(name).and_then(|template| template.render(values));
        writeln!(self.out, "{}", text.map_err(io::Error::other)?.trim())
    }
}
