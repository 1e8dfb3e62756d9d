@tool
extends RefCounted
## The library's field, through the extension. Its class is never named in code, so that the add-on
## still loads where the extension does not.

const Constants := preload("../generated/addon_constants.gd")
const Floats := preload("../floats.gd")
const Pages := preload("pages.gd")

const NATIVE_CLASS: StringName = &"DepthFXNativeField"
const MISSING: String = (
	"depthfx: ground needs the extension in addons/depthfx/native, which is missing or not built "
	+ "for this platform. If it was just added, restart the editor."
)
## Its slots lie one below the other.
const LAYER_SIZE: Vector2i = Vector2i(1, Constants.LAYER_SLOTS) * Constants.PAGE_SIDE
const WIDEST_EDGE_CELLS: float = 49.0

var cell_size: float
var depth: float
var storeys: int
## From the field's own coordinates, in which base and captures are given, to the world.
var pose: Transform3D

var _native: RefCounted = ClassDB.instantiate(NATIVE_CLASS)
## By camera.
var _tables: Dictionary[int, Pages] = {}
var _atlases: Dictionary[int, Pages] = {}


static func is_available() -> bool:
	return ClassDB.class_exists(NATIVE_CLASS)


## Makes the field, or changes it and keeps its tracks; `storeys` cannot change. False after an
## error, which is logged and changes nothing.
func configure(preset: int, cell: float, layer_depth: float, storey_count: int, budget_bytes: int) -> bool:
	if cell <= 0.0 or layer_depth <= 0.0:
		push_error("depthfx: a ground's depth and cell_size must be above 0.")
		return false
	if _native.call(&"configure", preset, cell, layer_depth, storey_count, budget_bytes) != 0.0:
		return false
	cell_size = cell
	depth = layer_depth
	storeys = storey_count
	return true


func set_cover(steepest: float, edge_width: float) -> void:
	_native.call(&"set_cover", steepest, minf(edge_width, WIDEST_EDGE_CELLS * cell_size))


func set_pose(rigid: Transform3D) -> void:
	var turn: Quaternion = rigid.basis.get_rotation_quaternion()
	pose = rigid
	_native.call(&"set_pose", pose.origin.x, pose.origin.y, pose.origin.z, turn.x, turn.y, turn.z, turn.w)


## Adds those of `count` triangles that look up to the next part of the base. `indices` may be empty.
func add_faces(vertices: PackedByteArray, indices: PackedByteArray, first: int, count: int, to: Transform3D) -> void:
	var arguments: Array = [vertices, indices, first, count, signf(to.basis.determinant())]
	for column: Vector3 in [to.basis.x, to.basis.y, to.basis.z, to.origin]:
		arguments.append_array([column.x, column.y, column.z])
	_native.callv(&"add_faces", arguments)


## Replaces a part of the base by the faces added since the last call, and returns their number.
func set_part(part: int) -> int:
	return _native.call(&"set_part", part)


func advance(seconds: float, refill: float) -> void:
	_native.call(&"advance", seconds, refill)


func get_time() -> float:
	return _numbers(_native.call(&"get_info"))[0]


## Grows when all tracks are replaced, which makes captures on their way back worthless.
func get_generation() -> int:
	return int(_numbers(_native.call(&"get_info"))[1])


func get_lost_tiles() -> int:
	return int(_numbers(_native.call(&"get_info"))[2])


func query(point: Vector3) -> Dictionary:
	var values: PackedFloat64Array = _numbers(_native.call(&"query", point.x, point.y, point.z))
	if values.is_empty():
		return {}
	return {
		"height": values[0],
		"ground_height": values[1],
		"normal": Vector3(values[2], values[3], values[4]),
		"dent": values[5],
		"packing": values[6],
		"actor": int(values[7]),
		"age": maxf(get_time() - values[8], 0.0) if values[7] != 0.0 else 0.0,
	}


