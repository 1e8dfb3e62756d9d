@tool
extends RefCounted
## Tells which meshes have an inside, whose back faces are then a cap.

## The share of a closed mesh's edges that may border nothing.
const LEAKS: float = 0.02

## By the mesh's instance id.
var _closed: Dictionary[int, bool] = {}


## Models often come with two-sided materials, and then only the mesh can tell a wall from a cloth.
func is_solid(mesh: Mesh, material: Material) -> bool:
	var extents: Vector3 = mesh.get_aabb().size
	if extents[extents.min_axis_index()] < 1e-3:
		return false
	if not _is_two_sided(material):
		return true
	if not _closed.has(mesh.get_instance_id()):
		_closed[mesh.get_instance_id()] = _is_closed(mesh.get_faces())
	return _closed[mesh.get_instance_id()]


static func _is_two_sided(material: Material) -> bool:
	var custom: ShaderMaterial = material as ShaderMaterial
	if custom:
		return custom.shader and custom.shader.code.contains("cull_disabled")
	return material is BaseMaterial3D and (material as BaseMaterial3D).cull_mode == BaseMaterial3D.CULL_DISABLED


## Then each edge is run along as often one way as the other.
static func _is_closed(corners: PackedVector3Array) -> bool:
	var balances: Dictionary[Vector3, int] = {}
	for i: int in corners.size():
		var from: Vector3 = corners[i]
		var to: Vector3 = corners[i - 2 if i % 3 == 2 else i + 1]
		balances[from + to] = balances.get(from + to, 0) + int(from < to) - int(to < from)
	return balances.values().count(0) >= (1.0 - LEAKS) * balances.size()
