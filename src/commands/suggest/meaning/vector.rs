//! What a text means, as a direction.

/// Of length 1, or all zero.
#[derive(Clone)]
pub struct Vector(Vec<f32>);

/// Each component is stored as one character, from `!` for the least to `}` for the greatest.
const ZERO: u8 = b'O';
const STEPS: f32 = 46.0;

impl Vector {
    pub(super) fn new(mut components: Vec<f32>) -> Self {
        let length = components.iter().map(|it| it * it).sum::<f32>().sqrt();
        components
            .iter_mut()
            .for_each(|it| *it = if length.is_normal() { *it / length } else { 0.0 });
        Self(components)
    }

    pub(super) fn mean(all: &[Self]) -> Self {
        let width = all.iter().map(|it| it.0.len()).min().unwrap_or(0);
        Self::new((0..width).map(|column| all.iter().map(|it| it.0[column]).sum()).collect())
    }

    /// The cosine.
    pub fn likeness(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }

    pub fn text(&self) -> String {
        let greatest = self.0.iter().fold(f32::MIN_POSITIVE, |most, it| it.abs().max(most));
        let letter = |it: &f32| ZERO.saturating_add_signed((it / greatest * STEPS).round() as i8);
        self.0.iter().map(letter).map(char::from).collect()
    }

    pub fn parse(text: &str) -> Self {
        Self::new(text.bytes().map(|letter| f32::from(letter) - f32::from(ZERO)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::Vector;

    #[test]
    fn a_vector_survives_being_stored() {
        let vector = Vector::new((0..384).map(|at| (at as f32).sin().powi(3)).collect());
        assert!(vector.text().bytes().all(|letter| letter.is_ascii_graphic()));
        assert!(Vector::parse(&vector.text()).likeness(&vector) > 0.999);
        assert_eq!(Vector::new(vec![f32::NAN, 0.0]).likeness(&vector), 0.0);
    }
}
