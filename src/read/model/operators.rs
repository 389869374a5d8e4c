//! A node of an ONNX graph as one of tract's operators.
//!
//! tract's own table has all of ONNX's, and would link them all in. This has those that our models use.

use tract_onnx::pb::NodeProto;
use tract_onnx::tract_core::ops::array::{StridedSlice, TypedConcat};
use tract_onnx::tract_core::ops::change_axes::wire_with_rank_broadcast;
use tract_onnx::tract_core::ops::math;
use tract_onnx::tract_hir::internal::*;
use tract_onnx::tract_hir::ops::activations::Clip;
use tract_onnx::tract_hir::ops::array::{AddDims, Flatten, PermuteAxes, Reshape};
use tract_onnx::tract_hir::ops::matmul::MatMulInference;
use tract_onnx::tract_hir::ops::nn::{GlobalAvgPool, Reduce, Reducer, Softmax, sigmoid};

use super::upsample::Upsample;

/// The whole numbers of an input that is a constant.
fn numbers<T: TryFrom<i64>>(model: &TypedModel, input: OutletId) -> TractResult<Vec<T>> {
    let constant = model.outlet_fact(input)?.konst.as_ref().context("axes and scales are constants")?;
    let whole = constant.cast_to::<i64>()?;
    whole.as_slice::<i64>()?.iter().map(|&number| T::try_from(number).ok().context("in range")).collect()
}

/// Adds a node to the model, and gives its output.
pub fn wire(model: &mut TypedModel, node: &NodeProto, inputs: &[OutletId]) -> TractResult<TVec<OutletId>> {
    let (name, first) = (&node.output[0], &inputs[..1]);
    let shape = model.outlet_fact(inputs[0])?.shape.as_concrete().context("every shape is fixed")?.to_vec();
    match node.op_type.as_str() {
        "Add" => wire_with_rank_broadcast(name, model, math::add(), inputs),
        "Sub" => wire_with_rank_broadcast(name, model, math::sub(), inputs),
        "Mul" => wire_with_rank_broadcast(name, model, math::mul(), inputs),
        "Div" => wire_with_rank_broadcast(name, model, math::div(), inputs),
        "Mod" => wire_with_rank_broadcast(name, model, math::rem(), inputs),
        "Abs" => model.wire_node(name, math::abs(), inputs),
        "Neg" => model.wire_node(name, math::neg(), inputs),
        "Exp" => model.wire_node(name, math::exp(), inputs),
        "Log" => model.wire_node(name, math::ln(), inputs),
        "Sqrt" => model.wire_node(name, math::sqrt(), inputs),
        "Sigmoid" => model.wire_node(name, sigmoid(), inputs),
        "Relu" => Clip::new(Some(0.0), None).wire(name, model, inputs),
        "Softmax" => Softmax::new(node.get_attr("axis")?).wire(name, model, inputs),
        "MatMul" => MatMulInference::default().wire(name, model, inputs),

        "ReduceSum" => {
            let keeps_axes = node.get_attr_opt("keepdims")?.unwrap_or(true);
            Reduce::new(Some(numbers(model, inputs[1])?), keeps_axes, Reducer::Sum).wire(name, model, first)
        }
        "GlobalAveragePool" => GlobalAvgPool.wire(name, model, inputs),
        "MaxPool" if node.get_attr_vec::<usize>("kernel_shape")? == shape[2..] => {
            Reduce::new(Some(vec![2, 3]), true, Reducer::Max).wire(name, model, inputs)
        }
        "Resize"
            if node.get_attr::<&str>("mode")? == "nearest" && node.get_attr::<&str>("nearest_mode")? == "floor" =>
        {
            let [1, 1, down, across] = numbers(model, inputs[1])?[..] else { bail!("only planes are resized") };
            model.wire_node(name, Upsample { down, across }, first)
        }

        "Identity" => Ok(first.into()),
        "Shape" => {
            Ok(tvec!(model.add_const(name, tensor1(&shape.iter().map(|&side| side as i64).collect::<Vec<_>>()))?))
        }
        "Concat" => model.wire_node(name, TypedConcat::new(node.get_attr("axis")?), inputs),
        "Flatten" => Flatten::new(node.get_attr("axis")?).wire(name, model, inputs),
        "Reshape" => Reshape::new().wire(name, model, inputs),
        "Transpose" => PermuteAxes::new(Some(node.get_attr_tvec("perm")?)).wire(name, model, inputs),
        "Unsqueeze" => AddDims::new(numbers(model, inputs[1])?).wire(name, model, first),
        "Slice" => {
            let [optional_axes_input, optional_steps_input] = [3, 4].map(|at| (at < inputs.len()).then_some(at));
            let slice = StridedSlice {
                optional_axes_input,
                optional_steps_input,
                begin_mask: 0,
                end_mask: 0,
                shrink_axis_mask: 0,
            };
            model.wire_node(name, slice, inputs)
        }
        other => bail!("no model was expected to use {other} in this way"),
    }
}
