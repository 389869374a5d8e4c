//! An ONNX file to a plan that tract can run, with its 8-bit weights widened and its convolutions chained.

use std::collections::{BTreeMap, HashMap};

use tract_onnx::Onnx;
use tract_onnx::data_resolver::FopenDataResolver;
use tract_onnx::pb::tensor_shape_proto::dimension;
use tract_onnx::pb::{GraphProto, NodeProto, TensorProto, ValueInfoProto, type_proto};
use tract_onnx::tensor::load_tensor;
use tract_onnx::tract_core::internal::*;

use super::chain::Chain;
use super::convolution::{Convolution, Geometry};
use super::operators;

pub type Plan = TypedRunnableModel<TypedModel>;

pub fn plan(mut file: &[u8]) -> TractResult<Plan> {
    let mut graph = Onnx::default().proto_model_for_read(&mut file)?.graph.context("a model has a graph")?;
    let mut chains = take_chains(&mut graph)?;
    let mut model = TypedModel::default();
    let mut outlets = HashMap::new();
    for (name, constant) in take_constants(&mut graph)? {
        outlets.insert(name.clone(), model.add_const(name, constant)?);
    }
    let (input, output) = (&graph.input[0], &graph.output[0]);
    let shape = shape_of(input).context("the input's shape is fixed")?;
    outlets.insert(input.name.clone(), model.add_source(&input.name, f32::fact(shape))?);
    for node in &graph.node {
        let inputs: Vec<OutletId> =
            node.input.iter().filter(|name| !name.is_empty()).map(|name| outlets[name]).collect();
        let outputs = match chains.remove(&node.name) {
            Some(layers) => model.wire_node(&node.name, Chain(layers.into()), &inputs)?,
            None => operators::wire(&mut model, node, &inputs)?,
        };
        outlets.insert(node.output[0].clone(), outputs[0]);
    }
    model.set_output_outlets(&[outlets[&output.name]])?;
    // Decluttering first, as `into_optimized` does, takes up to twice as long and makes these graphs no faster.
    model.optimize()?;
    model.into_runnable()
}

fn shape_of(value: &ValueInfoProto) -> Option<Vec<usize>> {
    let type_proto::Value::TensorType(tensor) = value.r#type.as_ref()?.value.as_ref()?;
    let sides = tensor.shape.as_ref()?.dim.iter().map(|side| match side.value {
        Some(dimension::Value::DimValue(length)) => usize::try_from(length).ok(),
        _ => None,
    });
    sides.collect()
}

fn sides(tensor: &TensorProto) -> Vec<usize> {
    tensor.dims.iter().map(|&side| side as usize).collect()
}

fn floats(tensor: &TensorProto) -> Vec<f32> {
    tensor.raw_data.as_chunks::<4>().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// Removes some weights from the graph, and gives their shape and values. Large ones are stored in 8 bits with a
/// scale for each row, beside nodes that would multiply them out in half the time of loading a model.
fn take_weights(graph: &mut GraphProto, name: &str) -> TractResult<(Vec<usize>, Vec<f32>)> {
    let mut take = |name: &str| graph.initializer.extract_if(.., |tensor| tensor.name == name).next();
    if let Some(plain) = take(name) {
        return Ok((sides(&plain), floats(&plain)));
    }
    let bytes = take(&format!("{name}.int8")).context("the weights are stored")?;
    let scale = take(&format!("{name}.scale")).context("their scales are stored")?;
    graph.node.retain(|node| !node.input.contains(&bytes.name) && !node.input.contains(&scale.name));
    let (factors, mut values) = (floats(&scale), Vec::with_capacity(bytes.raw_data.len()));
    for (row, factor) in bytes.raw_data.chunks_exact(bytes.raw_data.len() / factors.len()).zip(factors) {
        values.extend(row.iter().map(|byte| f32::from(byte.cast_signed()) * factor));
    }
    Ok((sides(&bytes), values))
}

/// Removes the weights that are left, and the nodes that only hold a value. Gives each with its name.
fn take_constants(graph: &mut GraphProto) -> TractResult<Vec<(String, Tensor)>> {
    let mut constants = Vec::new();
    let narrow = graph.initializer.iter().filter_map(|tensor| tensor.name.strip_suffix(".int8"));
    for name in narrow.map(str::to_owned).collect::<Vec<_>>() {
        let (shape, values) = take_weights(graph, &name)?;
        constants.push((name, Tensor::from_shape(&shape, &values)?));
    }
    for tensor in graph.initializer.drain(..) {
        constants.push((tensor.name.clone(), load_tensor(&FopenDataResolver, &tensor, None)?));
    }
    for node in graph.node.extract_if(.., |node| node.op_type == "Constant") {
        constants.push((node.output[0].clone(), load_tensor(&FopenDataResolver, node.get_attr("value")?, None)?));
    }
    Ok(constants)
}

fn take_convolution(graph: &mut GraphProto, node: &NodeProto) -> TractResult<Convolution> {
    let pair = |name: &str| node.get_attr_vec::<usize>(name).map(|values| [values[0], values[1]]);
    let geometry = Geometry {
        kernel: pair("kernel_shape")?,
        stride: pair("strides")?,
        dilation: pair("dilations")?,
        padding: pair("pads")?,
    };
    let is_plain =
        node.get_attr::<usize>("group")? == 1 && node.get_attr_vec::<usize>("pads")?[2..] == geometry.padding;
    ensure!(is_plain && node.input.len() == 3, "a convolution has a bias, one group and even padding");
    let ((_, filters), (_, biases)) = (take_weights(graph, &node.input[1])?, take_weights(graph, &node.input[2])?);
    Ok(Convolution::new(geometry, &filters, &biases))
}

/// The place of the node that takes a value, if nothing else does.
fn only_user(graph: &GraphProto, value: &String) -> Option<usize> {
    let mut users = (0..graph.node.len()).filter(|&at| graph.node[at].input.contains(value));
    users.next().filter(|_| users.next().is_none() && graph.output.iter().all(|output| output.name != *value))
}

/// Leaves one node in place of each unbranched run of convolutions and ReLUs. Gives the runs by that node's name.
fn take_chains(graph: &mut GraphProto) -> TractResult<BTreeMap<String, Vec<Convolution>>> {
    let mut chains = BTreeMap::new();
    while let Some(first) = graph.node.iter().position(|node| node.op_type == "Conv") {
        let mut nodes = vec![graph.node[first].clone()];
        while let Some(next) = only_user(graph, &graph.node[first].output[0])
            && ["Conv", "Relu"].contains(&graph.node[next].op_type.as_str())
        {
            let next = graph.node.remove(next);
            graph.node[first].output.clone_from(&next.output);
            nodes.push(next);
        }
        let stand_in = &mut graph.node[first];
        stand_in.op_type = "Chain".to_owned();
        stand_in.input.truncate(1);
        let mut layers: Vec<Convolution> = Vec::new();
        for node in &nodes {
            match layers.last_mut() {
                Some(layer) if node.op_type == "Relu" => layer.is_rectified = true,
                _ => layers.push(take_convolution(graph, node)?),
            }
        }
        chains.insert(nodes.swap_remove(0).name, layers);
    }
    Ok(chains)
}
