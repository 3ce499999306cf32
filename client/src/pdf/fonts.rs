//! Choosing a font for some text, and breaking it into lines.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use krilla::text::Font;
use unicode_bidi::ParagraphBidiInfo;

use super::Style;

const FONT_BYTES: u64 = 64 << 20;

struct Typeface {
    font: Font,
    face: rustybuzz::Face<'static>,
}

impl Typeface {
    fn new(bytes: &'static [u8]) -> anyhow::Result<Self> {
        let parsed = Font::new(bytes.into(), 0).zip(rustybuzz::Face::from_slice(bytes, 0));
        parsed.map(|(font, face)| Self { font, face }).context("it is not a TrueType or OpenType font")
    }

    fn has(&self, character: char) -> bool {
        character.is_whitespace() || self.face.glyph_index(character).is_some()
    }

    fn width(&self, character: char, size: f32) -> f32 {
        let advance = self.face.glyph_index(character).and_then(|glyph| self.face.glyph_hor_advance(glyph));
        f32::from(advance.unwrap_or_default()) * size / self.font.units_per_em()
    }
}

/// Some of a line that is written in one direction.
pub struct Run {
    /// From the start of the line, in points.
    pub left: f32,
    pub text: String,
    pub is_right_to_left: bool,
}

impl Typeface {
    /// Breaks text that has no line breaks of its own into lines.
    fn wrap(&self, paragraph: &str, size: f32, width: f32) -> Vec<String> {
        let spelt = |it: char| if self.has(it) { it.to_string() } else { format!("<U+{:04X}>", u32::from(it)) };
        let measure = |text: &str| text.chars().map(|it| self.width(it, size)).sum::<f32>();
        let mut lines = Vec::new();
        let mut line = String::new();
        for word in paragraph.split_whitespace().map(|word| word.chars().map(spelt).collect::<String>()) {
            if !line.is_empty() {
                line.push(' ');
                if measure(&line) + measure(&word) > width {
                    lines.push(std::mem::take(&mut line));
                }
            }
            for character in word.chars() {
                if measure(&line) + self.width(character, size) > width {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(character);
            }
        }
        lines.push(line);
        lines
    }

    /// A line's runs, from the left. The PDF's own layout takes one direction at a time.
    fn runs(&self, layout: &ParagraphBidiInfo, line: Range<usize>, size: f32) -> Vec<Run> {
        if line.is_empty() || !layout.has_rtl() {
            return vec![Run { left: 0.0, text: layout.text[line].into(), is_right_to_left: false }];
        }
        let (levels, places) = layout.visual_runs(line);
        let mut left = 0.0;
        let mut runs = Vec::new();
        for place in places {
            let text = &layout.text[place.clone()];
            runs.push(Run { left, text: text.into(), is_right_to_left: levels[place.start].is_rtl() });
            left += self.shaped_width(text, size);
        }
        runs
    }

    /// Arabic letters are narrower once they are joined.
    fn shaped_width(&self, text: &str, size: f32) -> f32 {
        let mut buffer = rustybuzz::UnicodeBuffer::new();
        buffer.push_str(text);
        let shaped = rustybuzz::shape(&self.face, &[], buffer);
        let advances = shaped.glyph_positions().iter().map(|glyph| i16::try_from(glyph.x_advance).unwrap_or_default());
        advances.map(f32::from).sum::<f32>() * size / self.font.units_per_em()
    }
}

pub struct Fonts {
    regular: Typeface,
    bold: Typeface,
    extra: Option<Typeface>,
    /// The characters that had to be written as code points.
    pub lacking: BTreeSet<char>,
}

impl Fonts {
    pub fn new(extra: Option<&Path>) -> anyhow::Result<Self> {
        let read = |path: &Path| {
            ensure!(path.metadata()?.len() <= FONT_BYTES, "it is over the limit of {FONT_BYTES} bytes");
            // One font, for the life of one command.
            Typeface::new(std::fs::read(path)?.leak())
        };
        let extra = extra.map(|path| read(path).with_context(|| format!("cannot use the font {}", path.display())));
        Ok(Self {
            regular: Typeface::new(dejavu::sans::regular())?,
            bold: Typeface::new(dejavu::sans::bold())?,
            extra: extra.transpose()?,
            lacking: BTreeSet::new(),
        })
    }

    pub fn width(&self, text: &str, style: Style) -> f32 {
        let typeface = if style.is_bold { &self.bold } else { &self.regular };
        // One that it lacks is drawn from another font, or spelt out.
        text.chars().map(|it| if typeface.has(it) { typeface.width(it, style.size) } else { style.size }).sum()
    }

    /// The font that lacks the least of `text`, and the text in lines no wider than `width`.
    pub fn set(&mut self, text: &str, style: Style, width: f32) -> (Font, Vec<Vec<Run>>) {
        let own = if style.is_bold { &self.bold } else { &self.regular };
        let lacks = |typeface: &&Typeface| text.chars().filter(|character| !typeface.has(*character)).count();
        let typeface = [own, &self.regular].into_iter().chain(&self.extra).min_by_key(lacks).unwrap_or(own);
        self.lacking.extend(text.chars().filter(|character| !typeface.has(*character)));
        let mut lines = Vec::new();
        for paragraph in text.replace("\r\n", "\n").split(['\n', '\r', '\u{2028}', '\u{2029}']) {
            // Directions are settled for the whole paragraph, since a pair of brackets may span its lines.
            let wrapped = typeface.wrap(paragraph, style.size, width);
            let whole = wrapped.concat();
            let layout = ParagraphBidiInfo::new(&whole, None);
            let mut start = 0;
            for line in &wrapped {
                lines.push(typeface.runs(&layout, start..start + line.trim_end().len(), style.size));
                start += line.len();
            }
        }
        (typeface.font.clone(), lines)
    }
}
