//! Laying text out down A4 pages.

mod fonts;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, anyhow};
use fonts::Fonts;
use krilla::Document;
use krilla::color::rgb;
use krilla::embed::{AssociationKind, EmbeddedFile, MimeType};
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::text::{Font, TextDirection};
use qrcode::{Color, QrCode};

const WIDTH: f32 = 595.0;
const HEIGHT: f32 = 842.0;
const MARGIN: f32 = 50.0;
const LEADING: f32 = 1.4;
const GUTTER: f32 = 8.0;
const BANNER_HEIGHT: f32 = 96.0;
const QR_SIDE: f32 = 112.0;

#[derive(Clone, Copy)]
pub enum Ink {
    Plain,
    Muted,
    Green,
    Orange,
    Red,
    Rule,
    White,
}

impl Ink {
    fn fill(self) -> Fill {
        let [red, green, blue] = match self {
            Self::Plain => [0x1c, 0x26, 0x21],
            Self::Muted => [0x5b, 0x68, 0x61],
            Self::Green => [0x14, 0x47, 0x33],
            Self::Orange => [0xe8, 0x76, 0x2c],
            Self::Red => [0xb3, 0x26, 0x1e],
            Self::Rule => [0xdd, 0xe2, 0xdc],
            Self::White => [0xff; 3],
        };
        Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub is_bold: bool,
    pub ink: Ink,
}

pub const LABEL: Style = Style { size: 8.5, is_bold: false, ink: Ink::Muted };
pub const BODY: Style = Style { size: 9.5, is_bold: false, ink: Ink::Plain };
pub const SMALL: Style = Style { size: 8.0, ..BODY };
pub const HEADING: Style = Style { size: 12.0, is_bold: true, ink: Ink::Green };

enum Mark {
    Text(Point, Font, Style, TextDirection, String),
    /// Rectangles, each as left, top, width and height.
    Shapes(Ink, Vec<[f32; 4]>),
}

pub struct Pdf {
    fonts: Fonts,
    finished: Vec<Vec<Mark>>,
    page: Vec<Mark>,
    /// How far down the page the text has come.
    top: f32,
    width: f32,
}

impl Pdf {
    pub fn new(extra_font: Option<&Path>) -> anyhow::Result<Self> {
        let fonts = Fonts::new(extra_font)?;
        let width = WIDTH - 2.0 * MARGIN;
        Ok(Self { fonts, finished: Vec::new(), page: Vec::new(), top: MARGIN, width })
    }

    /// The characters that no font had.
    pub fn lacking(&self) -> &BTreeSet<char> {
        &self.fonts.lacking
    }

    pub fn space(&mut self, points: f32) {
        self.top += points;
    }

    pub fn new_page(&mut self) {
        self.finished.push(std::mem::take(&mut self.page));
        self.top = MARGIN;
    }

    pub fn banner(&mut self, title: &str, subtitle: &str) {
        self.page.push(Mark::Shapes(Ink::Green, vec![[0.0, 0.0, WIDTH, BANNER_HEIGHT]]));
        self.page.push(Mark::Shapes(Ink::Orange, vec![[0.0, BANNER_HEIGHT, WIDTH, 4.0]]));
        self.top = 20.0;
        self.paragraph(Style { size: 22.0, is_bold: true, ink: Ink::White }, title);
        self.paragraph(Style { size: 12.0, is_bold: false, ink: Ink::White }, subtitle);
        self.top = BANNER_HEIGHT + 30.0;
    }

    /// Draws a QR code at the right, and has `write` fill what is left beside it.
    pub fn beside_qr_code(&mut self, text: &str, write: impl FnOnce(&mut Self)) -> anyhow::Result<()> {
        let code = QrCode::new(text).ok().context("the explorer's address is too long for a QR code")?;
        let modules = u16::try_from(code.width())?;
        let left = WIDTH - MARGIN - QR_SIDE;
        let top = self.top;
        let side = QR_SIDE / f32::from(modules);
        let places = (0..modules).flat_map(|row| (0..modules).map(move |column| (f32::from(column), f32::from(row))));
        let dark = places.zip(code.to_colors()).filter(|(_, colour)| *colour == Color::Dark);
        self.page.push(Mark::Shapes(
            Ink::Plain,
            dark.map(|((x, y), _)| [left + x * side, top + y * side, side, side]).collect(),
        ));

        let whole = std::mem::replace(&mut self.width, left - MARGIN - 2.0 * GUTTER);
        write(self);
        self.width = whole;
        self.top = self.top.max(top + QR_SIDE) + 2.0 * GUTTER;
        Ok(())
    }

