//! A part of a picture, on its way to a display.

use embedded_graphics_core::Drawable;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::primitives::Rectangle;

/// A run of columns within one page, laid out as an SSD1306 stores them. Draw it on a
/// `DrawTarget`, or send its bytes to a display yourself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Patch<'a> {
    /// Which eight rows it lies in, 0 to 7 from the top.
    pub page: u8,
    /// Its first column.
    pub column: u8,
    /// A byte for each column, the top pixel in the lowest bit.
    pub bytes: &'a [u8],
}

impl Drawable for Patch<'_> {
    type Color = BinaryColor;
    type Output = ();

    fn draw<D: DrawTarget<Color = BinaryColor>>(&self, target: &mut D) -> Result<(), D::Error> {
        let corner = Point::new(i32::from(self.column), i32::from(self.page) * 8);
        let row =
            |row: u8| self.bytes.iter().map(move |byte| BinaryColor::from(byte >> row & 1 != 0));
        let area = Rectangle::new(corner, Size::new(self.bytes.len() as u32, 8));
        target.fill_contiguous(&area, (0..8).flat_map(row))
    }
}
