//! Colours, and the ways to put one on an outline.

/// `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub u32);

impl Colour {
    pub const PAPER: Self = Self(0xffffff);
    pub const INK: Self = Self(0x20252d);
    pub const LABEL: Self = Self(0x4c535e);
    pub const CLASH: Self = Self(0xc4231a);
    pub const GOOD: Self = Self(0x17693a);
    pub const RULE: Self = Self(0xdfe2e6);
    pub const BLUE: Self = Self(0x1d5a9e);

    /// The colour that lies this share of the way, from 0 to 1, to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        let mixed = pairs.map(|(from, to)| f32::from(from) * (1.0 - share) + f32::from(to) * share);
        Self(mixed.fold(0, |colour, channel| colour << 8 | channel.round() as u32))
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, channels @ ..] = self.0.to_be_bytes();
        channels
    }
}

#[derive(Clone, Copy)]
pub(super) enum Paint {
    Fill(Colour),
    /// Rectangles with hard edges, so that no seam shows between neighbours. Where two overlap,
    /// neither is filled.
    Tiles(Colour),
    /// A line of this width, with round ends and corners.
    Stroke(Colour, f32),
}