    /// What a column needs, to hold `text` on one line.
    pub fn width_of(&self, style: Style, text: &str) -> f32 {
        self.fonts.width(text, style) + GUTTER + 0.5
    }

    /// Each column's share of the width. Only the widest get less than they need, so names wrap and figures do not.
    pub fn shares(&self, needs: Vec<f32>) -> Vec<f32> {
        let mut ascending = needs.clone();
        ascending.sort_by(f32::total_cmp);
        let mut left = self.width;
        let mut columns_left: f32 = needs.iter().map(|_| 1.0).sum();
        let mut most = left;
        for need in ascending {
            most = left / columns_left;
            left -= need.min(most);
            columns_left -= 1.0;
        }
        let whole: f32 = needs.iter().map(|need| need.min(most)).sum();
        needs.into_iter().map(|need| need.min(most) / whole).collect()
    }

    pub fn paragraph(&mut self, style: Style, text: &str) {
        self.columns(&[(1.0, style, text)]);
    }

    /// Cells side by side, each with its share of the width, and a rule below them.
    pub fn row(&mut self, cells: &[(f32, Style, &str)]) {
        self.space(2.0);
        self.columns(cells);
        self.space(4.0);
        self.page.push(Mark::Shapes(Ink::Rule, vec![[MARGIN, self.top, self.width, 0.5]]));
    }

    pub fn columns(&mut self, cells: &[(f32, Style, &str)]) {
        let set: Vec<_> = cells
            .iter()
            .map(|&(share, style, text)| self.fonts.set(text, style, share * self.width - GUTTER))
            .collect();
        let size = cells.iter().map(|(_, style, _)| style.size).fold(0.0, f32::max);
        for line in 0..set.iter().map(|(_, lines)| lines.len()).max().unwrap_or_default() {
            if self.top + size * LEADING > HEIGHT - MARGIN {
                self.new_page();
            }
            let mut left = MARGIN;
            for (&(share, style, _), (font, lines)) in cells.iter().zip(&set) {
                for run in lines.get(line).into_iter().flatten() {
                    let at = Point::from_xy(left + run.left, self.top + size * 1.1);
                    let direction =
                        if run.is_right_to_left { TextDirection::RightToLeft } else { TextDirection::LeftToRight };
                    self.page.push(Mark::Text(at, font.clone(), style, direction, run.text.clone()));
                }
                left += share * self.width;
            }
            self.top += size * LEADING;
        }
    }

    /// The file's bytes, with one JSON file attached.
    pub fn finish(self, title: String, (name, json): (&str, Vec<u8>)) -> anyhow::Result<Vec<u8>> {
        let mut document = Document::new();
        for marks in self.finished.into_iter().chain([self.page]) {
            let mut page = document.start_page_with(PageSettings::from_wh(WIDTH, HEIGHT).expect("A4 is a size"));
            let mut surface = page.surface();
            for mark in marks {
                match mark {
                    Mark::Text(at, font, style, direction, text) => {
                        surface.set_fill(Some(style.ink.fill()));
                        surface.draw_text(at, font, style.size, &text, false, direction);
                    }
                    Mark::Shapes(ink, shapes) => {
                        let mut path = PathBuilder::new();
                        shapes
                            .iter()
                            .filter_map(|&[x, y, w, h]| Rect::from_xywh(x, y, w, h))
                            .for_each(|it| path.push_rect(it));
                        surface.set_fill(Some(ink.fill()));
                        if let Some(path) = &path.finish() {
                            surface.draw_path(path);
                        }
                    }
                }
            }
        }
        document.set_metadata(Metadata::new().title(title).creator("Daucus".into()).language("en".into()));
        document.embed_file(EmbeddedFile {
            path: name.into(),
            mime_type: MimeType::new("application/json"),
            description: None,
            association_kind: AssociationKind::Source,
            data: json.into(),
            modification_date: None,
            compress: Some(true),
            location: None,
        });
        document.finish().map_err(|error| anyhow!("cannot make the PDF: {error}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_stay_on_one_line_beside_long_ids() {
        let mut pdf = Pdf::new(None).unwrap();
        let id = "f".repeat(64);
        let cells = [&*id, "registered", &id, "366.317529", "1000366.317529", "0.000000"];
        let shares = pdf.shares(cells.map(|cell| pdf.width_of(SMALL, cell)).into());
        let lines = cells
            .iter()
            .zip(shares)
            .map(|(cell, share)| pdf.fonts.set(cell, SMALL, share * pdf.width - GUTTER).1.len());
        assert_eq!(lines.map(|lines| lines > 1).collect::<Vec<_>>(), [true, false, true, false, false, false]);
    }
}
