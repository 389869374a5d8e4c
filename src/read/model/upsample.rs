//! Planes enlarged by repeating their values. tract's own resizing can be had only through its table of all operators.

use std::iter::repeat_n;

use tract_onnx::tract_core::internal::*;

#[derive(Clone, Debug)]
pub struct Upsample {
    pub down: usize,
    pub across: usize,
}

impl Upsample {
    fn output_shape(&self, input: &[usize]) -> [usize; 4] {
        [input[0], input[1], input[2] * self.down, input[3] * self.across]
    }
}

impl Op for Upsample {
    fn name(&self) -> StaticName {
        "Upsample".into()
    }

    op_as_typed_op!();
}

impl EvalOp for Upsample {
    fn is_stateless(&self) -> bool {
        true
    }

    fn eval(&self, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let (shape, values) = (inputs[0].shape(), inputs[0].as_slice::<f32>()?);
        let rows = values.chunks(shape[3]).flat_map(|row| repeat_n(row, self.down));
        let mut enlarged = Vec::with_capacity(values.len() * self.down * self.across);
        rows.flatten().for_each(|&value| enlarged.extend(repeat_n(value, self.across)));
        Ok(tvec!(Tensor::from_shape(&self.output_shape(shape), &enlarged)?.into()))
    }
}

impl TypedOp for Upsample {
    fn output_facts(&self, inputs: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        let shape = inputs[0].shape.as_concrete().context("every shape is fixed")?;
        Ok(tvec!(f32::fact(self.output_shape(shape))))
    }

    as_op!();
}