## The plane over the rims round a box that stands in the layer and rises out of it; else all zero.
func level_round(box: AABB) -> Plane:
	var centre: Vector3 = box.get_center()
	# The untouched top, the rims' height, and the slopes along X and Z.
	var found: PackedFloat64Array = _numbers(_native.call(&"find_level", centre.x, centre.y, centre.z))
	if found.is_empty() or box.end.y <= found[0] or box.position.y > found[0] + depth:
		return Plane()
	return Plane(Vector3(-found[2], 1.0, -found[3]).normalized(), Vector3(centre.x, found[0] + found[1], centre.z))


func save() -> PackedByteArray:
	return _bytes(_native.call(&"save"))


func restore(bytes: PackedByteArray) -> bool:
	return _native.call(&"load", bytes) == 0.0


## `pixels` shows `cells` from below, two samples a cell, between the heights `level` and `level +
## span`. `box` is round the actor, and `age` the seconds since the picture was taken.
func press_capture(
	pixels: Image, actor: int, flags: int, cells: Rect2i, level: float, span: float, box: AABB, age: float
) -> void:
	var centre: Vector3 = box.get_center()
	var arguments: Array = [pixels.get_data(), actor, flags]
	arguments.append_array([cells.position.x, cells.position.y, cells.size.x, cells.size.y])
	arguments.append_array([level, span, box.end.y - level, age, centre.x, centre.y, centre.z])
	_native.callv(&"press_capture", arguments)


## `place` is in the world. A shape that is no sphere, capsule or box presses as the box round it.
func press_shape(shape: Shape3D, place: Transform3D, actor: int, part: int, flags: int) -> void:
	var kind: int = Constants.SHAPE_BOX
	# A sphere's and a capsule's radius is X, and half the capsule's straight part Y.
	var half: Vector3
	var scale: Vector3 = place.basis.get_scale().abs()
	var at: Vector3 = place.origin
	if shape is SphereShape3D:
		kind = Constants.SHAPE_SPHERE
		half = scale * (shape as SphereShape3D).radius
	elif shape is CapsuleShape3D:
		var capsule: CapsuleShape3D = shape
		kind = Constants.SHAPE_CAPSULE
		half = scale * Vector3(capsule.radius, capsule.height / 2.0 - capsule.radius, 0.0)
	elif shape is BoxShape3D:
		half = scale * (shape as BoxShape3D).size / 2.0
	else:
		var box: AABB = shape.get_debug_mesh().get_aabb()
		half = scale * box.size / 2.0
		at = place * box.get_center()
	var turn: Quaternion = place.basis.get_rotation_quaternion()
	_native.call(
		&"press_shape", kind, actor, part, flags, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, half.x, half.y, half.z
	)


## Uploads what changed round `centre` for one camera, and returns the uniforms of ground.gdshaderinc.
func upload(view: int, centre: Vector3) -> Dictionary[StringName, Variant]:
	if not _tables.has(view):
		_tables[view] = Pages.new()
		_atlases[view] = Pages.new()
	var constants: Variant = _native.call(&"update_cache", view, centre.x, centre.y, centre.z)
	# Nothing, or a flag for each level of the table and then one for each layer of the atlas.
	var changed: PackedByteArray = _bytes(_native.call(&"take_changes", view))
	if not changed.is_empty():
		_tables[view].replace(changed.slice(0, Constants.CACHE_LEVELS * storeys), _read_table.bind(view))
		_atlases[view].replace(changed.slice(Constants.CACHE_LEVELS * storeys), _read_layer.bind(view))
	return {
		&"dfx_field_constants": _bytes(constants).to_float32_array(),
		&"dfx_field_origin": centre,
		&"dfx_field_table": _tables[view],
		&"dfx_field_atlas": _atlases[view],
	}


func _read_table(level: int, view: int) -> Image:
	return Floats.image(Vector2i.ONE * Constants.TABLE_SIDE, _bytes(_native.call(&"read_table", view, level)))


func _read_layer(layer: int, view: int) -> Image:
	var texels: PackedByteArray = _native.call(&"read_layer", view, layer)
	return Image.create_from_data(LAYER_SIZE.x, LAYER_SIZE.y, false, Image.FORMAT_RGBAH, texels)


static func _bytes(result: Variant) -> PackedByteArray:
	return PackedByteArray() if result == null else result


static func _numbers(result: Variant) -> PackedFloat64Array:
	return _bytes(result).to_float64_array()
