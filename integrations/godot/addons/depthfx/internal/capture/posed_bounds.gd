@tool
@static_unload
extends RefCounted
## The box round a skinned or morphed mesh in its current pose, which Godot does not expose.

const PosedBounds := preload("posed_bounds.gd")

const NO_BOX: AABB = AABB(Vector3.ZERO, -Vector3.ONE)

## The instance ids of the live objects of this class, by that of their mesh.
static var _shared: Dictionary[int, int] = {}

var _mesh: Mesh
var _bone_boxes: Dictionary[int, AABB] = {}
var _shape_reaches: Dictionary[int, float] = {}


## Reading a mesh back from the GPU is slow, so those in use share what was learnt.
static func of(mesh: Mesh) -> PosedBounds:
	var id: int = mesh.get_instance_id()
	return instance_from_id(_shared[id]) if _shared.has(id) else PosedBounds.new(mesh)


func _init(mesh: Mesh) -> void:
	_mesh = mesh
	_shared[mesh.get_instance_id()] = get_instance_id()
	mesh.changed.connect(_forget)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_mesh.get_instance_id())


## `slack` is how far blend shapes have moved any vertex.
func skinned(skeleton: RID, slack: float) -> AABB:
	if _bone_boxes.is_empty():
		_read_bone_boxes()
	var bone_count: int = RenderingServer.skeleton_get_bone_count(skeleton)
	var box: AABB = NO_BOX
	for bone: int in _bone_boxes:
		if bone < bone_count:
			var pose: Transform3D = RenderingServer.skeleton_bone_get_transform(skeleton, bone)
			var part: AABB = pose * _bone_boxes[bone].grow(slack)
			box = part if box == NO_BOX else box.merge(part)
	return _mesh.get_aabb().grow(slack) if box == NO_BOX else box


## The farthest that this blend shape moves a vertex at full weight.
func reach_of(shape: int) -> float:
	if not _shape_reaches.has(shape):
		_read_shape_reaches()
	return _shape_reaches.get(shape, 0.0)


func _forget() -> void:
	_bone_boxes.clear()
	_shape_reaches.clear()


func _read_bone_boxes() -> void:
	# Marks a mesh without bones as read.
	_bone_boxes[1 << 30] = NO_BOX
	for surface: int in _mesh.get_surface_count():
		var data: Dictionary = RenderingServer.mesh_get_surface(_mesh.get_rid(), surface)
		var boxes: Array = data.get("bone_aabbs", [])
		for bone: int in boxes.size():
			var box: AABB = boxes[bone]
			if box.size.x >= 0.0:
				_bone_boxes[bone] = _bone_boxes[bone].merge(box) if _bone_boxes.has(bone) else box


func _read_shape_reaches() -> void:
	var relative: bool = (
		RenderingServer.mesh_get_blend_shape_mode(_mesh.get_rid())
		== RenderingServer.BLEND_SHAPE_MODE_RELATIVE
	)
	for surface: int in _mesh.get_surface_count():
		var rest: PackedVector3Array = _mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX]
		var shapes: Array[Array] = _mesh.surface_get_blend_shape_arrays(surface)
		for shape: int in shapes.size():
			var moved: PackedVector3Array = shapes[shape][Mesh.ARRAY_VERTEX]
			var reach: float = _shape_reaches.get(shape, 0.0)
			for i: int in moved.size():
				reach = maxf(reach, moved[i].distance_to(Vector3.ZERO if relative else rest[i]))
			_shape_reaches[shape] = reach
