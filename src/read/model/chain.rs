//! Convolutions that follow one another, as one operator of tract's.

use std::sync::Arc;

use tract_onnx::tract_core::internal::*;

use super::convolution::{Convolution, Features, Pair};

#[derive(Clone, Debug)]
pub struct Chain(pub Arc<[Convolution]>);

impl Chain {
    fn output_shape(&self, input: &[usize]) -> [usize; 4] {
        let grow = |size: Pair, layer: &Convolution| layer.geometry.output_size(size);
        let [height, width] = self.0.iter().fold([input[2], input[3]], grow);
        [1, self.0[self.0.len() - 1].outputs, height, width]
    }
}

impl Op for Chain {
    fn name(&self) -> StaticName {
        "Chain".into()
    }

    op_as_typed_op!();
}

impl EvalOp for Chain {
    fn is_stateless(&self) -> bool {
        true
    }

    fn eval(&self, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let (shape, planes) = (inputs[0].shape(), inputs[0].as_slice::<f32>()?);
        let padding = |at: usize| self.0.get(at).map_or([0, 0], |layer| layer.geometry.padding);
        let mut features = Features::of_planes(planes, [shape[2], shape[3]], padding(0));
        for (at, layer) in self.0.iter().enumerate() {
            features = layer.run(&features, padding(at + 1));
        }
        Ok(tvec!(Tensor::from_shape(&self.output_shape(shape), &features.planes())?.into()))
    }
}

impl TypedOp for Chain {
    fn output_facts(&self, inputs: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        let shape = inputs[0].shape.as_concrete().context("every shape is fixed")?;
        Ok(tvec!(f32::fact(self.output_shape(shape))))
    }

    as_op!();
}
