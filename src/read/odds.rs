//! Arithmetic on the models' outputs.

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The same, with the precision that products of many chances need.
pub fn chance(logit: f32) -> f64 {
    1.0 / (1.0 + f64::from(-logit).exp())
}

/// The logarithm of a sum, from the logarithms of its terms.
pub fn log_sum(logs: impl IntoIterator<Item = f32>) -> f32 {
    let add = |a: f32, b: f32| a.max(b) + (-(a - b).abs()).exp().ln_1p();
    logs.into_iter().reduce(add).unwrap_or(f32::MIN)
}

/// The log probabilities of the `N` logits at the start of a slice.
pub fn log_softmax<const N: usize>(logits: &[f32]) -> [f32; N] {
    let total = log_sum(logits[..N].iter().copied());
    std::array::from_fn(|index| logits[index] - total)
}

pub fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// The mean of outputs of one length, place by place.
pub fn mean(outputs: &[Vec<f32>]) -> Vec<f32> {
    let at = |place: usize| outputs.iter().map(|output| output[place]).sum::<f32>() / outputs.len() as f32;
    (0..outputs.first().map_or(0, Vec::len)).map(at).collect()
}
